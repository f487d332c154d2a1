"""Changing an encounter's ground: as it is prepared, or while it runs for that run alone."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from rimward.errors import Refusal
from rimward.operations.characters import edit_character
from rimward.operations.encounter_rows import running, store_encounter
from rimward.operations.manoeuvres import set_cover, tell_of
from rimward.operations.piloting import count_piloting
from rimward.operations.turn_counts import count_manoeuvres
from rimward.queries.encounters import encounter
from rimward.queries.ground import Token, manoeuvres_to_reach, sides_of, tokens
from rimward.queries.turn import leaps_in
from rimward.queries.vehicles import find_vehicle
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat.encounter import Encounter
from rimward.rules.combat.ground import CONCEALMENTS, PARTY, SPOTS, Ground
from rimward.rules.combat.manoeuvres import PRONE, without
from rimward.rules.combat.ranges import Range
from rimward.rules.text import clean_name, counted, within
from rimward.storage.campaign import Campaign


def _change(campaign: Campaign, encounter_id: str, step: str, change: Callable[[Ground], Ground]) -> None:
    fight = encounter(campaign, encounter_id)
    with campaign.step(step) as session:
        store_encounter(session, fight.with_ground(change(fight.ground)))


def name_spot(campaign: Campaign, encounter_id: str, spot: int, name: str) -> None:
    name = clean_name(name, "A spot's name", optional=True)
    _change(campaign, encounter_id, "Name a spot", lambda old: old.named(spot, name))


def mark_terrain(campaign: Campaign, encounter_id: str, spot: int, is_difficult: bool) -> None:
    within(spot, 0, SPOTS - 1, "A spot")
    _change(
        campaign, encounter_id, "Change the terrain", lambda old: old.marked(spot, is_difficult=is_difficult)
    )


def set_concealment(campaign: Campaign, encounter_id: str, level: int) -> None:
    within(level, 0, len(CONCEALMENTS) - 1, "Concealment")
    _change(campaign, encounter_id, "Change the concealment", lambda old: replace(old, concealment=level))


def set_range(campaign: Campaign, one: str, other: str, band: Range, *, for_vehicles: bool = False) -> None:
    """Sets the range between two in the running fight, until either moves."""
    _change(
        campaign,
        running(campaign).id,
        "Set the range",
        lambda old: old.with_range(one, other, band, for_vehicles=for_vehicles),
    )


def _token(campaign: Campaign, fight: Encounter, who: str) -> Token:
    if found := next((each for each in tokens(campaign, fight) if each.id == who), None):
        return found
    raise Refusal("That one is no longer on the ground.")


def move(campaign: Campaign, encounter_id: str, who: str, spot: int, *, for_free: bool = False) -> None:
    """Moves somebody or a vehicle to a spot, and out of any engagement. In their own turn that is counted."""
    fight = encounter(campaign, encounter_id)
    mover, steps = (
        _token(campaign, fight, who),
        abs(fight.ground.place(who).spot - within(spot, 0, SPOTS - 1, "A spot")),
    )
    if not steps and not fight.ground.engaged_with(who):
        return
    name = fight.ground.names[spot]
    words = (
        "Disengages." if not steps else f"Moves to {name}." if name else f"Moves {counted(steps, 'spot')}."
    )
    cost = 0 if for_free else manoeuvres_to_reach(campaign, fight, who, spot)
    _go(campaign, fight, mover, fight.ground.moved(who, spot), cost, words)


def engage(campaign: Campaign, encounter_id: str, who: str, other: str, *, for_free: bool = False) -> None:
    """Moves somebody into an engagement with another. A vehicle only comes to the same spot."""
    fight = encounter(campaign, encounter_id)
    mover, met = _token(campaign, fight, who), _token(campaign, fight, other)
    if mover.is_a_vehicle or met.is_a_vehicle or PARTY in (who, other):
        move(campaign, encounter_id, who, met.place.spot, for_free=for_free)
    elif who != other:
        cost = 0 if for_free else manoeuvres_to_reach(campaign, fight, who, met.place.spot, other)
        _go(campaign, fight, mover, fight.ground.engaging(who, other), cost, f"Engages {met.name}.", other)


def _go(
    campaign: Campaign, fight: Encounter, mover: Token, ground: Ground, cost: int, words: str, *met: str
) -> None:
    ship = find_vehicle(campaign, mover.id)
    who = ship.pilot if ship else mover.id
    with campaign.step(f"Move {mover.name}") as session:
        store_encounter(session, fight.with_ground(ground))
        if mover.is_in_cover:
            set_cover(campaign, mover.id, False)
        if cost and who and who == fight.turns.acting:
            tell_of(campaign, who, words, *met)
            if ship:
                count_piloting(campaign, ship.id, cost, moves=True)
            else:
                edit_character(campaign, who, "effects", lambda old: without(old, PRONE))
                count_manoeuvres(campaign, who, cost)


def follow_attack(campaign: Campaign, plan: CheckPlan) -> None:
    """Has the ground agree with an attack that is rolled: one who strikes has closed in."""
    assert plan.attack
    sides = sides_of(campaign, plan, plan.attack)
    if not sides or sides.range is plan.attack.range:
        return
    if not sides.fight.ground.places:
        if sides.range is None or plan.attack.weapons[0].stats.is_melee:
            set_range(
                campaign, sides.attacker, sides.target, plan.attack.range, for_vehicles=sides.for_vehicles
            )
    elif plan.attack.weapons[0].stats.is_melee and sides.attacker == plan.approach.who:
        with suppress(Refusal):
            if leaps := leaps_in(campaign, plan):
                move(campaign, sides.fight.id, sides.attacker, sides.fight.ground.place(sides.target).spot)
            engage(campaign, sides.fight.id, sides.attacker, sides.target, for_free=leaps)
