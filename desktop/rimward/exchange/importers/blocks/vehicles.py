"""Taking vehicles' stat blocks out of a text, as their numbers would pass for a person's."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rimward.exchange.importers.blocks.lines import ABILITIES, LISTS, WEAPONS, Line, read_lines
from rimward.exchange.importers.blocks.tidying import depth, out_of_capitals
from rimward.rules.rulebook import Rulebook

_LABEL = re.compile(r"(?i)\b(hull type ?(/|and) ?class|ship's complement|customi[sz]ation hard points) ?:")
_STATED = re.compile(r"\b(speed|handling|hull|system)[a-z ]{0,17}:? [+-]?\d")
_ONLY_A_VEHICLES = {"speed", "handling", "hull", "ht", "ss", "system"}
_HEADINGS = {
    *_ONLY_A_VEHICLES,
    *("silhouette", "sil", "armor", "armour", "def", "defence", "defense", "trauma", "strain"),
    *("fore", "port", "starboard", "aft", "threshold", "max"),
}
_A_PERSONS_LISTS = LISTS - {WEAPONS, ABILITIES}
_ANY_SIGN = re.compile(r"(?i)handling|hull|complement|hard\s+points|\bht\b|\bss\b")
_SCORES = re.compile(r"\d\W+\d\W+\d\W+\d\W+\d\W+\d")


def without_vehicles(book: Rulebook, text: str) -> tuple[str, list[str]]:
    """The text less its vehicles, and their names. One runs from its name to that of the next block."""
    if not _ANY_SIGN.search(text):
        return text, []
    lines = read_lines(book, text)
    people = [at for at, line in enumerate(lines) if _is_a_persons(book, line)]
    kept, names = [line.text for line in lines], []
    for last, following in pairwise([-1, *people, len(lines)]):
        floor, starts = last, []
        for first, end in _vehicles(lines, last + 1, following):
            title = _name_above(lines, first, floor)
            names.append("A vehicle" if title is None else out_of_capitals(lines[title].text))
            starts.append(first if title is None else title)
            floor = end
        if starts:
            # A list of skills or gear is more of the person above.
            end = next((n for n in range(floor, following) if lines[n].label in _A_PERSONS_LISTS), following)
            if end == following < len(lines) and not lines[end].rest:
                end = _name_above(lines, end, floor) or end
            kept[starts[0] : end] = [""] * (end - starts[0])
    return "\n".join(kept) if names else text, names


def _is_a_persons(book: Rulebook, line: Line) -> bool:
    """Whether a line is a title, or has characteristics."""
    if line.tier or line.is_sure or not line.row:
        return bool(line.tier or line.is_sure)
    is_bare = bool(_SCORES.match(line.text)) and not re.search(r"[+–—-]", line.text)
    return is_bare or not book.characteristic.keys().isdisjoint(line.row.headings)


def _vehicles(lines: Sequence[Line], start: int, end: int) -> Iterator[tuple[int, int]]:
    """The first and last telling line of each vehicle: it has a label, or three headings among figures.

    A pilot's talent or gear may speak of handling and hull trauma too, but in a list or in brackets.
    """
    seen: dict[str, int] = {}
    brackets = 0
    for at, line in enumerate(lines[start:end], start):
        is_inside = brackets > 0 or line.label in LISTS
        brackets = max(brackets + depth(line.text), 0) if line.text else 0
        words = set(re.findall(r"[^\W\d_]+", text := line.text.lower()))
        found = _ONLY_A_VEHICLES.intersection(words if words <= _HEADINGS else _STATED.findall(text))
        found = set() if is_inside else found
        found |= {"label " + each[1][:4] for each in _LABEL.finditer(text)}
        if not seen.keys().isdisjoint(found & {"handling", "label hull"}):
            yield from _span(seen)
            seen = {}
        seen = dict.fromkeys(found, at) | seen
    yield from _span(seen)


def _span(seen: dict[str, int]) -> Iterator[tuple[int, int]]:
    if len(seen) > 2 or not seen.keys() <= _ONLY_A_VEHICLES:
        yield min(seen.values()), max(seen.values())


def _name_above(lines: Sequence[Line], at: int, floor: int) -> int | None:
    """The place of the name over some figures: the nearest that stands apart, or else the nearest."""
    top = next((n for n in range(at - 1, floor, -1) if lines[n].label in LISTS), floor)
    names = [
        n
        for n in range(at - 1, top, -1)
        if lines[n].could_be_a_name
        and ":" not in lines[n].text
        and not set(re.findall(r"[^\W\d_]+", lines[n].text.lower())) <= _HEADINGS
    ]
    apart = (n for n in names if n == 0 or not lines[n - 1].text)
    return next(apart, next(iter(names), None))
