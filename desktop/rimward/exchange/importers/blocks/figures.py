"""A stat block's numbers and their headings, in whichever order a PDF gives them up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from rimward.exchange.importers.labels import STATS
from rimward.exchange.importers.loose import bare
from rimward.exchange.importers.skill_names import names_in
from rimward.frozen import frozen
from rimward.rules.characters.stats import DEFENCES, Stat, block_stats
from rimward.rules.rulebook import Rulebook

LEVEL, GROUP_SIZE, ADVERSARY, SILHOUETTE = "level", "group size", "adversary", Stat.SILHOUETTE
_DEFENCE = "defence"
_HEADINGS: dict[str, str] = {
    **STATS,
    **dict.fromkeys(("def", "defence", "defense", "mr", "defences", "defenses"), _DEFENCE),
    **dict.fromkeys(("w", "hitpoints"), Stat.WOUND_THRESHOLD),
    **dict.fromkeys(("melee", "m"), Stat.MELEE_DEFENCE),
    **dict.fromkeys(("ranged", "r"), Stat.RANGED_DEFENCE),
    **dict.fromkeys(("level", "lvl", "lv"), LEVEL),
    "s": Stat.STRAIN_THRESHOLD,
    "groupsize": GROUP_SIZE,
    "adversary": ADVERSARY,
    "silhouette": SILHOUETTE,
}
# What is left of a heading that runs over two lines, what stands over several, and a bar read as a letter.
_FILLERS = {
    "value",
    "threshold",
    "thresh",
    "rating",
    "characteristics",
    "attributes",
    "derived",
    "stats",
    "l",
}
_TOKEN = re.compile(r"(?P<number>(?:(?<!\w)[+–-])?\d{1,6}(?!\d)|(?<!\S)[–—-](?=$|[ |]))|[^\W\d_]+|\d+")
_DASH_AFTER_HEADING = re.compile(r"(?<=[^\W\d]) [–—-] (?=[+-]?\d)")
_INITIALS = re.compile(r"(?i)\bB(\W*\d?\W*)A(\W*\d?\W*)I(\W*\d?\W*)C(\W*\d?\W*)W(\W*\d?\W*)P(?![a-z])")
_LONGEST = 400


@frozen
class Row:
    """A line that has nothing but headings and numbers. A heading is a characteristic's key or a total."""

    text: str
    headings: tuple[str, ...]
    numbers: tuple[str, ...]


@dataclass
class Figures:
    """The numbers by their headings, and what is to be said of those that found none."""

    values: dict[str, str] = field(default_factory=dict)
    unclear: list[str] = field(default_factory=list)

    def put(self, headings: Sequence[str], numbers: Sequence[str]) -> None:
        for heading, number in zip(headings, numbers, strict=False):
            for each in DEFENCES if heading == _DEFENCE else [heading]:
                if self.values.setdefault(each, number) != number:
                    self.unclear.append(f"A second {each.replace('_', ' ')}: {number}")


def read_row(book: Rulebook, line: str) -> Row | None:
    """The line as headings and numbers, or None if it has any other word."""
    if len(line) > _LONGEST:
        return None
    text = _DASH_AFTER_HEADING.sub(" ", line)
    if book.game.has_symbols:
        text = _INITIALS.sub(r"BR \1 AG \2 INT \3 CUN \4 WIL \5 PR ", text)
    tokens, names = list(_TOKEN.finditer(text)), names_in(book)
    headings, numbers, at = [], [], 0
    while at < len(tokens):
        size = 1
        if number := tokens[at]["number"]:
            numbers.append(number.replace("–", "-"))
        else:
            for size in (3, 2, 1):
                words = tokens[at : at + size]
                plain = bare("".join(each[0] for each in words))
                is_whole = len(words) == size and not any(each["number"] for each in words)
                if is_whole and (heading := names.characteristic(plain) or _HEADINGS.get(plain)):
                    headings.append(heading)
                    break
            else:
                if plain not in _FILLERS and not (plain == "i" and numbers):
                    return None
        at += size
    if numbers and not headings and len(numbers[0]) == len(book.characteristics) and numbers[0].isdigit():
        numbers[:1] = numbers[0]
    return Row(line, tuple(headings), tuple(numbers)) if tokens else None


