"""The course of a stage: what happens by itself, and what waits for an answer."""

from collections.abc import Callable
from random import Random

from rimward.rules.race import collisions, consequences, shots, troubles
from rimward.rules.race.run import Run
from rimward.rules.race.scenario import Scenario, Scoring, Trigger
from rimward.rules.race.standings import places
from rimward.rules.race.state import NOBODY, Job, Lane, Race, Task
from rimward.rules.rolling.tally import Tally
from rimward.rules.text import listed
from rimward.rules.vehicles.critical_hits import current
from rimward.rules.vehicles.vehicle import Stance

_STAGE = tuple(Task(job) for job in (Job.DECLARE, Job.OPEN, Job.LINE_UP, Job.SCORE, Job.SETTLE, Job.END))
_STANCES = (Trigger.ON_TARGET, Trigger.EVASIVE, Trigger.EACH_ON_TARGET)


def on_the_grid(scenario: Scenario) -> Race:
    lanes = (
        Lane(each.vehicle, current(each.vehicle).speed if each.vehicle else 0) for each in scenario.field
    )
    run = Run(Race(scenario, tuple(lanes), tuple(range(len(scenario.field))), agenda=_STAGE))
    troubles.bring_along(run)
    return run.frozen()


def draw_lots(run: Run, random: Random) -> None:
    random.shuffle(run.order)
    run.tell(lambda: f"The order is drawn by lot: {listed([run.name(each) for each in run.order])}.")


def speeds(run: Run, who: int) -> range:
    """The speeds that a racer can declare, fastest first. Without a vehicle there is only 0."""
    vehicle = run.lanes[who].vehicle
    top = current(vehicle).speed if vehicle else 0
    return range(top, min(run.scenario.lowest_speed, top) - 1, -1)


def undeclared(run: Run) -> list[int]:
    scenario = run.scenario
    if scenario.vehicles or any(rule.trigger in _STANCES for rule in scenario.rules_of(run.stage)):
        return [who for who in run.order if who not in run.declared]
    return []


def declare(run: Run, who: int, speed: int, stance: Stance) -> None:
    lane = run.lanes[who]
    if lane.speed != speed or lane.stance is not stance:
        run.change(who, speed=speed, stance=stance)
    if who not in run.declared:
        run.declared.append(who)


def advance(run: Run) -> Task | None:
    """Does all that needs no answer, and gives the task that does. It stays first on the agenda."""
    agenda, lanes = run.agenda, run.lanes
    while agenda:
        task = agenda[0]
        if not run.order:
            agenda.clear()
            run.tell(lambda: "Nobody finishes, so nobody wins.")
        elif (task.who != NOBODY and lanes[task.who].out) or (task.other != NOBODY and lanes[task.other].out):
            del agenda[0]
        elif task.job in ROLLS:
            return task
        elif task.job in _BY_ITSELF:
            _BY_ITSELF[task.job](run, agenda.pop(0))
        elif task.job is Job.DECLARE:
            if undeclared(run):
                return task
            del agenda[0]
        elif option_count(run, task) > 1:
            return task
        else:
            choose(run, 0)
    return None


def option_count(run: Run, task: Task) -> int:
    """How many `options` there are. A hit's take long to put into words."""
    return len(shots.spendings(run, task) if task.job is Job.SPEND else options(run, task))


def options(run: Run, task: Task) -> list[str]:
    if task.job is Job.SPEND:
        return [shots.spending_words(run, task, each) for each in shots.spendings(run, task)]
    if task.job is Job.BREAK:
        return [troubles.PART_WORDS[each] for each in troubles.breakable(run, task.who)]
    pairs = collisions.forceable(run, task.who)
    return ["Let them be", *(f"{run.name(front)} and {run.name(rear)}" for front, rear in pairs)]


def choose(run: Run, option: int) -> None:
    task = run.agenda.pop(0)
    _CHOICES[task.job](run, task, option)


def roll(run: Run, tally: Tally) -> None:
    task = run.agenda.pop(0)
    ROLLS[task.job](run, task, tally)


def _line_up(run: Run, _: Task) -> None:
    run.grid = tuple(run.order)
    for who in run.order if run.scenario.scoring is Scoring.STAGE else ():
        run.change(who, score=0)
    run.do_next(*[Task(Job.CHECK, who) for who in run.order])


def _score(run: Run, _: Task) -> None:
    lanes = run.lanes
    run.order.sort(key=lambda who: (lanes[who].score, lanes[who].tiebreak), reverse=True)


def _end(run: Run, _: Task) -> None:
    last = run.stage + 1 == len(run.scenario.stages)
    run.tell(lambda: _verdict(run) if last else _lead(run))
    for who in run.order:
        if waiting := run.lanes[who].waiting:
            run.change(who, waiting=tuple([each for each in waiting if each.stage > run.stage]))
        troubles.end_stage(run, who)
    if not last:
        run.stage, run.grid, run.declared = run.stage + 1, (), []
        run.do_next(*_STAGE)
        for who in run.order:
            troubles.begin_stage(run, who)


def _lead(run: Run) -> str:
    return f"{run.name(run.order[0])} leads with {run.lanes[run.order[0]].score}."


def _verdict(run: Run) -> str:
    first = [run.name(who) for who, place in places(run).items() if place == 1]
    result = "wins" if len(first) == 1 else "finish in a dead heat"
    return f"{listed(first)} {result} with {run.lanes[run.order[0]].score}."


ROLLS: dict[Job, Callable[[Run, Task, Tally], None]] = {
    Job.CHECK: consequences.score_check,
    Job.AVOID: collisions.apply_avoiding_roll,
    Job.CRITICAL: collisions.apply_critical,
    Job.SHOOT: shots.fired,
}
_CHOICES: dict[Job, Callable[[Run, Task, int], None]] = {
    Job.SPEND: shots.deal_hit,
    Job.FORCE: collisions.force,
    Job.BREAK: troubles.break_part,
}
_BY_ITSELF: dict[Job, Callable[[Run, Task], None]] = {
    Job.OPEN: shots.open_fire,
    Job.LINE_UP: _line_up,
    Job.SCORE: _score,
    Job.NEAREST: collisions.pair_with_nearest,
    Job.SETTLE: collisions.settle,
    Job.COLLIDE: collisions.collide,
    Job.END: _end,
}
