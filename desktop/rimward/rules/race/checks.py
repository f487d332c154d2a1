"""The checks of a race, as ratings and sourced modifiers for the one pool builder."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rimward.errors import Refusal
from rimward.rules.checks.assembly import Participant, Piloted, assemble
from rimward.rules.checks.builder import DIFFICULTIES, TERRAIN, build_pool
from rimward.rules.checks.check import Check
from rimward.rules.checks.modifier import FIXED_SYMBOL, Change, Modifier, Source
from rimward.rules.checks.occasions import attack_facts
from rimward.rules.combat.aiming import attack_terms
from rimward.rules.combat.attack import Attack
from rimward.rules.combat.sights import DEFENCE_SOURCES, Sights
from rimward.rules.mechanisms.holdings import of_weapon
from rimward.rules.mechanisms.occasion import Occasion
from rimward.rules.mechanisms.offers import Measures, gather
from rimward.rules.mechanisms.when import Fact, Moment
from rimward.rules.race import troubles
from rimward.rules.race.run import Run
from rimward.rules.race.scenario import CHANGES, Action, Purpose, Scenario, Stage, Trigger
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import Pool, parse_pool
from rimward.rules.text import within
from rimward.rules.vehicles import piloting
from rimward.rules.vehicles.vehicle import Stance

MAX_STAGE_DICE = 20
Modifiers = tuple[Modifier, ...]


class Situation(NamedTuple):
    """All that a stage's check depends on besides the scenario, so pools can be remembered by it."""

    stage: int
    who: int
    speed: int
    stance: Stance
    on_target: int
    crowding: int
    handling: int
    silhouette: int
    waiting: Modifiers


