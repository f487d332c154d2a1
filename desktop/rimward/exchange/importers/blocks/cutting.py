"""Cutting a text into stat blocks, and each of those into its parts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rimward.exchange.importers.blocks.figures import ADVERSARY, SILHOUETTE, Row
from rimward.exchange.importers.blocks.lines import ABILITIES, LISTS, POWERS, TALENTS, Line, read_lines
from rimward.exchange.importers.blocks.tidying import BULLET, LOST_SYMBOL, depth
from rimward.rules.characters.stats import DEFENCES, Stat
from rimward.rules.rulebook import Rulebook

_PAGE = re.compile(
    r"(?i)(page|p\.) ?\d{1,4}( (of|/) \d{1,4})?|[–—-] ?\d{1,4} ?[–—-]|chapter [\dIVXL]+\b.{0,60}|©.*"
)
_RUNNING_HEAD = re.compile(r"(\d{1,4} (\| )?)?[A-Z][A-Z':&| -]{5,60}( \d{2,4})?")
_SENTENCE_END = re.compile(r"[.!?][\"')]?$")
# These are as likely to be the wrapped end of a list of skills or talents.
_ALSO_IN_LISTS = (*DEFENCES, ADVERSARY, SILHOUETTE, Stat.FORCE_RATING)


@dataclass
class Section:
    """What follows a label, line by line."""

    label: str
    lines: list[str]
    # The brackets that are open at its end.
    open: int = 0

    def add(self, text: str) -> None:
        self.lines.append(text)
        self.open = max(self.open + depth(text), 0)

    @property
    def is_unfinished(self) -> bool:
        return self.open > 0 or not self.lines[-1] or self.lines[-1][-1] in ",;-:"

    @property
    def has_ended(self) -> bool:
        return not self.open and self.lines[-1].endswith(".")


@dataclass
class Block:
    """One stat block. `strays` are the lines that belong to no part of it."""

    name: str = ""
    tier: str = ""
    description: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)
    lost_symbols: bool = False

    @property
    def has_figures(self) -> bool:
        """Whether there is enough to tell it from any other text."""
        numbers = sum(len(row.numbers) for row in self.rows)
        has_lists = any(each.label in LISTS for each in self.sections)
        is_headed = any(row.headings for row in self.rows)
        if self.tier:
            return has_lists or numbers >= (1 if is_headed else 3)
        is_bare = bool(self.name) and numbers > 6 and len(self.rows[0].numbers) >= 6 and len(self.rows) <= 3
        return is_bare or (numbers >= 3 and (is_headed or has_lists))


def blocks_in(book: Rulebook, text: str) -> list[Block]:
    """The text's stat blocks. Whatever lies between them is among the strays of the nearest."""
    lines = _with_titles(book, read_lines(book, text))
    starts = [0, *(at for at, line in enumerate(lines) if line.is_sure), len(lines)]
    blocks: list[Block] = []
    before: list[str] = []
    for start, end in pairwise(dict.fromkeys(starts)):
        block = _block(lines[start:end])
        if block.has_figures:
            block.strays[:0], before = [*before, ""], []
            blocks.append(block)
        else:
            (blocks[-1].strays if blocks else before).extend(["", *(line.text for line in lines[start:end])])
    return blocks


def _with_titles(book: Rulebook, lines: list[Line]) -> list[Line]:
    """The lines with each block's title made sure, and all that only looked like a title made plain."""
    first_key = book.characteristics[0].key
    title: int | None = None
    seen: set[str] = set()
    for at, line in enumerate(lines):
        if line.tier and not line.rest:
            if (
                title is not None
                and not lines[title].tier
                and not any(x.label in LISTS for x in lines[title:at])
            ):
                lines[title], lines[at] = replace(lines[title], tier=line.tier), Line("")
                continue
            above = next((n for n in range(at - 1, max(at - 3, -1), -1) if lines[n].text), None)
            if above is not None and lines[above].could_be_a_name and _figures_follow(lines, at):
                lines[above] = Line(lines[above].text, line.tier, rest=lines[above].text, is_sure=True)
                lines[at], title, seen = Line(""), above, set()
                continue
        if line.is_sure or (line.tier and (at == 0 or _figures_follow(lines, at))):
            lines[at], title, seen = replace(line, is_sure=True), at, set()
        elif line.tier:
            lines[at] = Line(line.text)
        elif line.row and (mark := _opening(line.row, first_key, len(book.characteristics), lines, at)):
            if title is None or mark in seen:
                title, seen = _name_above(lines, at, -1 if title is None else title), set()
            seen.add(mark)
    first = next((n for n, line in enumerate(lines) if line.text), None)
    if title is None and first is not None and lines[first].could_be_a_name:
        lines[first] = Line(lines[first].text, rest=lines[first].text, is_sure=True)
    return lines


