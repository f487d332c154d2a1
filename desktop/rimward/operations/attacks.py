"""Rolling an attack, and dealing what it offers. Each effect is noted on the roll, so none comes twice."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial, reduce

from rimward.errors import Refusal
from rimward.operations.characters import edit_character
from rimward.operations.consequences import change_attempt, following
from rimward.operations.damage import change_health
from rimward.operations.encounter_rows import change_part
from rimward.operations.ground import follow_attack
from rimward.operations.injuries import roll_injury
from rimward.operations.log import write_entry
from rimward.operations.offers import carry_the_throw
from rimward.operations.paying import pay
from rimward.operations.rolls import roll_check
from rimward.operations.spending import spend
from rimward.operations.stand_ins import with_stand_ins
from rimward.operations.vehicles import edit_vehicle, record_harm, roll_critical
from rimward.queries.blast import heads_of
from rimward.queries.characters import character
from rimward.queries.combat import aimed_plan, guided_attack, harm_to_ship, rolled_attack, target
from rimward.queries.encounters import fighter, running_encounter
from rimward.queries.ground import engaged
from rimward.queries.log import unamended_roll
from rimward.queries.spending import attempt
from rimward.queries.vehicles import find_vehicle
from rimward.rules.characters.character import Character, with_item
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat import harm
from rimward.rules.combat.attack import Attack
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.combat.conditions import condition, with_condition
from rimward.rules.combat.hit import Hit
from rimward.rules.combat.manoeuvres import exposed
from rimward.rules.combat.rolled_attack import RolledAttack
from rimward.rules.combat.wear import after_firing, open_to_sunder
from rimward.rules.limits import MAX_NUMBER
from rimward.rules.log import Entry
from rimward.rules.mechanisms.applying import applied
from rimward.rules.mechanisms.offers import Offer
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.rules.text import listed, within
from rimward.rules.vehicles.crew import crew, mount_of, shots_left, with_shots_fired
from rimward.rules.vehicles.critical_hits import critical_bonus
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


def roll_attack(campaign: Campaign, plan: CheckPlan, throwing: Throwing = BY_APP) -> Entry:
    """Rolls an attack and logs it. Without a target, such as at a door, it is only a check."""
    assert plan.attack
    with campaign.step(f"Attack {target(campaign, plan.target).name}" if plan.target else "Attack"):
        plan = aimed_plan(campaign, with_stand_ins(campaign, plan), plan.attack)
        follow_attack(campaign, plan)
        rolled = _roll_aimed(campaign, plan, throwing)
        assert plan.attack
        _after_firing(campaign, str(plan.approach.who), plan.attack)
        return rolled


def _after_firing(campaign: Campaign, who: str, attack: Attack) -> None:
    """Counts the shot, and in a fight what it leaves behind: a weapon to prepare again, an open guard."""
    fight, first = running_encounter(campaign), attack.weapons[0]
    edit_character(
        campaign, who, "gear", partial(after_firing, weapons=attack.weapons, in_a_fight=fight is not None)
    )
    if (
        (ship := find_vehicle(campaign, first.vehicle))
        and (mount := mount_of(ship, first.id))
        and shots_left(mount)
    ):
        edit_vehicle(
            campaign, ship.id, "ammunition", partial(with_shots_fired, mount=mount, fired=mount.fired + 1)
        )
    if not (fight and fight.part(who)):
        return
    shooter, used = fighter(campaign, fight, who), {each.id for each in attack.weapons}
    if not used.isdisjoint(prepared := shooter.part.prepared):
        change_part(
            campaign, "Attack", who, prepared={key: n for key, n in prepared.items() if key not in used}
        )
    foes = (each.with_pcs is not shooter.with_pcs for each in engaged(campaign, fight, who))
    if not (first.stats.is_melee or ship) and any(foes):
        edit_character(campaign, who, "effects", exposed)


def _roll_aimed(campaign: Campaign, plan: CheckPlan, throwing: Throwing) -> Entry:
    assert plan.attack
    rolled = roll_check(campaign, plan, throwing)
    if not plan.target:
        return rolled
    assert rolled.record
    victim = target(campaign, plan.target)
    about = crew(victim) if isinstance(victim, Vehicle) else (victim.id,)
    weapons = listed([weapon.name for weapon in plan.attack.weapons])
    record = replace(rolled.record, against=f"{weapons} at {victim.name}, {rolled.record.against}")
    return write_entry(campaign, replace(rolled, record=record, about=(*rolled.about, *about)))


def guide(campaign: Campaign, entry_id: str, throwing: Throwing = BY_APP) -> Entry:
    """Pays for a Guided weapon's miss to turn back, and rolls the attack that it makes."""
    attacked = _attack_offering(campaign, entry_id, effect := AttackEffect(AttackEffectKind.GUIDED))
    with campaign.step("Guide the shot"):
        _pay_for(campaign, attacked, effect)
        return _roll_aimed(campaign, guided_attack(campaign, attacked), throwing)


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
    attack = replace(attacked.attack, dealt=(*attacked.attack.dealt, effect), struck=attacked.victim)
    change_attempt(
        campaign, attacked.entry_id, 0, replace(attempt(campaign, attacked.entry_id, 0), attack=attack)
    )


