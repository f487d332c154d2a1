"""Whether a campaign file is whole: its pages, and every value in it."""

import json
import marshal
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

from sqlalchemy import Table

from rimward.errors import Damaged, Refusal
from rimward.json_values import reads_exactly
from rimward.rules.characters.character import Character
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage import file
from rimward.storage.notice import Topic
from rimward.storage.schema import schema
from rimward.storage.tables.library import LIBRARY_ROWS
from rimward.storage.upgrading import upgraded_copy
from rimward.storage.values import Value
from rimward.upgrades.bin_contents import BinContents
from rimward.upgrades.version import VERSION

_BYTES_A_RUN = 200_000
_ROWS_A_TURN = 4
# The digests of the runs of rows that have been read. Most of a long log is the same at the next backup.
_KNOWN_GOOD: set[bytes] = set()


def check_whole(copy: Path, path: Path) -> None:
    """Refuses a copy, of any released version, unless all its values read. `path` is what it is called."""
    with ExitStack() as opened:
        database = opened.enter_context(closing(file.connect(copy)))
        version = file.version_of(database, path)
        _check_pages(database, path)
        if version < VERSION:
            database = opened.enter_context(closing(upgraded_copy(database, path)))
        check_values(database, path)


def check_structure(database: sqlite3.Connection, path: Path) -> None:
    """Refuses a file whose pages or JSON are broken, as those of a half-copied one are."""
    _check_pages(database, path)
    for table in schema().sorted_tables:
        for name in _kinds(table):
            if database.execute(f'SELECT 1 FROM "{table.name}" WHERE NOT json_valid("{name}")').fetchone():
                raise Damaged(f"{path.name} is damaged.")


def check_values(database: sqlite3.Connection, path: Path) -> None:
    """Refuses a file with a value that does not read, or that has a field which no such value has."""
    try:
        file.campaign_id(database, path)
        for table in schema().sorted_tables:
            for row in _unchecked_rows(database, table):
                if not _reads(table, row):
                    raise Damaged(f"{path.name} is damaged: {_called(table, row)} cannot be read.")
    except sqlite3.OperationalError as error:
        # A missing table or column, or text that is not UTF-8, which has no code.
        if file.code_of(error) not in (0, sqlite3.SQLITE_ERROR):
            raise
        raise Damaged(f"{path.name} is damaged.") from error


def _check_pages(database: sqlite3.Connection, path: Path) -> None:
    if database.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise Damaged(f"{path.name} is damaged.")


def _kinds(table: Table) -> dict[str, type]:
    return {each.name: each.type.kind for each in table.columns if isinstance(each.type, Value)}


def _unchecked_rows(database: sqlite3.Connection, table: Table) -> Iterator[dict[str, Any]]:
    """Gives the table's rows but those known to read. A run that is taken to its end is known from then."""
    names = table.columns.keys()
    columns = ",".join(f'each_row."{name}"' for name in names)
    with closing(
        database.execute(f'SELECT {columns} FROM "{table.name}" AS each_row ORDER BY rowid')
    ) as cursor:
        for digest, rows in _runs(table, cursor):
            if digest not in _KNOWN_GOOD:
                for at, row in enumerate(rows):
                    yield dict(zip(names, row, strict=True))
                    # Lets the window's thread run, which would otherwise wait 5 ms for each of its turns.
                    if at % _ROWS_A_TURN == 0:
                        time.sleep(0)
                _KNOWN_GOOD.add(digest)


def _runs(table: Table, cursor: sqlite3.Cursor) -> Iterator[tuple[bytes, list[tuple[Any, ...]]]]:
    """The rows in runs of about the same size, each with its digest."""
    while True:
        rows, packed = [], bytearray(table.name.encode())
        while len(packed) < _BYTES_A_RUN and (row := cursor.fetchone()):
            rows.append(row)
            packed += marshal.dumps(row, 2)
        if not rows:
            return
        yield blake2b(packed, digest_size=16).digest(), rows


def _reads(table: Table, row: Mapping[str, Any]) -> bool:
    try:
        if table.name == Topic.BIN:
            return _binned_rows_read(BinContents.read(row["contents"]))
        if table.name == Topic.IMPORTS:
            return _import_reads(row["id"], row["value"])
        return all(reads_exactly(kind, row[name]) for name, kind in _kinds(table).items())
    except (Refusal, LookupError, TypeError, ValueError):
        return False


def _binned_rows_read(contents: BinContents) -> bool:
    tables = schema().tables
    return all(
        row.keys() == set(tables[name].columns.keys()) and _reads(tables[name], row)
        for name, row in (*contents.rows, *contents.places)
    )


def _import_reads(key: str, value: str) -> bool:
    """Whether a thing reads as its file last had it. The table also has names of files, and digests."""
    is_thing = key.startswith(("other ", "own "))
    return not is_thing or any(reads_exactly(kind, value) for kind in (Character, Vehicle, *LIBRARY_ROWS))


def _called(table: Table, row: Mapping[str, Any]) -> str:
    """What to call a damaged row, so that its owner can find it and store it anew."""
    kind, name = table.name.replace("_", " "), row.get("name") or row.get("search")
    if table.name == Topic.BIN:
        return f"“{name}” in the bin"
    if table.name == Topic.IMPORTS:
        return "the record of an import"
    with suppress(LookupError, TypeError, ValueError):
        name = name or json.loads(row["entry"])["title"]
    return f"the {kind} “{name}”" if name else f"a stored {kind}"
