"""Exact odds beside icepool and eote-dice: uv run --group benchmarks python -m tests.benchmarks odds

Every timing is the first call in a new process, after the imports, so all caches are cold. The contenders
take turns, and medians are compared. Memory is the peak that tracemalloc sees, in a run of its own.
"""

import math
import multiprocessing
import statistics
import time
import tracemalloc

import numpy as np

from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.distribution import distribution
from rimward.rules.rolling.odds import contest_odds, symbol_odds, symbol_prospects
from rimward.rules.rolling.pool import parse_pool
from rimward.rules.rolling.tally import Tally

POOL = "yyyygbbrrppppkk"
AXES = ("triumph", "despair", "success", "advantage")
ROUNDS = 5
LARGE = {
    "check, 30y30r": ["30y30r"],
    "check, 60 dice of all kinds": ["12y10g8b12r10p8k"],
    "six-way contest, 7 to 12 dice": [f"{n}y2gb3p" for n in range(1, 7)],
    "twelve-way contest, 60 mixed dice each": [f"{20 + n}y{12 - n}g4b10r10p4k" for n in range(12)],
    "twelve-way contest, 49 to 60 y of 60": [f"{60 - n}y{n}g" for n in range(12)],
}


def timed(work):
    start = time.perf_counter()
    result = work()
    return 1000 * (time.perf_counter() - start), result


def with_rimward():
    took, joint = timed(lambda: distribution(parse_pool(POOL), *AXES))
    cells = zip((np.argwhere(joint.ways) + joint.lowest).tolist(), joint.ways[joint.ways > 0], strict=True)
    return took, {tuple(result): ways for result, ways in cells}


def with_icepool():
    import icepool

    def die(letter):
        tallies = (Tally.of([face]) for face in Die(letter).faces)
        return icepool.Die([icepool.Vector(getattr(tally, axis) for axis in AXES) for tally in tallies])

    dice = {letter: die(letter) for letter in dict.fromkeys(POOL)}
    took, joint = timed(lambda: _icepool_sum(dice))
    return took, {tuple(result): ways for result, ways in joint.items()}


def _icepool_sum(dice):
    first, *others = (POOL.count(letter) @ die for letter, die in dice.items())
    return sum(others, first)


def with_eote_dice():
    # The package installs its modules at the top level.
    from dice import DicePool

    took, pool = timed(lambda: DicePool.from_string(POOL))
    # It has no public way to list its results.
    table = pool.distribution._distribution
    return took, {(x, d, s, a): ways for (x, s, a, d), ways in table.items()}


def odds_of(words):
    pools = [parse_pool(word) for word in words]
    return contest_odds([symbol_prospects(pool) for pool in pools]) if pools[1:] else symbol_odds(*pools)


def time_of(words):
    return timed(lambda: odds_of(words))[0]


def peak_of(words):
    tracemalloc.start()
    odds_of(words)
    return tracemalloc.get_traced_memory()[1] / 1e6


def cold(function, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as process:
        return process.apply(function, arguments)


def agree(ours, theirs):
    our_total, their_total = sum(ours.values()), sum(theirs.values())
    return ours.keys() == theirs.keys() and all(
        math.isclose(ours[result] / our_total, theirs[result] / their_total) for result in ours
    )


def main():
    rivals = {"icepool": (with_icepool, 500), "eote-dice": (with_eote_dice, 25)}
    contenders = [with_rimward, *(function for function, _ in rivals.values())]
    ours, *others = zip(*([cold(each) for each in contenders] for _ in range(ROUNDS)), strict=True)
    our_time, table = statistics.median(took for took, _ in ours), ours[0][1]
    print(f"Joint distribution of {POOL}, {len(table):,} results, median of {ROUNDS} cold runs")
    print(f"  Rimward    {our_time:8.2f} ms")
    for (name, (_, goal)), runs in zip(rivals.items(), others, strict=True):
        assert agree(table, runs[0][1]), f"{name} gives another distribution"
        took = statistics.median(took for took, _ in runs)
        print(
            f"  {name:10} {took:8.2f} ms, {took / our_time:,.0f} times as long (goal {goal}); results agree"
        )
    print("Large pools, cold")
    for name, words in LARGE.items():
        print(f"  {name:40} {cold(time_of, words):7.1f} ms, peak {cold(peak_of, words):5.1f} MB")


if __name__ == "__main__":
    main()
