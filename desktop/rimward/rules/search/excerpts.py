"""The few words of a text that show why it was found."""

import re
from collections.abc import Sequence
from itertools import groupby

from rimward.frozen import frozen
from rimward.rules.search.terms import Term, bare
from rimward.rules.text import shortened

_GAP = "…"
_FIRST_LINES = 7
_LONGEST_WORD = 40
# Each is replaced by its group. The lengths are bounded, so that no line takes long.
_MARKS = tuple(
    map(
        re.compile,
        (
            r"^()[\s|:=*_`~-]+$",
            r"^()(?:\s*(?:>|#{1,6}\s|[-+*]\s|\d{1,3}[.)]\s|\[[ xX]\]\s|\[![\w-]{1,20}\]))+",
            r"!?\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{1,200})\]\]",
            r"!?\[([^\[\]]{0,200})\]\([^()]{0,500}\)",
            r"(?<!\w)@(\w)",
            r"(?<![\w\\])(?:[*_`]|~~|==){1,4}([^\s*_`])",
            r"([^\s*_`\\])(?:[*_`]|~~|==){1,4}(?!\w)",
            r"(\s?)\|",
            r"\\([^\w\s])",
        ),
    )
)


@frozen
class Piece:
    text: str
    is_match: bool = False


def without_marks(line: str) -> str:
    """A line of Markdown as it reads: `## Ask **@Neevo**` is `Ask Neevo`."""
    for mark in _MARKS:
        line = mark.sub(r"\1", line)
    return line


def excerpt(text: str, terms: Sequence[Term], room: int) -> list[Piece]:
    """About `room` characters of the text around the terms, or its start if it has none of them."""
    lines = text.splitlines()
    best = _best_lines(bare(text).splitlines(), terms)
    chosen = [lines[at] for at in best] or [each for each in lines if each.strip()][:_FIRST_LINES]
    words: list[str] = []
    for line in filter(None, (without_marks(each).split() for each in chosen)):
        words += ["·", *line] if words and words[-1][-1] not in ".!?:" else line
    places = _places(words, terms)
    matches = {at for each in places for at in each}
    shown: list[tuple[str, bool]] = []
    last = -1
    for at in _widened(words, _closest(places) or {0}, room) if words else ():
        shown += [(_GAP, False)] * (at > last + 1)
        shown.append((shortened(words[at], _LONGEST_WORD), at in matches))
        last = at
    shown += [(_GAP, False)] * (last < len(words) - 1)
    runs = groupby(shown, key=lambda each: each[1])
    return [Piece(" ".join(word for word, _ in run), is_match) for is_match, run in runs]


def _best_lines(lines: Sequence[str], terms: Sequence[Term]) -> list[int]:
    """The fewest lines that have all the terms that any has."""
    has: dict[int, set[int]] = {}
    for at, line in enumerate(lines):
        if found := {n for n, term in enumerate(terms) if term.pattern.search(line)}:
            if len(found) == len(terms):
                return [at]
            has[at] = found
    best = []
    while has:
        best.append(at := max(has, key=lambda each: len(has[each])))
        has = {other: left for other, found in has.items() if (left := found - has[at])}
    return sorted(best)


def _places(words: Sequence[str], terms: Sequence[Term]) -> list[list[int]]:
    """For each term that is there, the words that have it."""
    lines, places = bare("\n".join(words)), []
    for term in terms:
        found, at, start = list[int](), 0, 0
        for match in term.pattern.finditer(lines):
            at, start = at + lines.count("\n", start, match.start()), match.start()
            found += range(at, at + match[0].count("\n") + 1)
        places.append(found)
    return list(filter(None, places))


def _closest(places: Sequence[Sequence[int]]) -> set[int]:
    """One word for each term, near the first of the rarest."""
    middle = min(places, key=len)[0] if places else 0
    return {min(each, key=lambda at: abs(at - middle)) for each in places}


def _widened(words: Sequence[str], kept: set[int], room: int) -> list[int]:
    """Adds neighbours to the words that are kept, for as long as they fit."""

    def length(at: int) -> int:
        return min(len(words[at]), _LONGEST_WORD) + 1

    room -= sum(map(length, kept))
    before = 0
    while before < len(kept):
        before = len(kept)
        for step in (1, -1):
            for at in sorted({each + step for each in kept} - kept):
                if 0 <= at < len(words) and length(at) <= room:
                    kept, room = kept | {at}, room - length(at)
    return sorted(kept)
