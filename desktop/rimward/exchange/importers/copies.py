"""Entries of one import that came out with the same id: copies of one entry, or namesakes."""

from collections import Counter
from dataclasses import replace

from rimward.exchange.importers.batch import ImportBatch, Imported
from rimward.exchange.importers.notes import some
from rimward.rules.limits import stable_id
from rimward.rules.text import folded


def settle_copied_rows(part: ImportBatch, file: str) -> None:
    """Stamps the sheets of one exported file, and makes a new character of each row that was copied.

    The original is the row that still has the exported name, and then the one that was not edited.
    """
    own = [(at, each, each.exported) for at, each in enumerate(part.imported) if each.exported]
    own.sort(key=lambda row: (row[1].value.name != row[2].sheet.name, row[1].value != row[2].sheet))
    originals: set[str] = set()
    turns: Counter[tuple[str, str]] = Counter()
    for at, each, exported in own:
        sheet_id = each.value.id
        if sheet_id in originals:
            turns[copy := (sheet_id, folded(each.value.name))] += 1
            # With the export's stamp, or a copy made in a later export would get this one's id.
            sheet_id = stable_id(*copy, turns[copy], exported.stamp)
        originals.add(each.value.id)
        exported = replace(
            exported, sheet=replace(exported.sheet, id=sheet_id), stamp=stable_id(file, exported.stamp)
        )
        part.imported[at] = replace(each, value=replace(each.value, id=sheet_id), exported=exported)


def settle_copies(batch: ImportBatch) -> None:
    """Leaves one of the entries that are the same, and says where they were not.

    Namesakes that differ are all kept, and so is each export of a sheet, since each may hold an edit.
    Of two versions under one key, the later counts.
    """
    kept: dict[object, Imported] = {}
    superseded = []
    for at, each in enumerate(batch.imported):
        mark = at if each.exported else repr(each.value) if each.by_name else each.value.id
        earlier = kept.get(mark, each)
        if earlier.value != each.value:
            superseded.append(each.value.name)
        kept[mark] = replace(
            each, portrait=each.portrait or earlier.portrait, files=each.files | earlier.files
        )
    batch.imported = list(kept.values())
    library = {each.id: each for each in batch.library}
    superseded += [each.name for each in batch.library if each != library[each.id]]
    batch.library = list(library.values())
    if superseded:
        batch.remarks.append(f"Given more than once under one key, and the last counts: {some(superseded)}.")
    names = Counter(each.value.name for each in batch.imported if each.by_name)
    if shared := [f"{name} ({count:,})" for name, count in names.items() if count > 1]:
        batch.remarks.append(f"Different entries have the same name, and all are kept: {some(shared)}.")
