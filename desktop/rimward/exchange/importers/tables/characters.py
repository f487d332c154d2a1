"""Making characters of the tables in a CSV file or a workbook."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rimward.errors import Refusal
from rimward.exchange.importers import labels, own_reading
from rimward.exchange.importers.batch import ImportBatch, Imported
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.gm_labels import is_private
from rimward.exchange.importers.loose import bare, lines
from rimward.exchange.importers.notes import some
from rimward.exchange.importers.tables.grids import csv_grid, filled, plain
from rimward.exchange.importers.tables.headings import ANY_NPC, is_plural_tier, tier_of
from rimward.exchange.importers.tables.layout import Table, tables_in
from rimward.exchange.importers.workbooks import Sheet
from rimward.exchange.own_csv import MARK
from rimward.rules.characters.character import Kind
from rimward.rules.characters.stats import Stat
from rimward.rules.games import GameKey
from rimward.rules.text import counted, folded

_NARRATIVE_ONLY = {"brawn", "cunning", "presence", "intellect"}
_NOT_A_NAME = re.compile(r"(grand|sub|party)?(totals?|sum|average|avg)\d*|notes|remarks|comments")
Cells = list[tuple[str, str]]


@dataclass
class _Record:
    """One character's labelled cells, and the tier that a heading gives it."""

    name: str
    cells: Cells
    tier: str

    @property
    def key(self) -> str:
        return " ".join(folded(self.name).split())


def read_csv(batch: ImportBatch, text: str, file: str) -> None:
    read_sheets(batch, [Sheet("", csv_grid(batch.book, text))], file)


def read_sheets(batch: ImportBatch, sheets: Sequence[Sheet], file: str) -> None:
    shown = [each for each in sheets if not each.hidden]
    tables = [table for each in shown for table in tables_in(batch.book, each.rows, each.name)]
    if not any(each.of_characters for each in tables):
        raise Refusal("It has no table of characters: that needs a Name label, and others such as Brawn.")
    batch.expect(sum(len(each.records) for each in tables if each.of_characters))
    for record in _joined(batch, [list(_records(batch, each, file)) for each in tables]):
        _character(batch, record)
    if not batch.imported:
        raise Refusal("Its table has labels but no characters.")
    if hidden := [each.name for each in sheets if each.hidden and each.rows]:
        batch.remarks.append(f"Passed over the hidden sheets of {file}: {some(hidden)}.")


def _records(batch: ImportBatch, table: Table, file: str) -> Iterator[_Record]:
    """The table's characters. Rows of Rimward's own export are imported at once, and the rest reported."""
    if not table.of_characters:
        size = counted(len(table.records) + 1, "row")
        batch.note(file, [f"Not a table of characters: {lines(filled(table.header), ', ')} ({size})"])
        return
    name_at, tier = table.name_at, table.tier
    _remark_on_unlabelled(batch, table, file)
    for record in table.records:
        cells = list(zip(table.header, record, strict=True))
        name, values = record[name_at].strip(), filled(record)
        if any(cell.startswith(MARK) and own_reading.is_sheet(label) for label, cell in cells):
            own_reading.read_row(batch, cells)
        elif len(values) == 1 and tier_of(values[0]):
            tier = tier_of(values[0])
        elif is_plural_tier(name) and not any(
            cell.strip() and labels.is_number_label(batch.book, label) for label, cell in cells
        ):
            tier = tier_of(name)
            batch.note(file, [f"Beside a heading: {lines(values, ', ')}"])
        elif name and len(values) > 1 and not _NOT_A_NAME.fullmatch(plain(name)):
            del cells[name_at]
            # A merged cell names the tier only beside the first of its group.
            for at, (label, cell) in enumerate(cells):
                if is_plural_tier(cell) and bare(label) in ("", *labels.KIND):
                    tier, cells[at] = tier_of(cell), (label, "")
            yield _Record(name, cells, tier)
        else:
            batch.note(file, [f"Not a character: {lines(values, ', ')}"])