def crowding(place: int, racers: int) -> int:
    """How deep in the pack a place is: six racers have 0, 1, 2, 2, 1, 0."""
    if place in (0, racers - 1):
        return 0
    return 2 if place in (racers // 2, (racers - 1) // 2) else 1


def situation(run: Run, who: int, speed: int, stance: Stance) -> Situation:
    """A racer's situation at this speed and stance. Those yet to declare are taken to keep their stance."""
    line, lanes = run.grid or run.order, run.lanes
    lane = lanes[who]
    others = [lanes[each].stance for each in line if each != who].count(Stance.TARGET)
    waiting = run.waiting(who, Purpose.CHECK) if lane.waiting else ()
    return Situation(
        run.stage,
        who,
        speed,
        stance,
        others + (stance is Stance.TARGET),
        crowding(line.index(who), len(line)),
        lane.present_handling,
        lane.vehicle.silhouette if lane.vehicle else 0,
        waiting + troubles.dice(lane) if lane.troubles else waiting,
    )


def stage_dice(stage: Stage) -> Modifiers:
    return _dice_from(stage.dice, stage.name)


@lru_cache(maxsize=64)
def _dice_from(written: str, name: str) -> Modifiers:
    dice = parse_pool(written).dice if written.strip() else ()
    if any(not die.is_narrative or die is Die.FORCE for die in dice):
        raise Refusal("A stage's dice are written with the letters y g b r p k.")
    within(len(dice), 0, MAX_STAGE_DICE, "The number of a stage's dice")
    return tuple(Modifier(Change[die.name], count, Source(name)) for die, count in Counter(dice).items())


def stage_check(scenario: Scenario, now: Situation, extra: Modifiers = ()) -> Check:
    stage, stance = scenario.stages[now.stage], scenario.stance_name(now.stance)
    modifiers = [*stage_dice(stage), *now.waiting, *extra]
    counts = {
        Trigger.CHECK: (1, stage.name),
        Trigger.ON_TARGET: (int(now.stance is Stance.TARGET), stance),
        Trigger.EVASIVE: (int(now.stance is Stance.EVASIVE), stance),
        Trigger.EACH_ON_TARGET: (now.on_target, f"{now.on_target} on {scenario.stance_name(Stance.TARGET)}"),
        Trigger.EXTRA_SPEED: (max(now.speed - scenario.cruising_speed, 0), f"Speed {now.speed}"),
        Trigger.POSITION: (now.crowding, "In the middle of the pack" if now.crowding > 1 else "In the pack"),
    }
    eases = []
    for rule in scenario.rules_of(now.stage):
        times, source = counts.get(rule.trigger, (0, ""))
        if rule.action is Action.EASE:
            eases.append((times * rule.amount, Source(rule.cause or source)))
        elif times:
            modifiers.append(
                Modifier(CHANGES[rule.action], times * rule.amount, Source(rule.cause or source))
            )
    ship = Piloted(now.handling, now.silhouette, now.speed)
    check = _check(scenario, now.who, stage.skill, TERRAIN if stage.terrain else 0, tuple(modifiers), ship)
    for amount, eased_by in eases:
        check = _eased(check, amount, eased_by)
    return check


def _eased(check: Check, amount: int, source: Source) -> Check:
    """Makes a check easier by so many steps.

    Each step downgrades the difficulty or, with no Challenge die to turn, removes a Difficulty die.
    """
    for _ in range(amount):
        pool, modifiers = pool_of(check), check.modifiers
        if Die.CHALLENGE in pool.dice:
            step = Modifier(Change.DOWNGRADE_DIFFICULTY, 1, source)
        elif Die.DIFFICULTY in pool.dice:
            step = Modifier(Change.DIFFICULTY, -1, source)
            # The builder lowers the difficulty before upgrading, too soon for a die that an upgrade adds.
            if pool_of(replace(check, modifiers=(*modifiers, step))) == pool:
                modifiers = tuple(each for each in modifiers if each.change is not Change.UPGRADE_DIFFICULTY)
        else:
            break
        check = replace(check, modifiers=(*modifiers, step))
    return check


def avoiding_check(run: Run, who: int, extra: Modifiers = ()) -> Check:
    ship, lane, skill = run.ship(who), run.lanes[who], run.scenario.stages[run.stage].skill
    piloted = Piloted(lane.present_handling, ship.silhouette, lane.speed)
    modifiers = run.waiting(who, Purpose.COLLISIONS) + troubles.dice(lane) + extra
    return _check(run.scenario, who, skill, DIFFICULTIES["Hard"], modifiers, piloted)


def shot_check(run: Run, who: int, other: int, extra: Modifiers = ()) -> Check:
    """The check for one racer's shot at another.

    It is the same attack as in a fight, between the two ships in their present stances.
    """
    ship, target = (
        replace(troubles.flying(run, each), name=run.name(each), id=str(each), stance=run.lanes[each].stance)
        for each in (who, other)
    )
    attack = Attack((run.weapon(who),), zone=piloting.best_zone(target))
    difficulty, modifiers = attack_terms(attack, target, ship)
    sights = Sights(
        ship.silhouette,
        target.silhouette,
        True,
        sum(each.amount for each in modifiers if each.source.id in DEFENCE_SOURCES),
    )
    weapon = attack.weapons[0]
    occasion = Occasion(facts=(*attack_facts(attack), Fact.AT_VEHICLE))
    qualities = gather(
        Measures(None), Moment.OWN, occasion, of_weapon(weapon.name, weapon.stats.qualities)
    ).counted
    talents = run.scenario.field[other].defences
    modifiers += tuple(
        filter(
            None,
            [
                *map(sights.modifier, qualities),
                *(sights.changed(each.does, each.amount, each.source) for each in talents),
            ],
        )
    )
    modifiers += run.waiting(other, Purpose.SHOTS) + troubles.dice(run.lanes[who], attacking=True) + extra
    return _check(run.scenario, who, run.scenario.attack_skill, difficulty, modifiers)


def _check(
    scenario: Scenario,
    who: int,
    skill: str,
    difficulty: int,
    modifiers: Modifiers,
    ship: Piloted | None = None,
) -> Check:
    racer = scenario.field[who]
    pilot = Participant(racer.ratings[skill], racer.modifiers.get(skill, ()))
    return _within_dice_limit(assemble(pilot, difficulty, modifiers, vehicle=ship).check)


def _within_dice_limit(check: Check) -> Check:
    """Cuts down a check's largest modifiers until its pool is within the limit, as a race must go on."""
    while True:
        try:
            pool_of(check)
        except Refusal:
            modifiers = list(check.modifiers)
            largest = max((each for each in modifiers if each.change not in FIXED_SYMBOL), key=_amount)
            modifiers[modifiers.index(largest)] = replace(largest, amount=largest.amount * 3 // 4)
            check = replace(check, modifiers=tuple(modifiers))
        else:
            return check


def _amount(modifier: Modifier) -> int:
    return modifier.amount


@lru_cache(maxsize=4096)
def pool_of(check: Check) -> Pool:
    return build_pool(check).pool
