"""Exact chances for a check and for a contest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rimward.rules.dice import Symbol
from rimward.rules.distribution import Distribution, distribution
from rimward.rules.pool import Pool


@dataclass(frozen=True)
class Bar:
    value: int
    chance: float
    succeeds: bool


@dataclass(frozen=True)
class Odds:
    """`symbols` has the chance of at least one, net; `chart` has net successes, or a d20's totals."""

    success: float
    symbols: dict[Symbol, float]
    chart: tuple[Bar, ...]


@dataclass(frozen=True)
class ContestOdds:
    win: tuple[float, ...]
    draw: float


@dataclass(frozen=True)
class Prospects:
    """A contestant's successful results as rising scores, with the chance of doing worse than each."""

    scores: NDArray[np.int64]
    chances: NDArray[np.float64]
    failure: float

    def worse_than(self, scores: NDArray[np.int64]) -> NDArray[np.float64]:
        below = np.concatenate(([0.0], np.cumsum(self.chances))) + self.failure
        return below[np.searchsorted(self.scores, scores)]


def success_chance(pool: Pool) -> float:
    """`gp` succeeds 11 times in 32."""
    return distribution(pool, "success").at_least(1)


def symbol_odds(pool: Pool) -> Odds:
    success, advantage = distribution(pool, "success"), distribution(pool, "advantage")
    symbols = {
        Symbol.ADVANTAGE: advantage.at_least(1),
        Symbol.THREAT: advantage.at_most(-1),
        Symbol.TRIUMPH: distribution(pool, "triumph").at_least(1),
        Symbol.DESPAIR: distribution(pool, "despair").at_least(1),
    }
    return Odds(success.at_least(1), symbols, _chart(success, 1))


def total_odds(pool: Pool) -> Odds:
    """`d20+5` meets a target of 14 with a chance of 0.6."""
    totals = distribution(pool, "total")
    target = _target(pool, totals)
    return Odds(totals.at_least(target), {}, _chart(totals, target))


def opposed_odds(actor: Pool, target: Pool) -> Odds:
    """The chart is of the actor's margin, which must be at least 1: a tie goes to the target."""
    ours, theirs = distribution(actor, "total"), distribution(target, "total")
    lowest = ours.lowest[0] - int(theirs.values()[-1])
    margins = Distribution(np.convolve(ours.ways, theirs.ways[::-1]), (lowest,))
    return Odds(margins.at_least(1), {}, _chart(margins, 1))


def _target(pool: Pool, totals: Distribution) -> int:
    return totals.lowest[0] if pool.target is None else pool.target


def _chart(results: Distribution, needed: int) -> tuple[Bar, ...]:
    bars = zip(results.values().tolist(), results.chances.tolist(), strict=True)
    return tuple(Bar(value, chance, value >= needed) for value, chance in bars)


# More than any count of symbols, so that one score can hold three of them in order of importance.
_PLACE = 1 << 20


@lru_cache(maxsize=24)
def symbol_prospects(pool: Pool) -> Prospects:
    joint = distribution(pool, "triumph", "success", "advantage")
    first = max(1 - joint.lowest[1], 0)
    chances = joint.chances[:, first:]
    triumph, success, advantage = np.nonzero(chances)
    scores = (success + first + joint.lowest[1]) * _PLACE + triumph + joint.lowest[0]
    # Threat is no tiebreak, so all of it scores as no Advantage.
    scores = scores * _PLACE + np.maximum(advantage + joint.lowest[2], 0)
    distinct, which = np.unique(scores, return_inverse=True)
    merged = np.bincount(which, chances[triumph, success, advantage]).astype(np.float64)
    return Prospects(distinct, merged, distribution(pool, "success").at_most(0))


def total_prospects(pool: Pool) -> Prospects:
    totals = distribution(pool, "total")
    target = _target(pool, totals)
    meets = totals.values() >= target
    return Prospects(totals.values()[meets], totals.chances[meets], totals.at_most(target - 1))


def contest_odds(field: Sequence[Prospects]) -> ContestOdds:
    """To win is to succeed while everybody else does worse."""
    win = []
    for place, contestant in enumerate(field):
        chances = contestant.chances
        for rival in (*field[:place], *field[place + 1 :]):
            chances = chances * rival.worse_than(contestant.scores)
        win.append(float(chances.sum()))
    return ContestOdds(tuple(win), max(1 - sum(win), 0.0))
