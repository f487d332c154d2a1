"""Exact chances for a check and for a contest."""

from collections.abc import Sequence
from functools import lru_cache

from rimward.frozen import frozen
from rimward.rules.rolling.arrays import Real, Whole, np
from rimward.rules.rolling.dice import Symbol
from rimward.rules.rolling.distribution import Distribution, by_triumphs, distribution
from rimward.rules.rolling.pool import Pool


@frozen
class Bar:
    value: int
    chance: float
    succeeds: bool


@frozen
class Odds:
    """A check's chances.

    `symbols` has the chance of at least one, net; `chart` has net successes, or a d20's totals.
    """

    success: float
    symbols: dict[Symbol, float]
    chart: tuple[Bar, ...]


@frozen
class ContestOdds:
    win: tuple[float, ...]
    draw: float


@frozen
class Prospects:
    """A contestant's successful results as rising scores, with the chance of each."""

    scores: Whole
    chances: Real
    failure: float


def success_chance(pool: Pool) -> float:
    """The chance of at least one net success: `gp` succeeds 11 times in 32."""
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
    """The odds that numbered dice meet their target: `d20+5` meets 14 with a chance of 0.6."""
    totals = distribution(pool, "total")
    target = _target(pool, totals)
    return Odds(totals.at_least(target), {}, _chart(totals, target))


def opposed_odds(actor: Pool, target: Pool) -> Odds:
    """The odds that the actor's total beats the target's.

    The chart is of the actor's margin, which must be at least 1: a tie goes to the target.
    """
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
    joint = by_triumphs(pool)
    first, none = max(1 - joint.lowest[1], 0), max(-joint.lowest[2], 0)
    ways = joint.ways[:, first:]
    # Threat is no tiebreak, so all of it scores as no Advantage.
    ways = np.concatenate((ways[..., : none + 1].sum(axis=2, keepdims=True), ways[..., none + 1 :]), axis=2)
    success, triumph, advantage = np.nonzero(ways.transpose(1, 0, 2))
    scores = (success + first + joint.lowest[1]) * _PLACE + triumph + joint.lowest[0]
    scores = scores * _PLACE + advantage + max(joint.lowest[2], 0)
    chances = ways[triumph, success, advantage] / joint.ways.sum()
    return Prospects(scores, chances, distribution(pool, "success").at_most(0))


def total_prospects(pool: Pool) -> Prospects:
    totals = distribution(pool, "total")
    target = _target(pool, totals)
    meets = totals.values() >= target
    return Prospects(totals.values()[meets], totals.chances[meets], totals.at_most(target - 1))


def contest_odds(field: Sequence[Prospects]) -> ContestOdds:
    """Each contestant's chance to win, and the chance of a draw.

    To win is to succeed while everybody else does worse.
    """
    scores = np.sort(np.concatenate([each.scores for each in field]), kind="stable")
    scores = scores[np.diff(scores, prepend=scores[:1] - 1) > 0]
    places = [np.searchsorted(scores, each.scores) for each in field]
    wins = [each.chances.copy() for each in field]
    # One sweep takes in everybody listed earlier, the other everybody later; pairs would be far slower.
    for sweep in (range(len(field)), reversed(range(len(field)))):
        all_worse = np.ones(len(scores))
        for who in sweep:
            wins[who] *= all_worse[places[who]]
            steps = np.zeros(len(scores) + 1)
            steps[0], steps[places[who] + 1] = field[who].failure, field[who].chances
            all_worse *= np.cumsum(steps[:-1])
    win = tuple(min(float(chances.sum()), 1.0) for chances in wins)
    return ContestOdds(win, max(1 - sum(win), 0.0))
