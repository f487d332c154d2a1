"""Many races on the engine that plays one, to see how fair a scenario is."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from rimward.frozen import frozen
from rimward.rules.race import flow
from rimward.rules.race.checks import Situation, pool_of, situation, stage_check
from rimward.rules.race.engine import NeedsCheck, NeedsD100, need_of, usual_option
from rimward.rules.race.pilot import Pilot
from rimward.rules.race.run import Run
from rimward.rules.race.scenario import Scenario
from rimward.rules.race.standings import places
from rimward.rules.race.state import Job
from rimward.rules.race.validity import valid_scenario
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.roll import throw
from rimward.rules.text import within
from rimward.rules.vehicles.vehicle import Stance

MAX_RUNS = 1_000_000
_RUNS_A_REPORT = 20


@frozen
class Fairness:
    """How often each racer won and finished, as shares of the `runs` that were played.

    They are in the order of the field. A dead heat is split.
    """

    runs: int
    win: tuple[float, ...]
    finish: tuple[float, ...]
    nobody: float


class Simulator:
    """Plays whole races with the answers of `engine.automatic`, without freezing them or telling a story."""

    def __init__(self, scenario: Scenario, stance: Stance | None) -> None:
        self._grid = flow.on_the_grid(valid_scenario(scenario))
        self._stance = stance
        self._pilot = Pilot(self._grid.scenario)
        self._pool = lru_cache(maxsize=50_000)(self._stage_pool)

    def _stage_pool(self, now: Situation) -> Pool:
        return pool_of(stage_check(self._grid.scenario, now))

    def play(self, random: Random) -> Run:
        run, stance = Run(self._grid, telling=False), self._stance
        flow.draw_lots(run, random)
        while task := flow.advance(run):
            if task.job is Job.CHECK:
                lane = run.lanes[task.who]
                pool = self._pool(situation(run, task.who, lane.speed, lane.stance))
                flow.roll(run, throw(pool, random).tally)
            elif task.job is Job.DECLARE:
                for who in flow.undeclared(run):
                    way = (flow.speeds(run, who)[0], stance) if stance else self._pilot.declaration(run, who)
                    flow.declare(run, who, *way)
            elif task.job in flow.ROLLS:
                needed = need_of(run, task)
                assert isinstance(needed, NeedsCheck | NeedsD100)
                flow.roll(run, throw(needed.pool, random).tally)
            else:
                flow.choose(run, usual_option(task, stance))
        return run


def simulate(
    scenario: Scenario,
    runs: int,
    random: Random,
    stance: Stance | None = None,
    go_on: Callable[[int], bool] = lambda _: True,
) -> Fairness:
    """Plays many races, and counts who wins and who finishes.

    `go_on` is told now and then how many races are done, and cancels the rest by answering False.
    """
    within(runs, 1, MAX_RUNS, "The number of races")
    simulator = Simulator(scenario, stance)
    wins, finishes, nobody = [0.0] * len(scenario.field), [0] * len(scenario.field), 0
    for done in range(1, runs + 1):
        placed = places(simulator.play(random))
        first = [who for who, place in placed.items() if place == 1]
        nobody += not first
        for who in first:
            wins[who] += 1 / len(first)
        for who in placed:
            finishes[who] += 1
        if (done % _RUNS_A_REPORT == 0 or done == runs) and not go_on(done):
            break
    return Fairness(done, tuple(n / done for n in wins), tuple(n / done for n in finishes), nobody / done)
