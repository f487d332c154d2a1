"""Moving rows to the bin and back. It goes by the tables' foreign keys, so it serves for any kind of row."""

import sqlite3
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, cast

from sqlalchemy import Column
from sqlmodel import Session

from rimward.errors import Damaged
from rimward.rules.limits import new_id
from rimward.storage.notice import Topic
from rimward.storage.rows import RowKey
from rimward.storage.schema import schema
from rimward.storage.tables.bin import BinRow
from rimward.storage.values import Value
from rimward.upgrades.bin_contents import BinContents, RawRow, insert_row, select_rows


def move_to_bin(
    session: Session, key: RowKey, name: str, kind: str, now: datetime, places: Iterable[RowKey] = ()
) -> None:
    """Deletes a row and all that goes with it, and keeps them as one thing in the bin.

    `kind` is the word that the bin shows for it; `places` are the rows that name it and stay.
    """
    database, (table, row_id) = _database(session), key
    rows = tuple(_with_dependants(database, select_rows(database, table, "id = ?", row_id)))
    taken = {(each, row["id"]) for each, row in rows}
    stay = (row for place in places if place not in taken for row in _row(database, place))
    contents = BinContents(rows, tuple(stay))
    database.execute(f'DELETE FROM "{table}" WHERE id = ?', (row_id,))
    session.expire_all()
    session.add(
        BinRow(
            id=new_id(),
            thing_id=row_id,
            name=name,
            kind=kind,
            deleted=now.isoformat(),
            log_number=rows[0][1]["number"] if table == Topic.LOG else None,
            contents=contents.written(),
        )
    )


def put_back(session: Session, contents: BinContents) -> None:
    """Inserts the rows of a thing from the bin. One whose holder is gone comes back on its own."""
    database = _database(session)
    order = [table.name for table in schema().sorted_tables]
    for table, row in sorted(contents.rows, key=lambda each: order.index(each[0])):
        gone = (column for column, holder in holders((table, row)) if not is_there(session, holder))
        insert_row(database, table, row | dict.fromkeys(gone))


def contents_of(row: BinRow) -> BinContents:
    """What a row of the bin holds, or a refusal if its tables or columns are not today's."""
    contents, tables = BinContents.read(row.contents), schema().tables
    if not contents.rows or not all(
        table in tables and each.keys() == set(tables[table].columns.keys())
        for table, each in (*contents.rows, *contents.places)
    ):
        raise Damaged(f"The campaign is damaged: {row.name} in the bin cannot be read.")
    return contents


def value_of(raw: RawRow) -> Any:
    """The frozen value that a row holds, or None if it has none."""
    table, row = raw
    kinds = ((each.name, each.type) for each in schema().tables[table].columns)
    return next((kind.read(row[name]) for name, kind in kinds if isinstance(kind, Value)), None)


def holders(raw: RawRow) -> list[tuple[str, RowKey]]:
    """The rows that this one would be deleted with, each with the column that names it."""
    table, row = raw
    keys = schema().tables[table].foreign_keys
    return [
        (each.parent.name, (each.column.table.name, row[each.parent.name]))
        for each in keys
        if row[each.parent.name] is not None
    ]


def value_now(session: Session, key: RowKey) -> Any:
    """The frozen value of the row with this key, or None if there is no such row."""
    return next(map(value_of, _row(_database(session), key)), None)


def is_there(session: Session, key: RowKey) -> bool:
    return bool(_row(_database(session), key))


def _row(database: sqlite3.Connection, key: RowKey) -> list[RawRow]:
    return select_rows(database, key[0], "id = ?", key[1])


def _with_dependants(database: sqlite3.Connection, rows: list[RawRow]) -> Iterator[RawRow]:
    for table, row in rows:
        yield table, row
        for column in _pointing_at(table):
            found = select_rows(database, column.table.name, f'"{column.name}" = ?', row["id"])
            yield from _with_dependants(database, found)


def _pointing_at(name: str) -> list[Column[Any]]:
    keys = (key for table in schema().sorted_tables for key in table.foreign_keys)
    return [key.parent for key in keys if key.column.table.name == name and key.ondelete == "CASCADE"]


def _database(session: Session) -> sqlite3.Connection:
    session.flush()
    return cast(sqlite3.Connection, session.connection().connection.driver_connection)
