"""Finding the tables in a grid, and setting each upright: its labels, and then a row for each character."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rimward.errors import Refusal
from rimward.exchange.importers import labels
from rimward.exchange.importers.gm_labels import is_for_notes, says_only_private
from rimward.exchange.importers.limits import within_cell_count
from rimward.exchange.importers.loose import is_blank
from rimward.exchange.importers.skill_names import names_in
from rimward.exchange.importers.tables import headings
from rimward.exchange.importers.tables.grids import (
    Grid,
    Lie,
    blocks,
    filled,
    is_corner,
    is_name_label,
    is_number,
    is_second_header,
    known_labels,
    lie_of,
    plain,
    transposed,
)
from rimward.exchange.importers.tables.headings import tier_of
from rimward.exchange.own_csv import unguarded
from rimward.rules.rulebook import Rulebook

MAX_LABELS = 2000
MAX_TABLES = 1000
# Room for the most entries of one import, with their headings.
MAX_LINES = 25_000
_OF_OTHER_THINGS = {"damage", "crit", "critical", "silhouette", "handling", "hulltrauma", "price", "rarity"}


@dataclass
class Table:
    """Labels and records of one length. `tier` is what a heading above the labels says.

    A table that is not `of_characters` has only its cells. One `in_columns` has a character in each column.
    """

    header: list[str]
    records: Grid = field(default_factory=list)
    tier: str = ""
    of_characters: bool = True
    in_columns: bool = False

    @property
    def name_at(self) -> int:
        spelt = [plain(each) for each in self.header]
        return next((spelt.index(each) for each in labels.NAME if each in spelt), 0)


def tables_in(book: Rulebook, grid: Grid, title: str = "") -> list[Table]:
    """All the tables in a grid. The `title` is a sheet's name, which is a heading over them all."""
    width = max(map(len, grid), default=0)
    within_cell_count(len(grid) * width)
    if max(sum(map(any, grid)), width) > MAX_LINES:
        raise Refusal(f"A sheet can have at most {MAX_LINES:,} rows or columns.")
    if sum(any(map(is_name_label, row)) for row in grid) > MAX_TABLES:
        raise Refusal(f"A sheet can have at most {MAX_TABLES:,} tables.")
    tables: list[Table] = []
    for block in blocks(book, [[unguarded(cell) for cell in row] for row in grid]):
        rows = list(filter(filled, block))
        if lie := lie_of(book, rows):
            upright = _upright(book, block, lie)
            tables += [part for each in _side_by_side(book, upright) for part in _stacked(book, each)]
        elif rows:
            tables.append(Table(rows[0], rows[1:], of_characters=False))
    for table in tables:
        table.tier = table.tier or tier_of(title)
        table.of_characters &= not _is_of_other_things(book, table.header)
        if says_only_private(title):
            table.header = [headings.qualified(book, title, each) or each for each in table.header]
    return tables


def _upright(book: Rulebook, block: Grid, lie: Lie) -> Table:
    width = max(map(len, block))
    block = [row + [""] * (width - len(row)) for row in block]
    above, rows = _from_columns(book, block, lie) if lie.in_column else _from_rows(block, lie)
    header, *records = rows
    if len(header) > MAX_LABELS:
        raise Refusal(f"A character can have at most {MAX_LABELS:,} cells.")
    over = above[-1] if above else [""] * len(header)
    tier = next(filter(None, (tier_of(cell) for row in reversed(above) for cell in filled(row)[:1])), "")
    if not lie.named:
        tier, header[0] = tier_of(header[0]) or tier, "Name"
    if records and not lie.in_column and is_second_header(header, records[0]):
        over, header = header, records.pop(0)
    elif len(filled(over)) == 1 and not (lie.in_column or labels.is_heading(book, filled(over)[0])):
        over = [""] * len(header)
    else:
        # A heading without a label is no label, unless it says that the cells are the GM's.
        over = [
            own * bool(label.strip() or says_only_private(own))
            for own, label in zip(over, header, strict=True)
        ]
    if lie.in_column:
        over = _with_sections(book, over, header, records)
    return Table(headings.under_headings(book, over, header), records, tier, in_columns=lie.in_column)


def _from_rows(block: Grid, lie: Lie) -> tuple[Grid, Grid]:
    """The rows above the labels, and the rest."""
    start = [at for at, row in enumerate(block) if filled(row)][lie.at]
    return list(filter(filled, block[:start])), block[start:]


