"""Grids of cells: reading one from CSV, cutting it between tables, and finding where their labels lie."""

import csv
import io
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from rimward.errors import Refusal
from rimward.exchange.importers import labels
from rimward.exchange.importers.limits import MAX_LABEL, within_cell_count
from rimward.exchange.importers.loose import bare, whole
from rimward.exchange.importers.tables.headings import tier_of, under_headings
from rimward.exchange.own_csv import MARK
from rimward.rules.rulebook import Rulebook

Grid = list[list[str]]
_SEPARATORS = ",;\t|"
# How far into a table its Name label is looked for.
_CORNER = 100
# What stands in the corner of a table whose names have no label.
_CORNERS = ("", "stat", "stats", "attribute", "field", "adversary", "who")
# Unlike PC or Character, these are never a cell's value.
_ONLY_LABELS = ("name", "charactername", "npcname", "pcname", "adversaryname")


class Lie(NamedTuple):
    """Where a table's labels are: in the row, or the column, `at`. `known` of them are understood."""

    named: bool
    known: int
    in_column: bool
    at: int

    @property
    def merit(self) -> tuple[int, ...]:
        return self.named, self.known, -self.in_column, -self.at


def plain(cell: str) -> str:
    """A cell's spelling, if it is short enough to be a label."""
    return bare(cell) if len(cell) <= MAX_LABEL else "long text"


def is_name_label(cell: str) -> bool:
    return plain(cell) in _ONLY_LABELS


def is_corner(cell: str) -> bool:
    return plain(cell) in _CORNERS or bool(tier_of(cell))


def is_number(cell: str) -> bool:
    return len(cell) <= MAX_LABEL and whole(cell) is not None


def filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell.strip()]


def transposed(grid: Grid) -> Grid:
    return [list(column) for column in zip_longest(*grid, fillvalue="")]


def known_labels(book: Rulebook, line: list[str]) -> int:
    """How many different labels a line has. PC and NPC are values too, so all labels for names are one."""
    known = {bare(cell) for cell in line if len(cell) <= MAX_LABEL and labels.is_label(book, cell)}
    return len({"name" if each in labels.NAME else each for each in known})


def lie_of(book: Rulebook, rows: Grid) -> Lie | None:
    """The likeliest place of the first table's labels, in a grid without empty rows."""
    corner = [row[:_CORNER] for row in rows[:_CORNER]]
    ways, plain_ways = [], []
    for in_column, grid in ((False, corner), (True, transposed(corner))):
        for at, line in enumerate(grid):
            named = any(plain(cell) in labels.NAME for cell in line) and not _holds_types(line)
            if named or (at == 0 if in_column else is_corner(line[0])):
                known = known_labels(book, line if in_column or not named else _with_headings(book, grid, at))
                if known >= (2 if named else 3):
                    ways.append(way := Lie(named, known, in_column, at))
                    if 2 * known > len(filled(line)) and not any(map(is_number, line)):
                        plain_ways.append(way)
    if not (best := max(ways, key=lambda each: each.merit, default=None)):
        return None
    # A later table may have more labels than the first.
    alike = [each for each in plain_ways if (each.named, each.in_column) == (best.named, best.in_column)]
    return min([best, *alike], key=lambda each: each.at)


def _holds_types(line: list[str]) -> bool:
    """Whether a line is the Type label and its values, among which PC is no label."""
    first, *rest = map(plain, filled(line))
    return first in labels.KIND and all(each in labels.TIERS for each in rest)


def _with_headings(book: Rulebook, grid: Grid, at: int) -> list[str]:
    """A row of labels, as a second row of them below it, or headings above it, complete it."""
    line = grid[at]
    if at + 1 < len(grid) and is_second_header(line, grid[at + 1]):
        return under_headings(book, *transposed(transposed(grid[at : at + 2])))
    over = (grid[at - 1] if at else []) + [""] * len(line)
    return under_headings(book, [own * bool(label) for own, label in zip(over, line, strict=False)], line)


def is_second_header(header: list[str], row: list[str]) -> bool:
    """Whether a row goes on with the labels: it has no name and no number, and fills a gap among them."""
    pairs = list(zip_longest(header, row, fillvalue=""))
    return (
        not any(cell.strip() for label, cell in pairs if plain(label) in labels.NAME)
        and not any(map(is_number, row))
        and any(cell.strip() and not label.strip() for label, cell in pairs)
    )


def csv_grid(book: Rulebook, text: str) -> Grid:
    """The cells of a CSV file, by the separator that gives the best labels."""
    within_cell_count(max(map(text.count, _SEPARATORS)) + text.count("\n"))
    lies = {each: lie_of(book, _corner(text, each)) for each in _SEPARATORS}
    merits = [(lie.merit, separator) for separator, lie in lies.items() if lie]
    separator = max(merits)[1] if merits else max(_SEPARATORS, key=text.count)
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=bool(merits), skipinitialspace=True)
    try:
        return list(reader)
    except csv.Error as error:
        raise Refusal(f"Its CSV is broken at line {reader.line_num}: {error}.") from error


def _corner(text: str, separator: str) -> Grid:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        return list(islice(filter(filled, reader), _CORNER))
    except csv.Error:
        return []


def blocks(book: Rulebook, rows: Grid) -> list[Grid]:
    """Cuts a grid above each further row with a Name label, as each table may lie its own way."""
    starts = [at for at, row in enumerate(rows) if _starts_a_table(row)]
    if not starts:
        return [rows]
    first, cuts = starts[0], [0]
    above = [row for row in rows[:first] if len(filled(row)) > 1]
    # Several rows with figures are no title, but a table whose names have another label, or of other things.
    if len(above) > 1 and any(is_number(cell) for row in above for cell in row):
        starts = [0, *starts] if known_labels(book, rows[first]) > 1 else starts
    for before, at in pairwise(starts):
        top = at
        while top - 1 > before and _stands_above(
            book, rows[top - 1], rows[first], rows[:first] * (at > first)
        ):
            top -= 1
        if not _is_of_gear(book, rows[top:at], rows[at]):
            cuts.append(top)
    return [rows[start:end] for start, end in pairwise([*cuts, len(rows)])]


def _starts_a_table(row: list[str]) -> bool:
    """Whether a row has a Name label, and is not amid the figures of a table beside that one."""
    # An exported character may be called anything.
    if any(cell.startswith(MARK) for cell in row):
        return False
    return any(map(is_name_label, row)) and (is_name_label(filled(row)[0]) or not any(map(is_number, row)))


def _is_of_gear(book: Rulebook, above: Grid, row: list[str]) -> bool:
    """Whether a Name in a column of labels stands right under Weapons or Gear, and so is no character's."""
    heading = filled(above[-1]) if above else []
    return len(heading) == 1 and plain(heading[0]) in labels.GEAR and known_labels(book, row) == 1


def _stands_above(book: Rulebook, row: list[str], first_names: list[str], first_top: Grid) -> bool:
    """Whether a row above a Name label is of that table, rather than the last of the one before."""
    cells = filled(row)
    at = next(at for at, cell in enumerate(first_names) if is_name_label(cell))
    label = plain(row[at]) if at < len(row) else ""
    if len(cells) <= 1:
        # Unless it is the last entry of a list, in a table with a character in each column.
        return not cells or bool(label or tier_of(cells[0]) or known_labels(book, cells))
    if label:
        return any(label == plain(each[at]) for each in first_top[-_CORNER:] if at < len(each))
    return all(tier_of(cell) or labels.is_heading(book, cell) for cell in cells)
