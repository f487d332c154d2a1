"""Rows of any table as SQLite has them, without reading the values in them."""

import sqlite3
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeAlias

from rimward.storage.schema import schema

# A table's name and a row's id.
RowKey: TypeAlias = tuple[str, str]
# None stands for a row that is not there.
Rows: TypeAlias = dict[RowKey, tuple[Any, ...] | None]


@cache
def _columns(table: str) -> str:
    return ",".join(f'"{column.name}"' for column in schema().tables[table].columns)


def read_rows(database: sqlite3.Connection, keys: Iterable[RowKey]) -> Rows:
    return {
        (table, row_id): database.execute(
            f'SELECT {_columns(table)} FROM "{table}" WHERE id = ?', (row_id,)
        ).fetchone()
        for table, row_id in keys
    }


def write_rows(database: sqlite3.Connection, rows: Rows) -> None:
    """Makes these rows as given, in one transaction. Foreign keys must be off."""
    database.execute("BEGIN")
    with database:
        for table, row_id in rows:
            database.execute(f'DELETE FROM "{table}" WHERE id = ?', (row_id,))
        for (table, _), row in rows.items():
            if row:
                places = ",".join("?" * len(row))
                database.execute(f'INSERT INTO "{table}" ({_columns(table)}) VALUES ({places})', row)


def compared(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> tuple[set[RowKey], set[RowKey]]:
    """The rows of ours that theirs lacks or has otherwise, and the rows that only theirs has."""
    differing: set[RowKey] = set()
    added: set[RowKey] = set()
    for table in schema().tables:
        old, new = _digests(ours, table), _digests(theirs, table)
        differing |= {(table, key.decode(errors="replace")) for key in old if old[key] != new.get(key)}
        added |= {(table, key.decode(errors="replace")) for key in new if key not in old}
    return differing, added


def _digests(database: sqlite3.Connection, table: str) -> dict[bytes, int]:
    # As bytes, which is quicker, and cannot fail on damaged text.
    database.text_factory = bytes
    try:
        rows = database.execute(f'SELECT CAST(id AS TEXT), {_columns(table)} FROM "{table}"')
        return {row[0] or b"": hash(row) for row in rows}
    finally:
        database.text_factory = str
