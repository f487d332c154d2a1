"""Whom a Blast can catch, and whom it is likely to."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce

from rimward.queries.characters import find_character
from rimward.queries.combat import squadron_of
from rimward.queries.encounters import running_encounter
from rimward.queries.ground import ships_in
from rimward.queries.vehicles import fleet
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.checks.consequence import character_without
from rimward.rules.combat.rolled_attack import RolledAttack
from rimward.rules.vehicles.crew import crew
from rimward.rules.vehicles.critical_hits import why_out
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


def is_a_group(campaign: Campaign, victim: Character | Vehicle) -> bool:
    if isinstance(victim, Vehicle):
        return squadron_of(campaign, victim) is not None
    return victim.kind is Kind.MINION


def heads_of(campaign: Campaign, victim: Character | Vehicle) -> int:
    """How many of a group or a squadron are left. Anybody else is 1, or 0 when down."""
    if isinstance(victim, Character):
        return totals.standing(victim)
    return totals.standing(pilots) if (pilots := squadron_of(campaign, victim)) else int(not why_out(victim))


def in_blast(
    campaign: Campaign, rolled: RolledAttack, people: Iterable[Character]
) -> list[tuple[Character | Vehicle, int]]:
    """Those who may be caught, each with how many at most. One who was hit is spared, but not their fellows.

    Around a vehicle they are the other vehicles, and those of the `people` who are on foot.
    """
    fight = running_encounter(campaign)
    ships = (ships_in(campaign, fight) if fight else fleet(campaign)) if rolled.attack.zone else ()
    aboard = {who for each in ships for who in crew(each)}
    attacker = find_character(campaign, rolled.attempt.character_id or "")
    near: dict[str, Character | Vehicle] = {each.id: each for each in ships}
    near |= {each.id: each for each in (*people, attacker) if each and each.id not in aboard}
    return [(each, others) for each in near.values() if (others := _not_hit(campaign, rolled, each)) > 0]


def _not_hit(campaign: Campaign, rolled: RolledAttack, victim: Character | Vehicle) -> int:
    was_hit = rolled.has_hit and victim.id == rolled.victim
    return heads_of(campaign, victim) - (was_hit and not _has_felled_one(campaign, rolled, victim))


def _has_felled_one(campaign: Campaign, rolled: RolledAttack, victim: Character | Vehicle) -> bool:
    """Whether the one of a group who was hit is already down, and so is not among those who are left."""
    group = victim if isinstance(victim, Character) else squadron_of(campaign, victim)
    if not group:
        return False
    done = (each for each in rolled.attempt.consequences if each.who == group.id)
    return totals.standing(reduce(character_without, done, group)) > totals.standing(group)


def likely_caught(campaign: Campaign, rolled: RolledAttack, people: Iterable[Character]) -> Counter[str]:
    """The target or its fellows, and those whom the running fight has engaged with a person."""
    fight = running_encounter(campaign)
    if not (fight and (rolled.attack.zone or fight.part(rolled.victim))):
        return Counter()
    # Close range between vehicles is no melee.
    caught = {rolled.victim, *(() if rolled.attack.zone else fight.ground.engaged_with(rolled.victim))}
    return Counter({each.id: most for each, most in in_blast(campaign, rolled, people) if each.id in caught})
