"""Rolling an attack, and dealing what it offers. Each blow is noted on the roll, so none comes twice."""

from collections.abc import Sequence
from dataclasses import replace

from rimward.errors import Refusal
from rimward.operations.damage import change_health
from rimward.operations.injuries import roll_injury
from rimward.operations.log import write_entry
from rimward.operations.rolls import BY_APP, Throwing, roll_check
from rimward.operations.spending import spend
from rimward.operations.vehicles import record_harm, roll_critical
from rimward.queries.characters import character
from rimward.queries.combat import aimed_plan, offer, target
from rimward.queries.log import children, entry
from rimward.queries.vehicles import vehicle
from rimward.rules.characters.character import Character
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat import harm
from rimward.rules.combat.aiming import is_melee
from rimward.rules.combat.attack import AttackEffect, AttackEffectKind
from rimward.rules.combat.hit import Hit
from rimward.rules.combat.rolled_attack import RolledAttack
from rimward.rules.limits import MAX_NUMBER
from rimward.rules.log import Entry
from rimward.rules.text import listed, within
from rimward.rules.vehicles import gunnery
from rimward.rules.vehicles.crew import crew
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


def roll_attack(campaign: Campaign, plan: CheckPlan, throwing: Throwing = BY_APP) -> Entry:
    """Without a target, such as at a door, it is only a check."""
    assert plan.attack
    if not plan.target:
        return roll_check(campaign, aimed_plan(campaign, plan, plan.attack), throwing)
    victim = target(campaign, plan.target)
    about = crew(victim) if isinstance(victim, Vehicle) else (victim.id,)
    weapons = listed([arm.name for arm in plan.attack.arms])
    with campaign.step(f"Attack {victim.name}"):
        rolled = roll_check(campaign, aimed_plan(campaign, plan, plan.attack), throwing)
        assert rolled.record
        record = replace(rolled.record, against=f"{weapons} at {victim.name}, {rolled.record.against}")
        return write_entry(campaign, replace(rolled, record=record, about=(*rolled.about, *about)))


def standing_roll(campaign: Campaign, entry_id: str) -> Entry:
    if any(child.record for child in children(campaign, entry_id)):
        raise Refusal("That roll was changed afterwards. Go by the changed roll.")
    return entry(campaign, entry_id)


def _offered(campaign: Campaign, entry_id: str, blow: AttackEffect) -> RolledAttack:
    offered = offer(campaign, standing_roll(campaign, entry_id).id)
    if blow not in offered.blows:
        raise Refusal("That has been applied already, or this roll cannot pay for it.")
    return offered


def _settle(campaign: Campaign, offered: RolledAttack, blow: AttackEffect, times: int = 1) -> None:
    """Pays for the blow, and notes it on the roll."""
    cost = offered.cost(blow, times)
    if cost is None:
        raise Refusal("This roll cannot pay for so many triggers.")
    if cost:
        words = "The shot hits an ally" if blow.kind is AttackEffectKind.HIT else offered.label(blow)
        spend(campaign, offered.entry_id, 0, cost, words)
    rolled = entry(campaign, offered.entry_id)
    assert rolled.record
    attempt = rolled.record.attempts[0]
    attempt = replace(attempt, blows=(*attempt.blows, blow), struck=offered.victim)
    write_entry(campaign, replace(rolled, record=rolled.record.with_attempt(0, attempt)))


def deal_hit(
    campaign: Campaign,
    entry_id: str,
    blow: AttackEffect,
    damage: int | None = None,
    *,
    deflect: bool = False,
    d100: int | None = None,
) -> Entry:
    """`damage` replaces the weapon's, before soak. With `deflect` the victim uses Parry or Reflect.

    `d100` is a real roll, for the injury of passing the threshold.
    """
    offered = _offered(campaign, entry_id, blow)
    victim, hit = target(campaign, offered.victim), _edited(offered.hit(blow), damage)
    cause = str(blow.kind)
    if isinstance(victim, Vehicle):
        after = gunnery.struck(victim, offered.attack.arms[blow.arm], hit)
        with campaign.step(f"Hit {victim.name}"):
            _settle(campaign, offered, replace(blow, hurt=after != victim))
            return record_harm(campaign, after, cause, gunnery.harm_words(victim, after), entry_id)
    if deflect:
        talent, turned = harm.deflection(victim, melee=is_melee(offered.weapon(blow)))
        if not turned:
            raise Refusal(f"{victim.name} has no {talent}.")
        hit, cause = replace(hit, turned=turned), f"{cause}, with {talent}"
    with campaign.step(f"Hit {victim.name}"):
        _settle(campaign, offered, replace(blow, hurt=harm.past_soak(victim, hit) > 0))
        return _land(campaign, entry_id, victim, cause, hit, offered.weapon(blow).rating("vicious"), d100)


def deal_blast(
    campaign: Campaign, entry_id: str, blow: AttackEffect, engaged: Sequence[str], damage: int | None = None
) -> None:
    offered = _offered(campaign, entry_id, blow)
    caught = [character(campaign, who) for who in dict.fromkeys(engaged)]
    if not caught:
        raise Refusal("Choose who is engaged with the target.")
    hit, vicious = _edited(offered.hit(blow), damage), offered.weapon(blow).rating("vicious")
    with campaign.step(blow.kind):
        _settle(campaign, offered, blow)
        for victim in caught:
            _land(campaign, entry_id, victim, blow.kind, hit, vicious)


def _edited(hit: Hit, damage: int | None) -> Hit:
    return hit if damage is None else replace(hit, damage=within(damage, 0, 10 * MAX_NUMBER, "Damage"))


def _land(
    campaign: Campaign,
    entry_id: str,
    victim: Character,
    cause: str,
    hit: Hit,
    vicious: int,
    d100: int | None = None,
) -> Entry:
    return change_health(
        campaign,
        victim.id,
        cause,
        lambda old: harm.struck(old, hit),
        parent_id=entry_id,
        vicious=vicious,
        d100=d100,
    )


def deal_critical(
    campaign: Campaign, entry_id: str, blow: AttackEffect, triggers: int = 1, d100: int | None = None
) -> Entry:
    """`d100` is a real roll."""
    offered = _offered(campaign, entry_id, blow)
    tens = within(triggers, 1, MAX_NUMBER, "Triggers") - 1 + offered.weapon(blow).rating("vicious")
    if d100 is not None:
        within(d100, 1, 100, "A d100")
    zone = offered.attack.zone
    with campaign.step(f"{'Damage' if zone else 'Injure'} {target(campaign, offered.victim).name}"):
        _settle(campaign, offered, blow, triggers)
        if zone:
            return roll_critical(campaign, offered.victim, zone, 10 * tens, d100, entry_id)
        return roll_injury(campaign, offered.victim, 10 * tens, d100, entry_id)


def deal_quality(campaign: Campaign, entry_id: str, blow: AttackEffect) -> Entry:
    offered = _offered(campaign, entry_id, blow)
    quality = next(each for each in offered.weapon(blow).qualities if str(each) == blow.quality)
    with campaign.step(f"Use {quality}"):
        _settle(campaign, offered, blow)
        if offered.attack.zone:
            ship = vehicle(campaign, offered.victim)
            return record_harm(campaign, ship, blow.quality, "The GM tells what it does.", entry_id)
        return change_health(
            campaign,
            offered.victim,
            blow.quality,
            lambda old: harm.afflicted(old, quality),
            parent_id=entry_id,
        )
