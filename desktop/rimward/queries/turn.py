"""The turn that is being taken: what the rules would say against an attack, and what waits to be applied."""

from collections.abc import Iterator

from rimward.queries.characters import character, find_character
from rimward.queries.checks import ready_check
from rimward.queries.encounters import running_encounter
from rimward.queries.ground import manoeuvres_to_reach, ship_of, sides_of
from rimward.queries.log import children, find_entry, latest
from rimward.queries.vehicles import find_vehicle
from rimward.rules.characters.weapon import QualityKey
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat.aiming import why_out_of_reach
from rimward.rules.combat.attack import AttackWeapon
from rimward.rules.combat.encounter import Combatant, Encounter, Strike
from rimward.rules.combat.turn import why_no_action
from rimward.rules.log import Entry
from rimward.rules.mechanisms.does import Does
from rimward.rules.text import counted
from rimward.rules.vehicles import duties
from rimward.rules.vehicles.crew import mount_of, shots_left
from rimward.rules.vehicles.critical_hits import why_out
from rimward.storage.campaign import Campaign

_LINES_OF_A_FIGHT = 60


def unprepared(part: Combatant, weapon: AttackWeapon) -> int:
    """The manoeuvres that a weapon with Prepare still needs."""
    return max(weapon.stats.rating(QualityKey.PREPARE) - part.prepared.get(weapon.id, 0), 0)


def leaps_in(campaign: Campaign, plan: CheckPlan) -> bool:
    """Whether a talent that is taken for this attack carries the attacker from short range into the melee."""
    return bool(plan.taken) and any(
        offer.result(Does.LEAPS) for offer, _ in ready_check(campaign, plan).taken
    )


def attack_warnings(campaign: Campaign, plan: CheckPlan) -> Iterator[str]:
    """Why the rules would not allow an attack as it is set up. The GM can always go on."""
    fight, attack = running_encounter(campaign), plan.attack
    assert attack
    weapon, part = attack.weapons[0], fight and fight.part(plan.approach.who)
    ship = find_vehicle(campaign, weapon.vehicle)
    if ship and (mount := mount_of(ship, weapon.id)):
        yield from [f"{weapon.name} is out of ammunition."] * (shots_left(mount) == 0)
        yield from [f"{weapon.name} is switched off."] * ship.is_offline(mount.id)
    if weapon.arcs and attack.bearing not in weapon.arcs:
        yield f"{weapon.name} does not fire {attack.bearing}."
    if not (fight and isinstance(part, Combatant)):
        return
    if cause := why_no_action(character(campaign, part.id)):
        yield f"{cause}: no action in this turn."
    if lacking := unprepared(part, weapon):
        yield f"{weapon.name} needs {counted(lacking, 'more manoeuvre')} to prepare."
    if reason := why_out_of_reach(attack):
        yield reason
    yield from _from_inside(campaign, fight, part.id, plan.target or "", weapon)
    sides = sides_of(campaign, plan, attack)
    if sides and fight.ground.places and weapon.stats.is_melee and sides.range is not attack.range:
        spot = fight.ground.place(sides.target).spot
        engaging = None if leaps_in(campaign, plan) else sides.target
        if needed := manoeuvres_to_reach(campaign, fight, sides.attacker, spot, engaging):
            yield f"Rolling closes in, which takes {counted(needed, 'manoeuvre')}."


def _from_inside(
    campaign: Campaign, fight: Encounter, who: str, target: str, weapon: AttackWeapon
) -> Iterator[str]:
    """What stands between two, one of whom is in a vehicle that the other is not."""
    ours, theirs = (ship_of(campaign, fight, each) for each in (who, target))
    if ours and ours != theirs and not weapon.vehicle:
        wrecked = ", which is out of action" * bool(why_out(ours))
        yield f"{character(campaign, who).name} is inside {ours.name}{wrecked}."
    if theirs and ours != theirs:
        yield f"{character(campaign, target).name} is inside {theirs.name}."


def as_it_stands(campaign: Campaign, entry_id: str) -> Entry | None:
    """A roll, after any changes to its dice."""
    rolled = find_entry(campaign, entry_id)
    changed = [each for each in children(campaign, entry_id) if each.record]
    return as_it_stands(campaign, changed[-1].id) if changed else rolled


def duty_done(campaign: Campaign, duty: duties.Duty) -> duties.Done | None:
    """What a crew's action that has been rolled would do. None unless it succeeded, and waits."""
    rolled, ship = as_it_stands(campaign, duty.entry), find_vehicle(campaign, duty.ship)
    if not (ship and rolled and rolled.record and rolled.record.is_recorded):
        return None
    roller = rolled.record.attempts[0]
    if (successes := roller.roll.tally.success) < 1 or roller.is_applied:
        return None
    return duties.done(duty, ship, find_vehicle(campaign, duty.foe), roller.character_id or "", successes)


def has_struck(campaign: Campaign, strike: Strike) -> bool:
    """Whether an attack of the d20 game succeeded. One that nobody entered is left to the GM."""
    rolled = as_it_stands(campaign, strike.entry)
    if not (rolled and rolled.record and find_character(campaign, strike.target)):
        return False
    first, *other = rolled.record.rolls
    needed = other[0].tally.total + 1 if other else first.pool.target or 0
    return not rolled.record.is_recorded or first.tally.total >= needed


def fight_log(campaign: Campaign, fight: Encounter) -> tuple[Entry, ...]:
    """The newest lines of this run."""
    found = latest(campaign, _LINES_OF_A_FIGHT)
    return found[: next((at + 1 for at, each in enumerate(found) if each.id == fight.first_entry), None)]