def read_figures(book: Rulebook, rows: Sequence[Row], *, has_strain: bool | None) -> Figures:
    """Pairs numbers and headings by their order, so either may come first, on one line or on many.

    Numbers without headings are taken in the books' order. `has_strain` is None if no tier says.
    """
    figures, keys = Figures(), list(book.characteristic)
    apart = []
    for row in rows:
        slots = _slots(row.headings, len(row.numbers))
        if row.numbers and len(slots) == len(row.numbers):
            figures.put(slots, row.numbers)
        else:
            apart.append(row)
    headings = [each for row in apart for each in row.headings]
    if any(len(row.numbers) > 1 for row in apart) or figures.values:
        apart = _without_page_numbers(apart, figures, has_headings=bool(headings))
    numbers = [each for row in apart for each in row.numbers]
    given = {*headings, *figures.values}
    scores = [each for each in dict.fromkeys(headings) if each in keys]
    scores = keys if given.isdisjoint(keys) and len(numbers) >= len(keys) else scores
    is_first = not given.intersection(keys) or headings[:1] == scores[:1]
    start = _start_of_scores(apart, len(scores), is_first=is_first)
    is_doubtful = start is None
    if scores:
        at = start if start is not None else 0 if is_first else max(len(numbers) - len(scores), 0)
        is_doubtful = is_doubtful or len(numbers) < len(scores)
        figures.put(scores, numbers[at : at + len(scores)])
        del numbers[at : at + len(scores)]
        headings = [each for each in headings if each not in keys]
    if given.isdisjoint((Stat.WOUND_THRESHOLD, Stat.SOAK)):
        headings += _usual_order(book, len(numbers) - len(_slots(headings, 0)), has_strain)
    slots = _slots(headings, len(numbers))
    if len(slots) > len(numbers) and not has_strain:
        slots = _slots([each for each in headings if each != Stat.STRAIN_THRESHOLD], len(numbers))
    if _DEFENCE in slots and len(slots) == len(numbers) and len(numbers[at := slots.index(_DEFENCE)]) == 2:
        # No defence is as high as 10, so the bar between the two was lost.
        slots[at : at + 1], numbers[at : at + 1] = DEFENCES, numbers[at]
    figures.put(slots, numbers)
    if is_doubtful or len(slots) != len(numbers):
        lines = " / ".join(row.text for row in apart)
        figures.unclear.append(f"The numbers do not match their headings, so check them: {lines}")
    return figures


def _slots(headings: Sequence[str], numbers: int) -> list[str]:
    """A heading for each number. Defence takes two if there are enough, and `M/R Defense` is one heading."""
    sides = list(dict.fromkeys(each for each in headings if each in DEFENCES))
    slots = list(dict.fromkeys(each for each in headings if each != _DEFENCE or not sides))
    if _DEFENCE in slots and numbers > len(slots):
        at = slots.index(_DEFENCE)
        slots[at : at + 1] = DEFENCES
    return slots


def _without_page_numbers(rows: list[Row], figures: Figures, *, has_headings: bool) -> list[Row]:
    """Leaves out a number that stands alone before all the others, or that is too high for any of them."""
    kept: list[Row] = []
    for at, row in enumerate(rows):
        if len(row.numbers) == 1 and not row.headings and row.text.isdigit():
            leads = at == 0 and any(len(each.numbers) > 2 for each in rows[1:3])
            if leads or (int(row.text) > 99 and (has_headings or len(rows) > 2)):
                figures.unclear.append(f"Passed over: {row.text}")
                continue
        kept.append(row)
    return kept


def _start_of_scores(rows: Sequence[Row], count: int, *, is_first: bool) -> int | None:
    """Where among the numbers the characteristics begin: at a line of just as many, or else at one end.

    None if they would then share one of several lines with the totals, as when one of them is missing.
    """
    sizes = [len(row.numbers) for row in rows if row.numbers]
    starts = [0, *accumulate(sizes)]
    if exact := [at for at, size in zip(starts, sizes, strict=False) if size == count]:
        return exact[0 if is_first else -1]
    at, edge = (0, count) if is_first else (starts[-1] - count,) * 2
    return at if at >= 0 and (edge in starts or max(sizes, default=0) > count) else None


def _usual_order(book: Rulebook, count: int, has_strain: bool | None) -> list[str]:
    if not book.game.has_combat_rules:
        return list(block_stats(book)[: max(count, 0)])
    strain = [Stat.STRAIN_THRESHOLD] if count >= 5 or (has_strain is not False and count == 3) else []
    strain = strain or ([Stat.STRAIN_THRESHOLD] if has_strain and count == 4 else [])
    return [Stat.SOAK, Stat.WOUND_THRESHOLD, *strain, _DEFENCE][: max(count, 0)]