def _from_columns(book: Rulebook, block: Grid, lie: Lie) -> tuple[Grid, Grid]:
    """The same for a table with a character in each column, turned on its side."""
    rows = list(filter(filled, block))
    # Whatever stands above the first label is a title, or names the tiers.
    first = next(n for n, row in enumerate(rows) if known_labels(book, [row[lie.at]]))
    if not lie.named:
        first = next(
            (n for n, row in enumerate(rows[:first]) if any(row[1:]) and not _names_tiers(row[1:])), -1
        )
        if first < 0 or not is_corner(rows[first][0]):
            raise Refusal("Its table needs a row of names, with the label Name.")
    columns = transposed(rows[first:])
    # Characters may stand left of the labels too, unlike line numbers and headings.
    is_character = [len(set(map(is_number, filled(each)))) == 2 for each in columns[: lie.at]]
    left = [at for at, answer in enumerate(is_character) if answer]
    above = [columns[at] for at, answer in enumerate(is_character) if not answer and filled(columns[at])]
    tiers = next(filter(_names_tiers, reversed(rows[:first])), [""] * len(columns))
    upright, tier = [columns[lie.at]], ""
    for at in range(len(columns)):
        if tier_of(tiers[at]):
            tier = tiers[at]
        if at in left or at > lie.at:
            upright += [[tier] + [""] * (len(columns[at]) - 1)] if tier else []
            upright.append(columns[at])
            tier = ""
    return above, upright


def _names_tiers(row: list[str]) -> bool:
    return bool(filled(row)) and all(map(tier_of, filled(row)))


def _with_sections(book: Rulebook, over: list[str], header: list[str], records: Grid) -> list[str]:
    """Adds the headings that stand among the labels of a column, with no values beside them."""
    over, section = list(over), ""
    for at, label in enumerate(header):
        if section and not over[at].strip() and headings.qualified(book, section, label):
            over[at] = section
        elif not any(record[at].strip() for record in records) and not is_for_notes(label):
            section = label
        elif not says_only_private(section):
            section = ""
    return over


def _side_by_side(book: Rulebook, table: Table) -> Iterator[Table]:
    """Cuts a table before each further Name label that has other labels of its own."""
    names = [at for at, label in enumerate(table.header) if is_name_label(label)]
    again = [at for at in names[1:] if plain(table.header[at]) == plain(table.header[names[0]])]
    ends = pairwise([*again, len(table.header)])
    cuts = [
        at for at, end in ends if not table.header[at - 1] or known_labels(book, table.header[at:end]) > 1
    ]
    for start, end in pairwise([0, *cuts, len(table.header)]):
        header, records = table.header[start:end], [each[start:end] for each in table.records]
        yield Table(header, records, table.tier, known_labels(book, header) > 1, table.in_columns)


def _stacked(book: Rulebook, whole: Table) -> Iterator[Table]:
    """Cuts a table at each record that is really the labels of another."""
    table = Table(headings.spelled_out(whole.header), [], whole.tier, whole.of_characters, whole.in_columns)
    name_at, after_gap = table.name_at, False
    for record, following in pairwise([*whole.records, []]):
        could_be_labels = len(filled(record)) > 1 and not any(map(is_number, record))
        if could_be_labels and _is_header(book, record, name_at):
            last = filled(table.records[-1]) if table.records else []
            tier = tier_of(record[name_at]) or (tier_of(last[0]) if len(last) == 1 else "")
            yield table
            if not any(plain(cell) in labels.NAME for cell in record):
                record = [*record[:name_at], "Name", *record[name_at + 1 :]]
            table = Table(headings.spelled_out(record), [], tier, in_columns=whole.in_columns)
            name_at = table.name_at
        elif could_be_labels and after_gap and _fits_no_label(book, table.header, record, following):
            yield table
            table = Table(record, of_characters=False)
        elif filled(record):
            table.records.append(record)
        after_gap = len(filled(record)) <= 1
    yield table


def _is_header(book: Rulebook, record: list[str], name_at: int) -> bool:
    if any(map(is_name_label, record)):
        return True
    corner = record[name_at]
    if plain(corner) in labels.NAME:
        return known_labels(book, record) >= 2
    figures = [cell for cell in filled(record) if _is_figure(book, cell)]
    return (is_corner(corner) or _is_figure(book, corner)) and len(figures) >= 2


def _is_figure(book: Rulebook, label: str) -> bool:
    """Whether a label is a characteristic's or a total's, which unlike a skill's is never a cell's value."""
    return bool(names_in(book).characteristic(label)) or plain(label) in labels.STATS


def _fits_no_label(book: Rulebook, header: list[str], record: list[str], following: list[str]) -> bool:
    """Whether a record has words where a character has numbers or a tier, and is followed by figures."""
    if not any(map(is_number, following)):
        return False
    for label, cell, below in zip(header, record, following, strict=True):
        if len(cell) > 1 and not is_blank(cell) and any(map(str.isalpha, cell)):
            if _is_figure(book, label) and not any(map(str.isdigit, cell)):
                return not any(plain(each) in labels.TIERS for each in record)
            if plain(label) in labels.KIND and is_number(below) and plain(cell) not in labels.TIERS:
                return True
    return False


def _is_of_other_things(book: Rulebook, header: list[str]) -> bool:
    """Whether a table lists weapons, vehicles or goods, though it has a Name and a Type."""
    has_figures = any(
        names_in(book).characteristic(each) or plain(each) in ("wounds", "wt") for each in header
    )
    return len(_OF_OTHER_THINGS.intersection(map(plain, header))) >= 2 and not has_figures
