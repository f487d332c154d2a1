"""Rolling an attack, and dealing what it offers. Each effect is noted on the roll, so none comes twice."""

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
from rimward.queries.combat import aimed_plan, rolled_attack, target
from rimward.queries.log import children, entry
from rimward.queries.vehicles import vehicle
from rimward.rules.characters.character import Character
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat import harm
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind, WeaponRecord
from rimward.rules.combat.conditions import afflicted
from rimward.rules.combat.hit import Hit, critical_additions
from rimward.rules.combat.rolled_attack import RolledAttack
from rimward.rules.limits import MAX_NUMBER
from rimward.rules.log import Entry
from rimward.rules.text import listed, within
from rimward.rules.vehicles import gunnery
from rimward.rules.vehicles.crew import crew
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


def roll_attack(campaign: Campaign, plan: CheckPlan, throwing: Throwing = BY_APP) -> Entry:
    """Rolls an attack and logs it. Without a target, such as at a door, it is only a check."""
    assert plan.attack
    if not plan.target:
        return roll_check(campaign, aimed_plan(campaign, plan, plan.attack), throwing)
    victim = target(campaign, plan.target)
    about = crew(victim) if isinstance(victim, Vehicle) else (victim.id,)
    weapons = listed([weapon.name for weapon in plan.attack.weapons])
    with campaign.step(f"Attack {victim.name}"):
        rolled = roll_check(campaign, aimed_plan(campaign, plan, plan.attack), throwing)
        assert rolled.record
        record = replace(rolled.record, against=f"{weapons} at {victim.name}, {rolled.record.against}")
        return write_entry(campaign, replace(rolled, record=record, about=(*rolled.about, *about)))


def unamended_roll(campaign: Campaign, entry_id: str) -> Entry:
    """The entry of a roll that still stands. Refuses one that was changed afterwards."""
    if any(child.record for child in children(campaign, entry_id)):
        raise Refusal("That roll was changed afterwards. Go by the changed roll.")
    return entry(campaign, entry_id)


def _attack_offering(campaign: Campaign, entry_id: str, effect: AttackEffect) -> RolledAttack:
    attacked = rolled_attack(campaign, unamended_roll(campaign, entry_id).id)
    if effect not in attacked.effects:
        raise Refusal("That has been applied already, or this roll cannot pay for it.")
    return attacked


def _pay_for(campaign: Campaign, attacked: RolledAttack, effect: AttackEffect, times: int = 1) -> None:
    """Pays for the effect, and notes it on the roll."""
    cost = attacked.cost(effect, times)
    if cost is None:
        raise Refusal("This roll cannot pay for so many triggers.")
    if cost:
        words = "The shot hits an ally" if effect.kind is AttackEffectKind.HIT else attacked.label(effect)
        spend(campaign, attacked.entry_id, 0, cost, words)
    rolled = entry(campaign, attacked.entry_id)
    assert rolled.record
    attack = replace(attacked.attack, dealt=(*attacked.attack.dealt, effect), struck=attacked.victim)
    attempt = replace(rolled.record.attempts[0], attack=attack)
    write_entry(campaign, replace(rolled, record=rolled.record.with_attempt(0, attempt)))


def deal_hit(
    campaign: Campaign,
    entry_id: str,
    effect: AttackEffect,
    damage: int | None = None,
    *,
    deflect: bool = False,
    d100: int | None = None,
) -> Entry:
    """Deals one of a rolled attack's hits to its victim.

    `damage` replaces the weapon's, before soak. With `deflect` the victim uses Parry or Reflect. `d100` is a
    real roll, for the injury of passing the threshold.
    """
    attacked = _attack_offering(campaign, entry_id, effect)
    victim, hit = target(campaign, attacked.victim), _edited(attacked.hit(effect), damage)
    cause = attacked.label(effect)
    if isinstance(victim, Vehicle):
        after = harm.struck(victim, hit)
        with campaign.step(f"Hit {victim.name}"):
            _pay_for(campaign, attacked, replace(effect, hurt=after != victim))
            return record_harm(campaign, after, cause, gunnery.harm_words(victim, after), entry_id)
    if deflect:
        talent, turned = harm.deflection(victim, melee=attacked.weapon(effect).is_melee)
        if not turned:
            raise Refusal(f"{victim.name} has no {talent}.")
        hit, cause = replace(hit, turned=turned), f"{cause}, with {talent}"
    with campaign.step(f"Hit {victim.name}"):
        _pay_for(campaign, attacked, replace(effect, hurt=harm.through(victim, hit) > 0))
        return _land(campaign, entry_id, victim, cause, hit, attacked.weapon(effect), d100)


def deal_blast(
    campaign: Campaign, entry_id: str, effect: AttackEffect, engaged: Sequence[str], damage: int | None = None
) -> None:
    attacked = _attack_offering(campaign, entry_id, effect)
    caught = [character(campaign, who) for who in dict.fromkeys(engaged)]
    if not caught:
        raise Refusal("Choose who is engaged with the target.")
    hit = _edited(attacked.hit(effect), damage)
    with campaign.step(cause := attacked.label(effect)):
        _pay_for(campaign, attacked, effect)
        for victim in caught:
            _land(campaign, entry_id, victim, cause, hit, attacked.weapon(effect))


def _edited(hit: Hit, damage: int | None) -> Hit:
    return hit if damage is None else replace(hit, damage=within(damage, 0, 10 * MAX_NUMBER, "Damage"))


def _land(
    campaign: Campaign,
    entry_id: str,
    victim: Character,
    cause: str,
    hit: Hit,
    weapon: WeaponRecord,
    d100: int | None = None,
) -> Entry:
    return change_health(
        campaign,
        victim.id,
        cause,
        lambda old: harm.struck(old, hit),
        parent_id=entry_id,
        bonus=sum(critical_additions(weapon).values()),
        d100=d100,
    )


def deal_critical(
    campaign: Campaign, entry_id: str, effect: AttackEffect, triggers: int = 1, d100: int | None = None
) -> Entry:
    """Pays for an attack's critical injury or critical hit, and rolls it. `d100` is a real roll."""
    attacked = _attack_offering(campaign, entry_id, effect)
    bonus = sum(
        critical_additions(attacked.weapon(effect), within(triggers, 1, MAX_NUMBER, "Triggers")).values()
    )
    if d100 is not None:
        within(d100, 1, 100, "A d100")
    zone = attacked.attack.zone
    with campaign.step(f"{'Damage' if zone else 'Injure'} {target(campaign, attacked.victim).name}"):
        _pay_for(campaign, attacked, effect, triggers)
        if zone:
            return roll_critical(campaign, attacked.victim, zone, bonus, d100, entry_id)
        return roll_injury(campaign, attacked.victim, bonus, d100, entry_id)


def deal_quality(campaign: Campaign, entry_id: str, effect: AttackEffect) -> Entry:
    attacked = _attack_offering(campaign, entry_id, effect)
    quality = attacked.quality(effect)
    with campaign.step(f"Use {quality}"):
        _pay_for(campaign, attacked, effect)
        if attacked.attack.zone:
            ship = vehicle(campaign, attacked.victim)
            return record_harm(campaign, ship, str(quality), "The GM tells what it does.", entry_id)
        return change_health(
            campaign,
            attacked.victim,
            str(quality),
            lambda old: afflicted(old, quality),
            parent_id=entry_id,
        )
