"""Finds names by their words, the beginnings of those, or small typos."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum, IntEnum, auto
from itertools import groupby, islice, takewhile

from rimward.frozen import frozen
from rimward.rules.text import folded

_SHORTEST_TYPO = 4
_TWO_TYPOS_FROM = 8
# A name that repeats its words could be matched in countless ways.
_WAYS_PER_NAME = 6


class Role(Enum):
    CHARACTER = auto()
    HELPER = auto()
    SKILL = auto()
    CHARACTERISTIC = auto()
    DIFFICULTY = auto()
    CHANGE = auto()
    DESTINY = auto()
    EVERYONE = auto()
    VERSUS = auto()
    DICE = auto()
    NUMBER = auto()
    BONUS = auto()
    ACTION = auto()
    ATTACK = auto()
    TARGET = auto()
    WITH = auto()
    WEAPON = auto()
    RANGE = auto()
    # A way of attacking, by its field of `Attack`.
    MANNER = auto()
    # A word such as `strain` or `heal`.
    HEALTH = auto()
    CONDITION = auto()


@frozen
class Term:
    """One thing that words can mean. `note` tells it from others in a list of choices."""

    role: Role
    key: str
    name: str
    note: str = ""
    count: int = 1


class Fit(IntEnum):
    EXACT = 0
    BEGINNING = 1
    TYPO = 2
    NONE = 3


@frozen
class Match:
    """The terms that fit `length` typed words equally well. `whole` if those spell them out in full."""

    terms: tuple[Term, ...] = ()
    length: int = 1
    fit: Fit = Fit.NONE
    whole: bool = False


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(text))


class Lexicon:
    def __init__(self, terms: Iterable[Term]) -> None:
        self._terms = tuple(terms)
        self._words = [words_of(term.name) for term in self._terms]
        # For each spelling: the terms that have it, and a bit for each of their words that it stands for.
        self._index: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for term, words in enumerate(self._words):
            for at, word in enumerate(words):
                self._index[word].append((term, 1 << at))
        self._plain = sorted(self._index)
        for term, words in enumerate(self._words):
            for at in range(len(words) - 1):
                for end in {at + 2, len(words)}:
                    self._index["".join(words[at:end])].append((term, (1 << end) - (1 << at)))
        self._spellings = sorted(self._index)

    def match(self, words: Sequence[str], exact_only: Sequence[bool]) -> Match:
        """Takes as many of the words as fit one name. A later word joins only at its own best fit."""
        found = self._fitting(words[0], exact_only=words[0].isdigit())
        paths = [(term, used, fit) for term, spots in found.items() for used, fit in spots]
        length = 1
        for word, exact in zip(words[1:], exact_only[1:], strict=True):
            if not paths:
                break
            alone = self._fitting(word, exact_only=exact)
            best = min((fit for spots in alone.values() for _, fit in spots), default=Fit.NONE)
            longer = {
                (term, used | more, max(fit, best))
                for term, used, fit in paths
                for more, next_fit in alone.get(term, ())
                if next_fit is best and not used & more
            }
            if not longer:
                break
            by_term = groupby(sorted(longer), key=lambda path: path[0])
            paths = [path for _, ways in by_term for path in islice(ways, _WAYS_PER_NAME)]
            length += 1
        return self._best(paths, length) if paths else Match()

    def _best(self, paths: list[tuple[int, int, Fit]], length: int) -> Match:
        fit = min(fit for _, _, fit in paths)
        best = [(term, used) for term, used, each in paths if each is fit]
        terms = {term for term, _ in best}
        whole = {term for term, used in best if used + 1 == 1 << len(self._words[term])}
        if fit is Fit.EXACT and whole:
            terms = whole
        else:
            # `diff` is Difficult and `up` is Upgrade: their longer namesakes take a further word.
            stock = (Role.DIFFICULTY, Role.CHANGE, Role.DESTINY)
            for short in [term for term in whole if self._terms[term].role in stock]:
                role, words = self._terms[short].role, set(self._words[short])
                terms -= {t for t in terms if self._terms[t].role is role and words < set(self._words[t])}
        return Match(tuple(self._terms[t] for t in sorted(terms)), length, fit, bool(whole) and not fit)

    def _fitting(self, word: str, *, exact_only: bool) -> dict[int, list[tuple[int, Fit]]]:
        if not word:
            return {}
        later = islice(self._spellings, bisect_left(self._spellings, word), None)
        begun = takewhile(lambda each: each == word if exact_only else each.startswith(word), later)
        spellings = {each: Fit.EXACT if each == word else Fit.BEGINNING for each in begun}
        if not spellings and not exact_only and len(word) >= _SHORTEST_TYPO and word.isalpha():
            spellings = dict.fromkeys(self._typos(word), Fit.TYPO)
        found: dict[int, list[tuple[int, Fit]]] = defaultdict(list)
        for spelling, fit in spellings.items():
            for term, used in self._index[spelling]:
                found[term].append((used, fit))
        return found

    def _typos(self, word: str) -> list[str]:
        # Imported here, so that start-up does not pay for it.
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        allowed = 2 if len(word) >= _TWO_TYPOS_FROM else 1
        near = process.extract(word, self._plain, scorer=OSA.distance, score_cutoff=allowed, limit=None)
        return [spelling for spelling, distance, _ in near if distance == near[0][1]]
