"""The dice as they are printed, and results counted the slow way, sharing no code with the rules."""

from collections import Counter
from fractions import Fraction
from itertools import product

FACES = {
    "b": ["", "", "s", "sa", "aa", "a"],
    "k": ["", "", "f", "f", "t", "t"],
    "g": ["", "s", "s", "ss", "a", "a", "sa", "aa"],
    "p": ["", "f", "ff", "t", "t", "t", "tt", "ft"],
    "y": ["", "s", "s", "ss", "ss", "a", "sa", "sa", "sa", "aa", "aa", "x"],
    "r": ["", "f", "f", "ff", "ff", "t", "t", "ft", "ft", "tt", "tt", "d"],
    "w": ["n", "n", "n", "n", "n", "n", "nn", "l", "l", "ll", "ll", "ll"],
}


def read(symbols):
    """Net success, net advantage, Triumphs, Despairs."""
    s, f, a, t, x, d = map(symbols.count, "sfatxd")
    return s + x - f - d, a - t, x, d


def every_result(dice, fixed=""):
    results = Counter(read("".join(faces) + fixed) for faces in product(*(FACES[die] for die in dice)))
    return {result: Fraction(ways, results.total()) for result, ways in results.items()}


def winner(results):
    """Who wins and by which step, or None twice."""
    left = [who for who, result in enumerate(results) if result[0] >= 1]
    steps = {"success": lambda r: r[0], "triumph": lambda r: r[2], "advantage": lambda r: max(r[1], 0)}
    for name, measure in steps.items():
        best = max((measure(results[who]) for who in left), default=None)
        left = [who for who in left if measure(results[who]) == best]
        if len(left) == 1:
            return left[0], name
    return None, None
