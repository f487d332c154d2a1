"""Storing what was read from other files, as one undo step."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from sqlmodel import Session, col, select

from rimward.errors import Refusal
from rimward.exchange.importers.haul import Arrival, Haul
from rimward.exchange.importers.namesakes import placed
from rimward.exchange.importers.updating import caught_up, updated
from rimward.operations.campaigns import change_rules
from rimward.operations.characters import MAX_PORTRAIT, set_portrait, store_character
from rimward.operations.library import keep_in_library
from rimward.operations.vehicles import store_vehicle
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import everyone, find_character, portrait
from rimward.queries.library import library_items, library_talents
from rimward.queries.vehicles import vehicles
from rimward.rules.characters.character import Character, fitted
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Talent
from rimward.rules.text import counted, folded, listed
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign
from rimward.storage.tables import ImportRow
from rimward.storage.values import from_json, to_json

T = TypeVar("T", bound=Character | Vehicle | Talent | Item)


@dataclass
class Report:
    """`added`, `updated` and `unchanged` name characters and vehicles."""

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
        if shelved := self.library_added + self.library_updated:
            parts.append(f"{counted(shelved, 'entry', 'entries')} for the library")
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


def empty_haul(campaign: Campaign) -> Haul:
    """All that the readers need of the campaign, so that they can work on another thread."""
    shelf: list[Talent | Item] = [*library_talents(campaign), *library_items(campaign)]
    known = {each.source_key: each for each in shelf if each.source_key}
    return Haul(rulebook(campaign), campaign.clock().astimezone().date(), known)


def store_haul(campaign: Campaign, haul: Haul, step: str) -> Report:
    report = Report(
        respelled=list(dict.fromkeys(haul.respelled)), unclear=list(haul.unclear), remarks=list(haul.remarks)
    )
    with campaign.step(step) as session:
        if haul.book != rulebook(campaign):
            change_rules(campaign, haul.book)
        memory = _Memory(session)
        _shelve(campaign, session, haul, memory, report)
        garage = {each.id: each for each in vehicles(campaign)}
        taken = {folded(each.name) for each in everyone(campaign)} | {folded(v.name) for v in garage.values()}
        for arrival in placed(haul.arrivals, memory.recall):
            value = arrival.value
            was_in = memory.swap_text(f"file {value.id}", arrival.file) if arrival.by_name else None
            updates = len(report.updated)
            try:
                if isinstance(value, Vehicle):
                    old, last = garage.get(value.id), memory.swap(value)
                    report.count(old, store_vehicle(session, updated(last, old, value) if old else value))
                else:
                    _store_sheet(campaign, session, haul, arrival, memory, report)
            except Refusal as refusal:
                raise Refusal(f"Cannot import {value.name}. {refusal}") from refusal
            if len(report.updated) > updates and was_in not in (None, arrival.file):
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


class _Memory:
    """Each entry as its file last had it, which tells a change in the file from one made here."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._ids = set(session.exec(select(col(ImportRow.id))))

    def recall(self, entry_id: str, kind: type[Character | Vehicle]) -> Arrival | None:
        if f"file {entry_id}" not in self._ids:
            return None
        value, file = (
            self._session.get_one(ImportRow, f"{key} {entry_id}").value for key in ("other", "file")
        )
        return Arrival(from_json(kind, value), file=file)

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


def _shelve(campaign: Campaign, session: Session, haul: Haul, memory: _Memory, report: Report) -> None:
    shelf: list[Talent | Item] = [*library_talents(campaign), *library_items(campaign)]
    held = {each.id: each for each in shelf}
    with session.no_autoflush:
        for entry in {each.id: each for each in haul.library}.values():
            old, last = held.get(entry.id), memory.swap(entry)
            new = updated(last, old, entry) if old else entry
            if new != old:
                keep_in_library(campaign, new)
                report.library_added += old is None
                report.library_updated += old is not None


def _store_sheet(
    campaign: Campaign, session: Session, haul: Haul, arrival: Arrival, memory: _Memory, report: Report
) -> None:
    sheet = arrival.value
    assert isinstance(sheet, Character)
    old = find_character(campaign, sheet.id)
    last = memory.swap(sheet, "own" if arrival.exported else "other")
    if old and arrival.exported:
        # The second pass makes an edited cell win, whatever has been imported before.
        sheet = updated(arrival.exported, updated(last, old, sheet), sheet)
    elif old:
        sheet = caught_up(last, old, sheet)
    stored = store_character(session, fitted(sheet, haul.book), haul.book)
    if stored.level != sheet.level:
        report.raised.setdefault(stored.level, []).append(stored.name)
    session.flush()
    pictured = False
    if (image := arrival.portrait) and len(image) > MAX_PORTRAIT and not arrival.exported:
        report.unclear.append(f"{stored.name}: The portrait is too large; import in the window to shrink it")
    elif image:
        digest = sha256(image).hexdigest()
        is_new = memory.swap_text(f"portrait {stored.id}", digest) != digest or not old
        if pictured := is_new and image != portrait(campaign, stored.id):
            set_portrait(campaign, stored.id, image)
    report.count(old, stored, changed=pictured)
    report.first_character = report.first_character or stored.id
