"""Exact distributions of a pool's results."""

import math
from collections import Counter
from dataclasses import replace
from functools import cache, lru_cache
from typing import Literal, TypeAlias

from rimward.frozen import frozen
from rimward.rules.rolling.arrays import Real, Whole, np
from rimward.rules.rolling.dice import Die, Symbol
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.tally import Tally

Axis: TypeAlias = Literal["success", "advantage", "triumph", "despair", "light", "dark", "total"]


@frozen
class Distribution:
    """How many rolls give each result, on one axis or more.

    `ways[i, j]` counts the rolls that come to `lowest[0] + i` on one axis, `lowest[1] + j` on the next.
    """

    ways: Real
    lowest: tuple[int, ...]

    def values(self, axis: int = 0) -> Whole:
        return np.arange(self.ways.shape[axis]) + self.lowest[axis]

    @property
    def chances(self) -> Real:
        return self.ways / float(self.ways.sum())

    def at_least(self, value: int) -> float:
        """The chance of `value` or more on the first axis."""
        return float(self.ways[max(value - self.lowest[0], 0) :].sum() / self.ways.sum())

    def at_most(self, value: int) -> float:
        return float(self.ways[: max(value - self.lowest[0] + 1, 0)].sum() / self.ways.sum())


def distribution(pool: Pool, *axes: Axis) -> Distribution:
    """The exact joint distribution of a pool on these axes.

    Ask only for the axes needed: each multiplies the work. Triumph and Despair are quickest first.
    """
    rolled = _of_dice(pool.dice, axes) if len(axes) > 1 else _of_dice_on_one_axis(pool.dice, axes)
    added = Tally.of([pool.fixed, pool.bonus])
    lowest = tuple(low + getattr(added, axis) for low, axis in zip(rolled.lowest, axes, strict=True))
    return Distribution(rolled.ways, lowest)


def by_triumphs(pool: Pool) -> Distribution:
    """The distribution on the axes triumph, success and advantage, at the cost of the last two alone.

    With k Triumphs among n Proficiency dice, the other n - k are dice that lack that face. So adding
    such dice one by one passes through the table for every k.
    """
    count = pool.dice.count(Die.PROFICIENCY)
    others = replace(pool, dice=tuple(die for die in pool.dice if die is not Die.PROFICIENCY))
    rest = distribution(others, "success", "advantage")
    plain = Counter(Tally.of([face]) for face in Die.PROFICIENCY.faces if face != Symbol.TRIUMPH)
    height, width = rest.ways.shape
    table = np.zeros((count + 1, height + 2 * count, width + 2 * count))
    ways = rest.ways
    for triumphs in range(count, -1, -1):
        height, width = ways.shape
        table[triumphs, triumphs : triumphs + height, :width] = ways * float(math.comb(count, triumphs))
        grown = np.zeros((height + 2, width + 2))
        for face, faces in plain.items() if triumphs else ():
            grown[face.success : face.success + height, face.advantage : face.advantage + width] += (
                ways * faces
            )
        ways = grown
    return Distribution(table, (pool.fixed.count(Symbol.TRIUMPH), *rest.lowest))


@frozen
class _Steps:
    """One die's faces as steps up from its lowest value on each axis."""

    lowest: tuple[int, ...]
    reach: tuple[int, ...]
    ways: tuple[tuple[tuple[int, ...], int], ...]


@cache
def _steps(die: Die, axes: tuple[Axis, ...]) -> _Steps:
    faces = [[getattr(tally, axis) for axis in axes] for tally in (Tally.of([face]) for face in die.faces)]
    lowest = tuple(map(min, zip(*faces, strict=True)))
    steps = Counter(tuple(value - low for value, low in zip(face, lowest, strict=True)) for face in faces)
    return _Steps(lowest, tuple(map(max, zip(*steps, strict=True))), tuple(steps.items()))


def _of_dice(dice: tuple[Die, ...], axes: tuple[Axis, ...]) -> Distribution:
    kinds = [(_steps(die, axes), count) for die, count in Counter(dice).items()]
    shape = [1 + sum(steps.reach[axis] * count for steps, count in kinds) for axis in range(len(axes))]
    lowest = tuple(sum(steps.lowest[axis] * count for steps, count in kinds) for axis in range(len(axes)))
    strides = [math.prod(shape[axis + 1 :]) for axis in range(len(axes))]

    # The table is kept flat, so that each face is one shift of a contiguous run. Dice that reach
    # least far go first, which keeps the run short for as long as possible.
    ways = np.ones(1)
    for steps, count in sorted(kinds, key=lambda kind: kind[0].reach):
        shifts = [(sum(map(int.__mul__, step, strides)), faces) for step, faces in steps.ways]
        reach = max(shifts)[0]
        for _ in range(count if reach else 0):
            grown = np.zeros(len(ways) + reach)
            for shift, faces in shifts:
                grown[shift : shift + len(ways)] += ways if faces == 1 else ways * faces
            ways = grown
    table = np.zeros(math.prod(shape))
    table[: len(ways)] = ways
    table.flags.writeable = False
    return Distribution(table.reshape(shape), lowest)


# Only the small tables are worth keeping; a joint one of sixty dice takes megabytes.
_of_dice_on_one_axis = lru_cache(maxsize=2048)(_of_dice)
