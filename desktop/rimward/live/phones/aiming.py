"""What a player chooses in a roll of their own: its difficulty, or a weapon, a target and a range."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from rimward.live.attacking import first_attack, is_up
from rimward.live.phones.hits import hit_wish
from rimward.live.phones.questions import AskedRoll
from rimward.live.phones.seat import Seat
from rimward.live.phones.wording import button, dim, list_row, side_by_side
from rimward.operations.attacks import roll_attack
from rimward.operations.strikes import roll_strike
from rimward.queries.combat import aimed_plan, weapons_at_hand
from rimward.queries.encounters import fighters, running_encounter
from rimward.queries.ground import ships_in, sides_of, situated
from rimward.queries.turn import attack_warnings
from rimward.rules.characters.character import Character
from rimward.rules.characters.weapon import QualityKey
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.combat.aiming import in_reach, why_out_of_reach
from rimward.rules.combat.attack import Attack, AttackWeapon
from rimward.rules.combat.ranges import Range
from rimward.rules.log import Entry
from rimward.rules.players.phone import PhoneButton, PhonePart, Reply
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.vehicles.crew import crew
from rimward.rules.vehicles.vehicle import Vehicle


def attack_rows(seat: Seat) -> Iterator[PhonePart]:
    """A row for each weapon at hand, which sets up an attack with it."""
    if not _targets(seat):
        return
    if seat.game.has_combat_rules:
        for weapon in weapons_at_hand(seat.campaign, seat.who):
            figures = f"Damage {weapon.stats.damage} · {weapon.stats.range.capitalize()}"
            yield list_row(
                weapon.name,
                under=dim(figures),
                press=seat.press(partial(_attack, seat, weapon), "attack", weapon.id),
            )
        return
    for item in seat.sheet.items:
        if item.weapon and item.carried and item.weapon.skill in seat.book.skill:
            plan = CheckPlan(Approach(seat.who, item.weapon.skill), seat.game.usual_difficulty, item=item.id)
            start = partial(_strike, seat, replace(plan, target=_targets(seat)[0].id))
            yield list_row(item.name, under=dim(item.weapon.dice), press=seat.press(start, "attack", item.id))


def _targets(seat: Seat, from_a_vehicle: bool = False) -> list[Character | Vehicle]:
    """The foes whom the players can see, and their vehicles. The likelier kind comes first."""
    if not (fight := running_encounter(seat.campaign)):
        return []
    foes = [
        e.sheet for e in fighters(seat.campaign, fight) if e.is_up and not (e.with_pcs or e.part.is_unseen)
    ]
    foes.sort(key=lambda each: fight.ground.steps(seat.who, each.id))
    ids = {each.id for each in foes}
    ships = [
        each for each in ships_in(seat.campaign, fight) if is_up(each) and not ids.isdisjoint(crew(each))
    ]
    return [*ships, *foes] if from_a_vehicle else [*foes, *ships]


def _aimed(seat: Seat, plan: CheckPlan, attack: Attack) -> CheckPlan:
    return aimed_plan(seat.campaign, plan, in_reach(situated(seat.campaign, plan, attack)))


def _attack(seat: Seat, weapon: AttackWeapon) -> Reply:
    first = _targets(seat, bool(weapon.vehicle))[0]
    plan = _aimed(seat, CheckPlan(Approach(seat.who), target=first.id), first_attack(weapon))

    def roll(plan: CheckPlan, throwing: Throwing) -> Entry:
        warnings = " ".join(attack_warnings(seat.campaign, plan))
        rolled = roll_attack(seat.campaign, plan, throwing)
        seat.desk.wish(hit_wish(seat, rolled.id, warnings))
        return rolled

    return seat.set_up(plan, roll)


def _strike(seat: Seat, plan: CheckPlan) -> Reply:
    def roll(plan: CheckPlan, throwing: Throwing) -> Entry:
        return roll_strike(
            seat.campaign, replace(plan, target=None), str(plan.target), str(plan.item), throwing
        )

    return seat.set_up(plan, roll)


def own_choices(seat: Seat, question: AskedRoll, check: ReadyCheck) -> Iterator[PhonePart]:
    plan, attack = check.plan, check.plan.attack

    def choice(words: str, is_on: bool, new: Callable[[], CheckPlan], *what: object) -> PhoneButton:
        def take() -> None:
            seat.desk.change_plan(question, changed := new())
            question.is_cleared &= changed.target == plan.target or not attack

        return button(words, seat.press(take, question.id, words, is_on, *what), chosen=is_on)

    def at(target: str) -> CheckPlan:
        if target == plan.target:
            return plan
        aimed = replace(plan, target=target, taken=())
        return _aimed(seat, aimed, attack.at_another) if attack else aimed

    if plan.target:
        targets = _targets(seat, bool(attack and attack.weapons[0].vehicle))
        yield side_by_side(
            choice(seat.known_as(e), e.id == plan.target, partial(at, e.id), e.id) for e in targets
        )
    else:
        difficulties = seat.game.difficulties.items()
        yield side_by_side(
            choice(name, n == plan.difficulty, partial(replace, plan, difficulty=n))
            for name, n in difficulties
        )
    if not attack:
        return

    def made(**changes: Any) -> CheckPlan:
        return aimed_plan(seat.campaign, plan, replace(attack, **changes))

    if not ((sides := sides_of(seat.campaign, plan, attack)) and sides.range):
        bands = [each for each in Range if not why_out_of_reach(replace(attack, range=each))]
        if bands != [attack.range]:
            yield side_by_side(
                choice(e.capitalize(), e is attack.range, partial(made, range=e)) for e in bands
            )
    has = {each.key for each in attack.weapons[0].stats.qualities}
    manners = (("Stun", "stun", QualityKey.STUN_SETTING), ("Auto-fire", "autofire", QualityKey.AUTOFIRE))
    if offered := [(words, name, getattr(attack, name)) for words, name, key in manners if key in has]:
        yield side_by_side(
            choice(words, is_on, partial(made, **{name: not is_on})) for words, name, is_on in offered
        )
