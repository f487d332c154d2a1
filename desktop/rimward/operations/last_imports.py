"""Each imported entry as its file last had it, which tells a change in the file from one made here."""

import json
from collections import defaultdict
from functools import cached_property
from typing import TypeVar

from sqlalchemy import func, text
from sqlmodel import Session, col, select

from rimward.exchange.importers.batch import Imported, Original
from rimward.json_values import from_json, to_json
from rimward.rules.characters.character import Character
from rimward.rules.definitions.library import Definition
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.tables.library import ImportRow

T = TypeVar("T", bound=Character | Vehicle | Definition)
_DEFINITIONS = "definitions"


def stored_definitions(session: Session) -> dict[str, str]:
    """What earlier data files defined besides the library's entries."""
    row = session.get(ImportRow, _DEFINITIONS)
    return dict(json.loads(row.value)) if row else {}


class LastImports:
    """The table of imports, for one step. A row's id is a word and an entry's or a file's id.

    `other` and `own` have the entry from another program's file and from Rimward's. `file` lists the files
    that hold that value, `export` has the stamp of the export, `portrait` a digest, and `encoding` that in
    which a file was last read. `original` has an entry's whole file. The row `definitions` has those of all
    data files.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._ids = set(session.exec(select(col(ImportRow.id))))
        self._recalled: dict[str, Imported] = {}
        self._misread: dict[str, dict[bytes, list[Imported]]] = {}

    @property
    def entry_ids(self) -> set[str]:
        return {key.removeprefix("other ") for key in self._ids if key.startswith("other ")}

    def under_key(self, source_key: str) -> list[Imported]:
        """The entries that are known by name and have this key, in the order of their first import."""
        return [self._recall(each) for each in self._by_key.get(source_key, ())]

    def misread(self, file: str) -> dict[bytes, list[Imported]]:
        """The entries of a file that was last read as something other than Unicode, by their names' bytes."""
        if file not in self._misread:
            names = self._misread[file] = defaultdict(list)
            encoding = self.text(f"encoding {file}")
            for entry_id, files in self._files.items() if encoding else ():
                if file in files and not (old := self._recall(entry_id)).value.name.isascii():
                    names[old.value.name.encode(encoding or "", "replace")].append(old)
        return self._misread[file]

    def swap(self, value: T, word: str = "other") -> T | None:
        """Stores an entry as its file has it now, and gives it as it was the last time."""
        text = to_json(value)
        last = self.swap_text(f"{word} {value.id}", text)
        return None if last is None else value if last == text else from_json(type(value), last)

    def define(self, definitions: dict[str, str]) -> int:
        """Stores definitions, and tells how many of them are new or changed."""
        held = stored_definitions(self._session) if definitions else {}
        if changed := sum(held.get(key) != each for key, each in definitions.items()):
            self.swap_text(_DEFINITIONS, json.dumps(held | definitions))
        return changed

    def keep_original(self, entry_id: str, original: Original | None) -> None:
        if original:
            self.swap_text(f"original {entry_id}", to_json(original))

    def originals(self) -> dict[str, Original]:
        """The files that entries came from, by their ids."""
        keys = (key for key in sorted(self._ids) if key.startswith("original "))
        return {key.removeprefix("original "): from_json(Original, self.text(key) or "") for key in keys}

    def held_by(self, entry_id: str) -> frozenset[str]:
        """The files that held an entry as it last was, before this import."""
        return self._files.get(entry_id, frozenset())

    def keep_files(self, entry_id: str, files: frozenset[str]) -> None:
        self.swap_text(f"file {entry_id}", " ".join(sorted(files)))

    def text(self, key: str) -> str | None:
        return self._session.get_one(ImportRow, key).value if key in self._ids else None

    def swap_text(self, key: str, text: str) -> str | None:
        if key not in self._ids:
            self._session.add(ImportRow(id=key, value=text))
            self._ids.add(key)
            return None
        row = self._session.get_one(ImportRow, key)
        last, row.value = row.value, text
        return last

    @cached_property
    def _files(self) -> dict[str, frozenset[str]]:
        rows = self._session.exec(
            select(ImportRow.id, ImportRow.value).where(col(ImportRow.id).like("file %"))
        )
        return {key.removeprefix("file "): frozenset(files.split()) for key, files in rows}

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        source_key = func.json_extract(ImportRow.value, "$.source_key")
        query = (
            select(ImportRow.id, source_key).where(col(ImportRow.id).like("other %")).order_by(text("rowid"))
        )
        ids = defaultdict(list)
        for key, source in self._session.exec(query).all():
            if (entry_id := key.removeprefix("other ")) in self._files:
                ids[source].append(entry_id)
        return ids

    def _recall(self, entry_id: str) -> Imported:
        if entry_id not in self._recalled:
            stored = self._session.get_one(ImportRow, f"other {entry_id}").value
            is_vehicle = "mounts" in json.loads(stored)
            value = from_json(Vehicle, stored) if is_vehicle else from_json(Character, stored)
            self._recalled[entry_id] = Imported(value, files=self._files[entry_id])
        return self._recalled[entry_id]
