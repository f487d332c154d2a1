"""Storing what was read from other files, as one undo step."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from sqlmodel import Session, col, select

from rimward.errors import Refusal
from rimward.exchange.importers.batch import ImportBatch, Imported
from rimward.exchange.importers.namesakes import with_matched_ids
from rimward.exchange.importers.updating import merged_character, updated
from rimward.json_values import from_json, to_json
from rimward.operations.campaigns import change_rules
from rimward.operations.characters import MAX_PORTRAIT, set_portrait, store_character
from rimward.operations.library import save_library_entry
from rimward.operations.vehicle_rows import store_vehicle
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import everyone, find_character, portrait
from rimward.queries.library import library_entries
from rimward.queries.vehicles import vehicles
from rimward.rules.characters.character import Character, fitted
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Talent
from rimward.rules.text import counted, folded, listed
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign
from rimward.storage.tables import ImportRow

T = TypeVar("T", bound=Character | Vehicle | Talent | Item)


@dataclass
class Report:
    """What an import did. `added`, `updated` and `unchanged` name characters and vehicles."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    library_added: int = 0
    library_updated: int = 0
    respelled: list[str] = field(default_factory=list)
    unclear: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    raised: dict[int, list[str]] = field(default_factory=dict)
    first_character: str | None = None

    @property
    def changed(self) -> bool:
        return bool(self.added or self.updated or self.library_added or self.library_updated)

    @property
    def summary(self) -> str:
        parts = [f"{len(names)} {word}" for word, names in self._tallies.items() if names]
        if in_library := self.library_added + self.library_updated:
            parts.append(f"{counted(in_library, 'entry', 'entries')} for the library")
        return listed(parts) or "Nothing new"

    @property
    def sections(self) -> dict[str, list[str]]:
        """Headings and their lines, those that need a look first."""
        sections = {"Notes": self.remarks, "Not understood": self.unclear, "Respelled": self.respelled}
        sections |= {word.capitalize(): [", ".join(names)] for word, names in self._tallies.items() if names}
        return {title: lines for title, lines in sections.items() if lines}

    @property
    def _tallies(self) -> dict[str, list[str]]:
        return {"added": self.added, "updated": self.updated, "unchanged": self.unchanged}

    def count(self, old: T | None, new: T, *, changed: bool = False) -> None:
        names = self.added if old is None else self.updated if changed or old != new else self.unchanged
        names.append(new.name)


def step_name(paths: Sequence[Path]) -> str:
    return f"Import {paths[0].name if len(paths) == 1 else counted(len(paths), 'file')}"


def new_batch(campaign: Campaign) -> ImportBatch:
    """An empty batch with all that the readers need of the campaign, so they can work on another thread."""
    defined = library_entries(campaign)
    known = {each.source_key: each for each in defined if each.source_key}
    return ImportBatch(rulebook(campaign), campaign.clock().astimezone().date(), known)


def store_batch(campaign: Campaign, batch: ImportBatch, step: str) -> Report:
    report = Report(
        respelled=list(dict.fromkeys(batch.respelled)),
        unclear=list(batch.unclear),
        remarks=list(batch.remarks),
    )
    with campaign.step(step) as session:
        if batch.book != rulebook(campaign):
            change_rules(campaign, batch.book)
        last_imports = _LastImports(session)
        _store_library(campaign, session, batch, last_imports, report)
        old_vehicles = {each.id: each for each in vehicles(campaign)}
        taken = {folded(each.name) for each in everyone(campaign)} | {
            folded(v.name) for v in old_vehicles.values()
        }
        for imported in with_matched_ids(batch.imported, last_imports.recall):
            value = imported.value
            was_in = last_imports.swap_text(f"file {value.id}", imported.file) if imported.by_name else None
            updates = len(report.updated)
            try:
                if isinstance(value, Vehicle):
                    old, last = old_vehicles.get(value.id), last_imports.swap(value)
                    report.count(old, store_vehicle(session, updated(last, old, value) if old else value))
                else:
                    _store_sheet(campaign, session, batch, imported, last_imports, report)
            except Refusal as refusal:
                raise Refusal(f"Cannot import {value.name}. {refusal}") from refusal
            if len(report.updated) > updates and was_in not in (None, imported.file):
                report.remarks.append(f"{value.name} is taken for a newer copy of the one from another file.")
    report.remarks += [
        f"Another {name} was here already, and stays as it was."
        for name in dict.fromkeys(report.added)
        if folded(name) in taken
    ]
    for level, names in sorted(report.raised.items()):
        verb = "is" if len(names) == 1 else "are"
        report.remarks.append(f"{listed(names)} {verb} now level {level}, to keep every filled bubble.")
    return report


class _LastImports:
    """Each entry as its file last had it, which tells a change in the file from one made here."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._ids = set(session.exec(select(col(ImportRow.id))))

    def recall(self, entry_id: str, kind: type[Character | Vehicle]) -> Imported | None:
        if f"file {entry_id}" not in self._ids:
            return None
        value, file = (
            self._session.get_one(ImportRow, f"{key} {entry_id}").value for key in ("other", "file")
        )
        return Imported(from_json(kind, value), file=file)

    def swap(self, value: T, source: str = "other") -> T | None:
        text = to_json(value)
        last = self.swap_text(f"{source} {value.id}", text)
        return None if last is None else value if last == text else from_json(type(value), last)

    def swap_text(self, key: str, text: str) -> str | None:
        if key not in self._ids:
            self._session.add(ImportRow(id=key, value=text))
            return None
        row = self._session.get_one(ImportRow, key)
        last, row.value = row.value, text
        return last


def _store_library(
    campaign: Campaign, session: Session, batch: ImportBatch, last_imports: _LastImports, report: Report
) -> None:
    defined = library_entries(campaign)
    held = {each.id: each for each in defined}
    with session.no_autoflush:
        for entry in {each.id: each for each in batch.library}.values():
            old, last = held.get(entry.id), last_imports.swap(entry)
            new = updated(last, old, entry) if old else entry
            if new != old:
                save_library_entry(campaign, new)
                report.library_added += old is None
                report.library_updated += old is not None


def _store_sheet(
    campaign: Campaign,
    session: Session,
    batch: ImportBatch,
    imported: Imported,
    last_imports: _LastImports,
    report: Report,
) -> None:
    sheet = imported.value
    assert isinstance(sheet, Character)
    old = find_character(campaign, sheet.id)
    last = last_imports.swap(sheet, "own" if imported.exported else "other")
    if old and imported.exported:
        # The second pass makes an edited cell win, whatever has been imported before.
        sheet = updated(imported.exported, updated(last, old, sheet), sheet)
    elif old:
        sheet = merged_character(last, old, sheet)
    stored = store_character(session, fitted(sheet, batch.book), batch.book)
    if stored.level != sheet.level:
        report.raised.setdefault(stored.level, []).append(stored.name)
    session.flush()
    pictured = False
    if (image := imported.portrait) and len(image) > MAX_PORTRAIT and not imported.exported:
        report.unclear.append(f"{stored.name}: The portrait is too large; import in the window to shrink it")
    elif image:
        digest = sha256(image).hexdigest()
        is_new = last_imports.swap_text(f"portrait {stored.id}", digest) != digest or not old
        if pictured := is_new and image != portrait(campaign, stored.id):
            set_portrait(campaign, stored.id, image)
    report.count(old, stored, changed=pictured)
    report.first_character = report.first_character or stored.id
