"""Playing a race: `start` it, ask what it will `need` next, and `answer` that. Every function is pure."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.checks.check import Check
from rimward.rules.race import checks, collisions, flow, troubles
from rimward.rules.race.pilot import Danger, Option, Pilot, danger, option
from rimward.rules.race.run import Run
from rimward.rules.race.scenario import Purpose, Racer, Scenario
from rimward.rules.race.state import Job, Line, Race, Task
from rimward.rules.race.validity import valid_scenario
from rimward.rules.rolling.pool import D100, Pool
from rimward.rules.rolling.roll import Roll, Thrown, throw
from rimward.rules.rolling.tally import Tally
from rimward.rules.text import within
from rimward.rules.vehicles.vehicle import Stance


@frozen
class NeedsDeclarations:
    """The race waits for a speed and a stance from each of `racers`, in any order.

    Until the last has declared, the others may do so again.
    """

    racers: tuple[int, ...]


@frozen
class NeedsCheck:
    """The race waits for a racer's check. `other` is the ship to avoid or to shoot at."""

    who: int
    title: str
    purpose: Purpose
    skill: str
    check: Check
    other: int | None = None

    @property
    def pool(self) -> Pool:
        return checks.pool_of(self.check)


@frozen
class NeedsD100:
    """The race waits for the d100 of a critical hit on `who`.

    The pool has the bonus, so the answer's total includes it.
    """

    who: int
    title: str
    pool: Pool


@frozen
class NeedsChoice:
    """The race waits for a racer's choice. The first option is what happens if nobody cares to choose."""

    who: int
    title: str
    options: tuple[str, ...]


@frozen
class Declaration:
    who: int
    speed: int
    stance: Stance


@frozen
class Choice:
    option: int


Need = NeedsDeclarations | NeedsCheck | NeedsD100 | NeedsChoice
Answer = Declaration | Roll | Tally | Choice


class RaceUpdate(NamedTuple):
    """The race afterwards, and the lines that its story has gained."""

    race: Race
    lines: tuple[Line, ...]


def start(scenario: Scenario, random: Random) -> Race:
    """Starts a race, in an order drawn by lot.

    To change the field, the scoring or a stage's dice, `replace` them in the scenario first.
    """
    scenario = valid_scenario(scenario)
    run = Run(
        flow.on_the_grid(replace(scenario, field=tuple(_named(scenario, each) for each in scenario.field)))
    )
    flow.draw_lots(run, random)
    flow.advance(run)
    return run.frozen()


def _named(scenario: Scenario, racer: Racer) -> Racer:
    """Gives bare ratings the scenario's names, so that each die can say where it came from."""
    ratings = dict(racer.ratings)
    for skill in scenario.skills:
        if not (bare := ratings[skill.key]).name:
            ratings[skill.key] = replace(
                bare,
                name=racer.pilot or racer.name,
                characteristic_name=skill.characteristic or bare.characteristic_name,
                skill_name=skill.name,
            )
    return replace(racer, ratings=ratings)


def need(race: Race, extra: checks.Modifiers = ()) -> Need | None:
    """What the race waits for, or None at the finish.

    A check takes in the `extra` modifiers: Destiny, waiting effects, the GM's hand.
    """
    return None if race.finished else need_of(Run(race), race.agenda[0], extra)


def need_of(run: Run, task: Task, extra: checks.Modifiers = ()) -> Need:
    who, other, stage = task.who, task.other, run.scenario.stages[run.stage]
    if task.job is Job.DECLARE:
        return NeedsDeclarations(tuple(flow.undeclared(run)))
    name = run.name(who)
    if task.job is Job.CHECK:
        now = checks.situation(run, who, run.lanes[who].speed, run.lanes[who].stance)
        check = checks.stage_check(run.scenario, now, extra)
        return NeedsCheck(who, f"{name}: {stage.name}", Purpose.CHECK, stage.skill, check)
    if task.job is Job.AVOID:
        title, check = f"{name} tries to avoid {run.name(other)}", checks.avoiding_check(run, who, extra)
        return NeedsCheck(who, title, Purpose.COLLISIONS, stage.skill, check, other)
    if task.job is Job.SHOOT:
        title, check = f"{name} fires at {run.name(other)}", checks.shot_check(run, who, other, extra)
        return NeedsCheck(who, title, Purpose.SHOTS, run.scenario.attack_skill, check, other)
    if task.job is Job.CRITICAL:
        pool = Pool(D100, bonus=collisions.d100_bonus(run, task))
        return NeedsD100(who, f"{name}: critical hit from a {task.impact}", pool)
    title = f"Does {name} force two others into a collision?"
    if task.job is Job.SPEND:
        title = f"How does {name} press the hit on {run.name(other)}?"
    elif task.job is Job.BREAK:
        title = f"Which component of {name} is off?"
    return NeedsChoice(who, title, tuple(flow.options(run, task)))


