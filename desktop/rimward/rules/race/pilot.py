"""The speeds and stances on offer with their exact odds, and the pilot who picks among them."""

from functools import lru_cache

import numpy as np

from rimward.frozen import frozen
from rimward.rules.checks.check import Check
from rimward.rules.race.checks import Situation, pool_of, shot_check, situation, stage_check
from rimward.rules.race.flow import speeds
from rimward.rules.race.run import Run
from rimward.rules.race.scenario import Action, Purpose, Scenario, Trigger
from rimward.rules.race.shots import coming_shots
from rimward.rules.rolling.distribution import Axis, distribution
from rimward.rules.rolling.odds import success_chance
from rimward.rules.rolling.pool import Pool
from rimward.rules.vehicles.vehicle import Stance

# What the automatic pilot would give, in points of score, to avoid a Despair or being hit, or to land a hit.
_DESPAIR, _BEING_HIT, _HITTING = 2.0, 15.0, 4.0


@frozen
class Option:
    """A speed and stance on offer, with its check and odds.

    `score` is what the stage is expected to score; `despair` is the chance of at least one.
    """

    speed: int
    stance: Stance
    check: Check
    pool: Pool
    score: float
    despair: float


@frozen
class Danger:
    """A shot that is coming at a racer from the racer `shooter`, and its chance to hit in each stance."""

    shooter: int
    hit: dict[Stance, float]


def danger(run: Run, who: int) -> Danger | None:
    shot = next((each for each in coming_shots(run) if each.other == who), None)
    if shot is None:
        return None
    lane, hit = run.lanes[who], {}
    for stance in Stance:
        run.change(who, stance=stance)
        hit[stance] = success_chance(pool_of(shot_check(run, shot.who, who)))
    run.lanes[who] = lane
    return Danger(shot.who, hit)


def option(scenario: Scenario, now: Situation) -> Option:
    check = stage_check(scenario, now)
    scoring = [rule for rule in scenario.rules_of(now.stage) if rule.action is Action.SCORE]
    triumph, despair = (
        sum(rule.amount for rule in scoring if rule.trigger is each)
        for each in (Trigger.TRIUMPH, Trigger.DESPAIR)
    )
    return Option(
        now.speed, now.stance, check, pool_of(check), *_score_and_despair(pool_of(check), triumph, despair)
    )


@lru_cache(maxsize=4096)
def _score_and_despair(pool: Pool, per_triumph: int, per_despair: int) -> tuple[float, float]:
    worth: dict[Axis, int] = {"triumph": per_triumph, "despair": per_despair, "success": 1}
    axes = [axis for axis in worth if worth[axis]]
    joint = distribution(pool, *axes)
    scores = sum(np.ix_(*(joint.values(place) * worth[axis] for place, axis in enumerate(axes))))
    return float((np.maximum(scores, 0) * joint.chances).sum()), distribution(pool, "despair").at_least(1)


class Pilot:
    """The automatic pilot.

    It remembers the options that it has weighed, which a simulation meets again and again.
    """

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._best = lru_cache(maxsize=50_000)(self._best_speed)
        self._hits: dict[object, float] = {}

    def declaration(self, run: Run, who: int) -> tuple[int, Stance]:
        """The speed and stance with the best expected score, allowing for Despair and the shots to come."""
        offered = speeds(run, who)
        shots = [shot for shot in coming_shots(run) if who in (shot.who, shot.other)]
        lane, weighed = run.lanes[who], []
        for stance in Stance:
            worth, speed = self._best(situation(run, who, 0, stance), offered)
            for shot in shots:
                run.change(who, stance=stance)
                hit = self._hit_chance(run, shot.who, shot.other)
                worth += hit * (_HITTING if shot.who == who else -_BEING_HIT)
            weighed.append((worth, speed, stance))
        run.lanes[who] = lane
        return max(weighed)[1:]

    def _hit_chance(self, run: Run, who: int, other: int) -> float:
        """The chance of a shot, remembered by all that can change about it in the course of a race."""
        stances = run.lanes[who].stance, run.lanes[other].stance
        troubles = run.lanes[who].troubles, run.lanes[other].troubles
        key = who, other, stances, troubles, run.ship(other).criticals, run.waiting(other, Purpose.SHOTS)
        if key not in self._hits:
            self._hits[key] = success_chance(pool_of(shot_check(run, who, other)))
        return self._hits[key]

    def _best_speed(self, now: Situation, offered: range) -> tuple[float, int]:
        feared = any(rule.trigger is Trigger.DESPAIR for rule in self._scenario.rules_of(now.stage))
        options = (option(self._scenario, now._replace(speed=speed)) for speed in offered)
        return max((each.score - each.despair * _DESPAIR * feared, each.speed) for each in options)