def deal_hit(
    campaign: Campaign,
    entry_id: str,
    effect: AttackEffect,
    damage: int | None = None,
    *,
    reactions: Collection[str] = (),
    d100: int | None = None,
    instead: str | None = None,
) -> Entry:
    """Deals one of a rolled attack's hits to its victim or, for an Auto-fire hit, to another one `instead`.

    `damage` replaces the weapon's, before soak. `reactions` are the ids of offers that the victim takes, such
    as Parry. `d100` is a real roll, for the injury of passing the threshold.
    """
    attacked = _attack_offering(campaign, entry_id, effect)
    if attacked.owes_a_pip:
        with campaign.step(f"Hit {target(campaign, attacked.victim).name}"):
            carry_the_throw(campaign, entry_id)
            return deal_hit(
                campaign, entry_id, effect, damage, reactions=reactions, d100=d100, instead=instead
            )
    if instead and effect.kind is not AttackEffectKind.AUTOFIRE:
        raise Refusal("Only an Auto-fire hit can go to another target.")
    victim, hit = target(campaign, instead or attacked.victim), _edited(attacked.hit(effect), damage)
    offered = {each.id: each for each in attacked.reactions(victim)}
    if not offered.keys() >= set(reactions):
        raise Refusal(f"{victim.name} cannot use that against this hit.")
    taken = [offered[each] for each in reactions]
    hit = harm.defended(victim, hit, attacked.occasion, (result for each in taken for result in each.results))
    cause = attacked.label(effect)
    # A critical is the first victim's, so a hit on another one opens none.
    dealt = replace(
        effect,
        hurt=harm.hurts(victim, hit) and victim.id == attacked.victim,
        damage=hit.damage,
        reactions=tuple(each.holder.id for each in taken),
    )
    with following(campaign, f"Hit {victim.name}", entry_id, 0, _with_its_crew(victim)):
        _pay_for(campaign, attacked, dealt)
        if isinstance(victim, Vehicle):
            after = harm.struck(victim, hit)
            return record_harm(campaign, after, cause, harm_to_ship(campaign, victim, after), entry_id)
        return _land(campaign, attacked, effect, victim, cause, hit, d100, taken)


def deal_blast(
    campaign: Campaign, entry_id: str, effect: AttackEffect, engaged: Sequence[str], damage: int | None = None
) -> None:
    """Deals a Blast to those `engaged`.

    A minion group, or a squadron's vehicle, is listed once for each of its members who is caught.
    """
    attacked = _attack_offering(campaign, entry_id, effect)
    caught = [(target(campaign, who), heads) for who, heads in Counter(engaged).items()]
    if not caught:
        raise Refusal("Choose who is engaged with the target.")
    if not attacked.attack.zone and any(isinstance(each, Vehicle) for each, _ in caught):
        raise Refusal("Only a Blast that is aimed at a vehicle catches vehicles.")
    hit = _edited(attacked.hit(effect), damage)
    touched = list(dict.fromkeys(who for each, _ in caught for who in _with_its_crew(each)))
    with following(campaign, cause := attacked.label(effect), entry_id, 0, touched):
        _pay_for(campaign, attacked, effect)
        for old, heads in caught:
            # Afresh, as a squadron's losses change its pilots.
            victim = target(campaign, old.id)
            times = min(heads, max(heads_of(campaign, victim), 1))
            own = harm.defended(victim, attacked.blast_on(victim, hit))
            if isinstance(victim, Vehicle):
                after = reduce(harm.struck, [own] * times, victim)
                record_harm(campaign, after, cause, harm_to_ship(campaign, victim, after), entry_id)
            else:
                _land(campaign, attacked, effect, victim, cause, own, times=times)