def options(race: Race, who: int) -> tuple[Option, ...]:
    """What a racer can declare: each speed, fastest first, in each stance.

    Those yet to declare are taken to keep their stance.
    """
    run = _declaring(race, who)
    offered = (checks.situation(run, who, speed, each) for speed in flow.speeds(run, who) for each in Stance)
    return tuple(option(race.scenario, now) for now in offered)


def coming_shot(race: Race, who: int) -> Danger | None:
    """The shot that a racer who is declaring has to expect. A shooter yet to declare keeps their stance."""
    return danger(_declaring(race, who), who)


def _declaring(race: Race, who: int) -> Run:
    if race.finished or race.agenda[0].job is not Job.DECLARE:
        raise Refusal("The declarations for this stage are over.")
    if who not in race.order:
        raise Refusal("Only those still racing can declare.")
    return Run(race)


def answer(race: Race, given: Answer) -> RaceUpdate:
    """Applies an answer to what the race waits for, and all that follows by itself."""
    run, needed = Run(race), need(race)
    if needed is None:
        raise Refusal("The race is over.")
    if isinstance(given, Declaration):
        speeds = flow.speeds(_declaring(race, given.who), given.who)
        within(given.speed, speeds[-1], speeds[0], f"The speed of {run.name(given.who)}")
        flow.declare(run, given.who, given.speed, given.stance)
    elif isinstance(given, Choice) and isinstance(needed, NeedsChoice):
        flow.choose(run, within(given.option, 0, len(needed.options) - 1, "The option"))
    elif isinstance(given, Roll | Tally) and isinstance(needed, NeedsCheck | NeedsD100):
        flow.roll(run, _tally(given, needed))
    else:
        awaited = "declarations" if isinstance(needed, NeedsDeclarations) else f"“{needed.title}”"
        raise Refusal(f"The race is waiting for {awaited}.")
    return updated(race, run)


def _tally(given: Roll | Tally, needed: NeedsCheck | NeedsD100) -> Tally:
    if isinstance(given, Roll) and given.thrown is Thrown.UNRECORDED:
        raise Refusal("A race needs to know what came up. Enter the dice.")
    tally = given.tally if isinstance(given, Roll) else given
    if isinstance(needed, NeedsD100):
        within(tally.total - needed.pool.bonus, 1, 100, "The d100")
    return tally


def updated(before: Race, run: Run) -> RaceUpdate:
    flow.advance(run)
    return RaceUpdate(run.frozen(), tuple(run.story[len(before.story) :]))


def suggested(race: Race, who: int) -> Declaration:
    """What the automatic pilot would declare."""
    run, lane = _declaring(race, who), race.lanes[who]
    if troubles.held_by(lane, race.stage):
        return Declaration(who, min(lane.speed, flow.speeds(run, who)[0]), lane.stance)
    return Declaration(who, *Pilot(race.scenario).declaration(run, who))


def automatic(race: Race, random: Random, stance: Stance | None = None) -> Answer:
    """The app's own answer. With a `stance` it flies at top speed in that one, and forces no collision."""
    needed = need(race)
    if needed is None:
        raise Refusal("The race is over.")
    if isinstance(needed, NeedsDeclarations):
        who = needed.racers[0]
        return Declaration(who, flow.speeds(Run(race), who)[0], stance) if stance else suggested(race, who)
    if isinstance(needed, NeedsChoice):
        return Choice(usual_option(race.agenda[0], stance))
    return throw(needed.pool, random)


def usual_option(task: Task, stance: Stance | None) -> int:
    """The option that the app picks.

    Without a set `stance`, it forces together the best-placed pair that it can.
    """
    return int(task.job is Job.FORCE and stance is None)