def _remark_on_unlabelled(batch: ImportBatch, table: Table, file: str) -> None:
    """Says so if a column without a label is taken for more of a list, which players will see."""
    label = ""
    for at, each in enumerate([] if table.in_columns else table.header):
        label = each or label
        if not each and bare(label) in labels.LISTS and any(record[at].strip() for record in table.records):
            batch.remarks.append(f"In {file}, the columns without a label after {label} are more {label}.")


def _joined(batch: ImportBatch, tables: list[list[_Record]]) -> list[_Record]:
    """All the records. One that only has other labels for a name of an earlier table is joined to that."""
    result: list[_Record] = []
    earlier: dict[str, list[_Record]] = {}
    joined = []
    for records in tables:
        turns = Counter(each.key for each in records)
        for each in records:
            namesakes = earlier.setdefault(each.key, [])
            if turns[each.key] == 1 and len(namesakes) == 1 and _goes_on(namesakes[0], each):
                first = namesakes[0]
                first.cells += [cell for cell in each.cells if not _repeats_type(cell[0], first)]
                first.tier = first.tier or each.tier
                joined.append(each.name)
            else:
                namesakes.append(each)
                result.append(each)
    if joined:
        batch.remarks.append(f"Put together from several tables: {some(joined)}.")
    return result


def _repeats_type(label: str, record: _Record) -> bool:
    return bare(label) in labels.KIND and any(bare(label) == bare(each) for each, _ in record.cells)


def _goes_on(first: _Record, second: _Record) -> bool:
    """Whether two records have no label in common, except for a type on which they agree."""
    one, other = (
        {bare(label): bare(cell) for label, cell in each.cells if label} for each in (first, second)
    )
    same_tier = len({first.tier, second.tier} - {""}) <= 1
    return same_tier and all(
        key in labels.KIND and one[key] == other[key] for key in one.keys() & other.keys()
    )


def _character(batch: ImportBatch, record: _Record) -> None:
    cells = record.cells
    if any(bare(label) in _NARRATIVE_ONLY and not labels.is_label(batch.book, label) for label, _ in cells):
        batch.need_game(GameKey.NARRATIVE)
    draft = CharacterDraft.new(batch, record.name, f"table:{record.key}")
    kind: str | None = None
    given: dict[str, list[str]] = {}
    for label, values in _grouped(cells):
        tier = len(values) == 1 and plain(values[0]) in ("minion", "rival", "nemesis")
        if not kind and (bare(label) in labels.KIND or (tier and not labels.is_label(batch.book, label))):
            kind = lines(values, ", ")
        elif bare(label) in labels.LISTS and len(values) > 1:
            labels.read_value(draft, label, values)
        elif any(values):
            first = given.setdefault(bare(label), values)
            if first != values and labels.is_number_label(batch.book, label):
                draft.unclear.append(f"A second {label}: {lines(values)}")
            else:
                labels.read_value(draft, label, lines(values))
    _set_kind(draft, kind, record)
    batch.imported.append(Imported(draft.finish(), by_name=True))


def _set_kind(draft: CharacterDraft, stated: str | None, record: _Record) -> None:
    """Sets the kind: by the Type cell, or else the heading, or else what the table has of the character."""
    grouped = any(bare(label) in labels.GROUP_SKILLS and cell.strip() for label, cell in record.cells)
    if stated or record.tier not in ("", ANY_NPC):
        draft.kind(stated or record.tier, labels.likely_kind(draft))
    elif grouped:
        draft.set(kind=Kind.MINION)
    elif record.tier or stated is not None:
        draft.kind("", labels.likely_kind(draft))
    elif Stat.STRAIN_THRESHOLD not in draft.totals and any(
        labels.STATS.get(bare(label)) is Stat.STRAIN_THRESHOLD for label, _ in record.cells
    ):
        # The table has strain thresholds, and every PC would have one.
        draft.kind("", Kind.RIVAL)


def _grouped(cells: Cells) -> list[tuple[str, list[str]]]:
    """Groups the cells by label. Those without one carry on the list, or the GM's notes, before them."""
    groups: list[tuple[str, list[str]]] = []
    for label, cell in cells:
        last = groups[-1][0] if groups else ""
        if label.strip() or not (bare(last) in labels.LISTS or is_private(last)):
            groups.append((label.strip(), []))
        groups[-1][1].append(cell.strip())
    return groups