def _with_its_crew(victim: Character | Vehicle) -> list[str | None]:
    return [victim.id, *(crew(victim) if isinstance(victim, Vehicle) else ())]


def _edited(hit: Hit, damage: int | None) -> Hit:
    return hit if damage is None else replace(hit, damage=within(damage, 0, 10 * MAX_NUMBER, "Damage"))


def _land(
    campaign: Campaign,
    attacked: RolledAttack,
    effect: AttackEffect,
    victim: Character,
    cause: str,
    hit: Hit,
    d100: int | None = None,
    reactions: Sequence[Offer] = (),
    times: int = 1,
) -> Entry:
    def words(_: Character, after: Character) -> str:
        used = f", with {listed([each.names[0] for each in reactions])}" if reactions else ""
        return harm.harm_words(victim, after) + used

    for each in reactions:
        pay(campaign, each)
    bonus = sum(attacked.critical_additions(effect, victim).values())
    change = partial(reduce, harm.struck, [hit] * times)
    return change_health(campaign, victim.id, cause, change, words, attacked.entry_id, bonus, d100)


def deal_critical(
    campaign: Campaign,
    entry_id: str,
    effect: AttackEffect,
    triggers: int = 1,
    d100: int | None = None,
    by_hand: int = 0,
) -> Entry:
    """Pays for an attack's critical injury or critical hit, and rolls it.

    `d100` is a real roll, and `by_hand` is what the GM adds to it.
    """
    attacked = _attack_offering(campaign, entry_id, effect)
    victim, zone = target(campaign, attacked.victim), attacked.attack.zone
    additions = attacked.critical_additions(effect, victim, within(triggers, 1, MAX_NUMBER, "Triggers"))
    bonus = sum(additions.values()) + within(by_hand, -MAX_NUMBER, MAX_NUMBER, "What is added by hand")
    if d100 is not None:
        within(d100, 1, 100, "A d100")
    with following(
        campaign, f"{'Damage' if zone else 'Injure'} {victim.name}", entry_id, 0, _with_its_crew(victim)
    ):
        _pay_for(campaign, attacked, effect, triggers)
        if zone and isinstance(victim, Vehicle):
            return roll_critical(campaign, victim.id, zone, bonus - critical_bonus(victim), d100, entry_id)
        return roll_injury(campaign, victim.id, bonus, d100, entry_id, is_whole=True)


def deal_quality(campaign: Campaign, entry_id: str, effect: AttackEffect) -> Entry:
    """Activates a quality on the victim. What holds a vehicle falls on its pilot."""
    attacked = _attack_offering(campaign, entry_id, effect)
    quality, victim = attacked.quality(effect), target(campaign, attacked.victim)
    results = attacked.results(effect)
    who = victim.pilot if isinstance(victim, Vehicle) else victim.id
    with following(campaign, f"Use {quality}", entry_id, 0, [victim.id, who]):
        _pay_for(campaign, attacked, effect)
        if isinstance(victim, Vehicle) and not (who and results):
            return record_harm(campaign, victim, str(quality), "The GM tells what it does.", entry_id)

        def afflicted(old: Character) -> Character:
            return applied(old, results, "") if results else with_condition(old, condition(str(quality)))

        return change_health(campaign, str(who), str(quality), afflicted, parent_id=entry_id)


def deal_sunder(campaign: Campaign, entry_id: str, effect: AttackEffect, item_id: str) -> Entry:
    """Damages something that the victim holds by one step."""
    attacked = _attack_offering(campaign, entry_id, effect)
    victim = character(campaign, attacked.victim)
    item = next((each for each in victim.items if each.id == item_id), None)
    if not item or all(each.id != item_id for each in open_to_sunder(victim)):
        raise Refusal(f"{victim.name} holds no such thing that Sunder can damage.")
    worse = replace(item, repair=item.repair.worse)
    with following(campaign, f"Sunder {item.name}", entry_id, 0, [victim.id]):
        _pay_for(campaign, attacked, effect)
        words = f"{item.name}: {worse.repair.label.lower()}"
        return change_health(
            campaign, victim.id, "Sunder", partial(with_item, item=worse), lambda *_: words, entry_id
        )