def _opening(row: Row, first_key: str, count: int, lines: Sequence[Line], at: int) -> str:
    """Names what a block has only once, if the row is such: its first heading, or a line of bare scores."""
    if first_key in row.headings and (row.numbers or len(row.headings) > 1 or not row.text.endswith(".")):
        near = (line.row for line in lines[max(at - 2, 0) : at + 3])
        return "heading" if sum(len(each.headings) for each in near if each) > 1 else ""
    return "scores" if not row.headings and len(row.numbers) >= count else ""


def _figures_follow(lines: Sequence[Line], at: int) -> bool:
    for line in lines[at + 1 : at + 80]:
        if line.row and (len(line.row.numbers) > 1 or line.row.headings):
            return True
        if line.label in LISTS or line.is_sure:
            break
    return False


def _name_above(lines: list[Line], at: int, last_title: int) -> int:
    """Makes a title of the name above figures that have none, and gives its place."""
    first = at
    while first - 1 > last_title and (lines[first - 1].row or not lines[first - 1].text):
        first -= 1
    top = first
    while top - 1 > last_title and lines[top - 1].label not in LISTS and first - top < 80:
        top -= 1
    names = [n for n in range(top, first) if lines[n].could_be_a_name and not _PAGE.fullmatch(lines[n].text)]
    apart = (n for n in names if n == 0 or not lines[n - 1].text)
    after_a_sentence = (n for n in names if _SENTENCE_END.search(lines[n - 1].text))
    found = next(apart, next(after_a_sentence, names[-1] if names else None))
    if found is None:
        lines[first] = replace(lines[first], is_sure=True)
        return first
    lines[found] = Line(lines[found].text, rest=lines[found].text, is_sure=True)
    return found


def _block(lines: Sequence[Line]) -> Block:
    block = Block(lost_symbols=any(LOST_SYMBOL in line.text for line in lines if not line.tier))
    if lines[0].is_sure and not lines[0].row:
        block.name, block.tier, lines = lines[0].rest, lines[0].tier, lines[1:]
    in_capitals = all(line.rest.isupper() for line in lines if line.label in LISTS and line.rest)
    section: Section | None = None
    for line, after_a_gap in _spaced(lines):
        if line.label and not (section and section.open and line.label not in LISTS):
            block.sections.append(section := Section(line.label, []))
            section.add(line.rest)
        elif _is_furniture(line, section, in_capitals=in_capitals):
            block.strays += [line.text, ""]
        elif section and _goes_on(section, line, after_a_gap=after_a_gap):
            section.add(line.text)
        elif line.row and not (line.text.endswith(".") and not line.row.headings and block.description):
            block.rows.append(line.row)
            section = None
        else:
            has_lists = any(each.label in LISTS for each in block.sections)
            is_late = has_lists or (block.rows and _RUNNING_HEAD.fullmatch(line.text) and not in_capitals)
            is_late = is_late or (block.rows and any(map(str.isdigit, line.text)) and len(line.text) < 60)
            (block.strays if is_late else block.description).extend([""] * after_a_gap + [line.text])
            section = None
    return block


def _spaced(lines: Sequence[Line]) -> Iterator[tuple[Line, bool]]:
    """The lines that are not empty, each with whether an empty one is before it."""
    return ((line, at > 0 and not lines[at - 1].text) for at, line in enumerate(lines) if line.text)


def _is_furniture(line: Line, section: Section | None, *, in_capitals: bool) -> bool:
    """Whether a line is a page's number or running head."""
    if _PAGE.fullmatch(line.text):
        return True
    if not section or not section.lines[-1]:
        return False
    if line.text.isdigit():
        return len(line.text) > 1 or (not section.lines[-1][-1].isalpha() and section.lines[-1][-1] != ")")
    return not (in_capitals or line.row) and bool(_RUNNING_HEAD.fullmatch(line.text))


def _goes_on(section: Section, line: Line, *, after_a_gap: bool) -> bool:
    """Whether a line is more of the section before it."""
    row = line.row
    if row and section.label not in LISTS:
        return False
    if section.is_unfinished or line.text[0] in "([" or (line.text.startswith(BULLET) and not row):
        return True
    if row:
        is_an_entry = len(row.numbers) <= 2 and all(each in _ALSO_IN_LISTS for each in row.headings)
        return not (after_a_gap or section.has_ended) and (is_an_entry or not row.numbers)
    if section.label not in LISTS:
        return not after_a_gap
    if after_a_gap and not section.has_ended:
        # A column or a page may end in the middle of a list.
        return not line.text[0].isupper() or bool(re.search(r"\d[,.]| \(", line.text))
    if section.has_ended:
        return not after_a_gap and (section.label in (TALENTS, ABILITIES, POWERS) or "(" in line.text)
    return True
