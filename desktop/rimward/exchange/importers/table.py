"""CSV tables, with a character in each row or in each column."""

import csv
import io
import re
from itertools import islice, zip_longest

from rimward.errors import Refusal
from rimward.exchange.importers import labels, own_reading
from rimward.exchange.importers.batch import ImportBatch, Imported
from rimward.exchange.importers.documents import MAX_PARTS
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.loose import bare, lines, whole
from rimward.exchange.own_csv import MARK, unguarded
from rimward.rules.characters.character import Kind
from rimward.rules.characters.grants import Stat
from rimward.rules.games import GameKey
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import folded

MAX_LABELS = 2000
_SEPARATORS = ",;\t|"
# How far into a table its Name label is looked for.
_CORNER = 100
_NARRATIVE_ONLY = {"brawn", "cunning", "presence", "intellect"}
_NOT_A_NAME = re.compile(r"(grand|sub|party)?(totals?|sum|average|avg)\d*|notes|remarks|comments")
# What stands in the corner of a table whose names have no label.
_CORNERS = ("", "stat", "stats", "attribute", "field", "adversary", "who")
_INITIALS = dict(zip("baicwp", ("BR", "AG", "INT", "CUN", "WIL", "PR"), strict=True))
_CURRENT = {"wounds": Stat.WOUND_THRESHOLD, "strain": Stat.STRAIN_THRESHOLD}
_TOO_MANY = f"It has more than {MAX_PARTS:,} cells."
Grid = list[list[str]]


def read_table(batch: ImportBatch, text: str) -> None:
    header, *records = _upright(batch.book, text)
    header = _spelled_out(header)
    batch.expect(len(records))
    if len(header) > MAX_LABELS:
        raise Refusal(f"A character can have at most {MAX_LABELS:,} cells.")
    name_at = min((labels.NAME.index(bare(h)), at) for at, h in enumerate(header) if bare(h) in labels.NAME)[
        1
    ]
    for record in records:
        cells = list(zip_longest(header, record, fillvalue=""))
        name = cells[name_at][1].strip()
        filled = [cell for cell in record if cell.strip()]
        if any(own_reading.is_sheet(label) and cell.startswith(MARK) for label, cell in cells):
            own_reading.read_row(batch, cells)
        elif (
            name
            and len(filled) > 1
            and bare(name) != bare(header[name_at])
            and not _NOT_A_NAME.fullmatch(bare(name))
        ):
            _character(batch, name, cells[:name_at] + cells[name_at + 1 :])
        elif filled and bare(name) != bare(header[name_at]):
            batch.unclear.append(f"Not a character: {lines(filled, ', ')}")
    if not batch.imported:
        raise Refusal("Its table has labels but no characters.")


def _spelled_out(header: list[str]) -> list[str]:
    """Writes a table's short labels out in full.

    B A I C W P are the characteristics, and Wounds beside a wound threshold are those suffered.
    """
    plain = [bare(label) for label in header]
    known = _INITIALS if _INITIALS.keys() <= set(plain) else {}
    thresholds = {labels.STATS.get(each) for each in plain if each not in _CURRENT}
    known = known | {each: f"Current {each}" for each, stat in _CURRENT.items() if stat in thresholds}
    header = [known.get(each, label) for each, label in zip(plain, header, strict=True)]
    if not set(plain) & set(labels.NAME):
        header[0] = "Name"
    return header


def _rows(text: str, separator: str, *, strict: bool, limit: int | None = None) -> Grid:
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=strict, skipinitialspace=True)
    try:
        return list(islice((row for row in reader if any(map(str.strip, row))), limit))
    except csv.Error as error:
        if strict:
            raise Refusal(f"Its CSV is broken at line {reader.line_num}: {error}.") from error
        return []


def _upright(book: Rulebook, text: str) -> Grid:
    """The labels, and then one row for each character, however the table lies."""
    if max(map(text.count, _SEPARATORS)) + text.count("\n") > MAX_PARTS:
        raise Refusal(_TOO_MANY)
    ways = []
    for separator in _SEPARATORS:
        corner = [row[:_CORNER] for row in _rows(text, separator, strict=False, limit=_CORNER)]
        for transposed, grid in enumerate((corner, _transposed(corner))):
            for at, line in enumerate(grid):
                named = any(bare(cell) in labels.NAME for cell in line)
                if named or (at == 0 if transposed else bare(line[0]) in _CORNERS):
                    known = {bare(cell) for cell in line if labels.is_label(book, cell)}
                    if len(known) >= (2 if named else 3):
                        ways.append((named, len(known), -transposed, -at, separator))
    if not ways:
        raise Refusal("It has no table of characters: that needs a Name label, and others such as Type.")
    named, _, transposed, at, separator = max(ways)
    rows = _rows(text, separator, strict=True)
    if len(rows) * max(map(len, rows)) > MAX_PARTS:
        raise Refusal(_TOO_MANY)
    if transposed:
        # Whatever stands above the first label is a title.
        first = next(n for n, row in enumerate(rows) if len(row) > -at and labels.is_label(book, row[-at]))
        if not named:
            first = next((n for n, row in enumerate(rows[:first]) if any(row[1:])), -1)
            if first < 0 or bare(rows[first][0]) not in _CORNERS:
                raise Refusal("Its table needs a row of names, with the label Name.")
        rows = _transposed(rows[first:])
        # Characters may stand left of the labels too, unlike line numbers and headings.
        left = [row for row in rows[:-at] if len({whole(cell) is None for cell in row if cell.strip()}) == 2]
        rows = [*rows[: 1 - at], *left, *rows[1 - at :]]
    return [[unguarded(cell) for cell in row] for row in rows[-at:]]


def _transposed(grid: Grid) -> Grid:
    return [list(column) for column in zip_longest(*grid, fillvalue="")]


def _character(batch: ImportBatch, name: str, cells: list[tuple[str, str]]) -> None:
    if any(bare(label) in _NARRATIVE_ONLY and not labels.is_label(batch.book, label) for label, _ in cells):
        batch.need_game(GameKey.NARRATIVE)
    draft = CharacterDraft.new(batch, name, "table:" + " ".join(folded(name).split()))
    kind: str | None = None
    for label, values in _grouped(cells):
        tier = len(values) == 1 and bare(values[0]) in ("minion", "rival", "nemesis")
        if kind is None and (bare(label) in labels.KIND or (tier and not labels.is_label(batch.book, label))):
            kind = lines(values, ", ")
        elif bare(label) in labels.LISTS and len(values) > 1:
            labels.read_value(draft, label, values)
        else:
            labels.read_value(draft, label, lines(values))
    if kind is not None:
        draft.kind(kind, labels.likely_kind(draft))
    elif any(bare(label) == "groupskills" and cell.strip() for label, cell in cells):
        draft.set(kind=Kind.MINION)
    elif Stat.STRAIN_THRESHOLD not in draft.totals and any(
        labels.STATS.get(bare(label)) is Stat.STRAIN_THRESHOLD for label, _ in cells
    ):
        # The table has strain thresholds, and every PC would have one.
        draft.kind("", Kind.RIVAL)
    batch.imported.append(Imported(draft.finish(), by_name=True))


def _grouped(cells: list[tuple[str, str]]) -> list[tuple[str, list[str]]]:
    """Groups the cells by label. Those without one carry on the list before them, as under Talents."""
    groups: list[tuple[str, list[str]]] = []
    for label, cell in cells:
        if label.strip() or not groups or bare(groups[-1][0]) not in labels.LISTS:
            groups.append((label.strip(), []))
        groups[-1][1].append(cell.strip())
    return groups
