"""What attacks can be expected to do: one that is being set up, and a round of a prepared encounter."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import TypeVar

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import find_character, party
from rimward.queries.checks import find_target, ready_check
from rimward.queries.combat import aimed_plan
from rimward.queries.encounters import fighters
from rimward.queries.game_sessions import running_session
from rimward.queries.ground import ships_in, situated, stands_as
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.combat.aiming import USUAL_RANGE, in_reach, weapons_of
from rimward.rules.combat.attack import Attack
from rimward.rules.combat.encounter import Encounter
from rimward.rules.combat.forecast import AttackOdds, Forecast
from rimward.rules.combat.ground import PARTY
from rimward.rules.vehicles.crew import mounted_weapons
from rimward.rules.vehicles.critical_hits import current
from rimward.rules.vehicles.squadron import is_a_squadron
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


def attack_odds(campaign: Campaign, check: ReadyCheck) -> AttackOdds | None:
    victim = find_target(campaign, check.plan.target) if check.plan.attack else None
    return Forecast(check, victim).odds() if victim else None


def odds_with(campaign: Campaign, plan: CheckPlan, attack: Attack) -> AttackOdds | None:
    """The odds of a plan with another weapon or target. None if that attack cannot be made."""
    with suppress(Refusal):
        aimed = aimed_plan(campaign, replace(plan, taken=()), in_reach(situated(campaign, plan, attack)))
        return attack_odds(campaign, ready_check(campaign, aimed))
    return None


@frozen
class Threat:
    """What one side deals in a round if it spreads its attacks, against what the other can still take.

    `endangered` is who would last the fewest `rounds` if all attacked them.
    """

    damage: float
    capacity: int
    endangered: str
    rounds: float


def threats(campaign: Campaign, fight: Encounter) -> tuple[Threat | None, Threat | None]:
    """Of the party with its allies, and of the opposition."""
    session, present = running_session(campaign), fighters(campaign, fight)
    pcs = [each for each in party(campaign) if not session or each.id in session.attending]
    sides = [*pcs, *(e.sheet for e in present if e.with_pcs)], [e.sheet for e in present if not e.with_pcs]
    ours, theirs = ([each for each in side if totals.standing(each)] for side in sides)
    return _threat(campaign, fight, ours, theirs), _threat(campaign, fight, theirs, ours)


def _capacity(campaign: Campaign, one: Character | Vehicle) -> int:
    if isinstance(one, Character):
        return totals.wound_limit(one) - one.wounds
    pilots = find_character(campaign, one.pilot or "")
    count = totals.standing(pilots) if pilots and is_a_squadron(pilots) else 1
    return max(current(one).hull_threshold * count - one.hull_trauma, 0)


def _threat(
    campaign: Campaign, fight: Encounter, attackers: list[Character], foes: list[Character]
) -> Threat | None:
    found = (find_target(campaign, stands_as(campaign, fight, each.id)) for each in foes)
    targets = list({each.id: each for each in found if each}.values())
    if not (attackers and targets):
        return None
    taken = dict.fromkeys((each.id for each in targets), 0.0)
    for (attacker, copies), (target, ids) in product(
        _alike(campaign, fight, attackers), _alike(campaign, fight, targets)
    ):
        best = max(_mean_damages(campaign, fight, attacker, target), default=0.0)
        for each in ids:
            taken[each] += best * len(copies)
    lasts = {
        each.name: (_capacity(campaign, each) + 1) / taken[each.id] for each in targets if taken[each.id]
    }
    name = min(lasts, key=lasts.__getitem__, default="")
    capacity = sum(_capacity(campaign, each) for each in targets)
    return Threat(sum(taken.values()) / len(targets), capacity, name, lasts.get(name, 0))


T = TypeVar("T", bound=Character | Vehicle)


def _alike(campaign: Campaign, fight: Encounter, many: list[T]) -> list[tuple[T, list[str]]]:
    """One of each kind on each spot, with the ids of all like it. Copies need working out only once."""
    kinds: list[tuple[object, T, list[str]]] = []
    for each in many:
        is_aboard = stands_as(campaign, fight, each.id) != each.id
        key = each.id if is_aboard else (replace(each, id="", name=""), fight.ground.place(each.id))
        if known := next((ids for other, _, ids in kinds if other == key), None):
            known.append(each.id)
        else:
            kinds.append((key, each, [each.id]))
    return [(each, ids) for _, each, ids in kinds]


def _mean_damages(
    campaign: Campaign, fight: Encounter, attacker: Character, target: Character | Vehicle
) -> Iterator[float]:
    """With each weapon, at the range that the ground gives or the nearest that it reaches."""
    book = rulebook(campaign)
    ends = [stands_as(campaign, fight, each.id) for each in (attacker, target)]
    ends = [PARTY if (sheet := find_character(campaign, each)) and sheet.is_pc else each for each in ends]
    for weapon in mounted_weapons(attacker.id, ships_in(campaign, fight), book) or weapons_of(attacker, book):
        band = fight.ground.between(ends[0], ends[1], for_vehicles=bool(weapon.vehicle)) or USUAL_RANGE
        plan = CheckPlan(Approach(attacker.id), target=target.id)
        if odds := odds_with(campaign, plan, Attack((weapon,), band)):
            yield odds.mean_damage
