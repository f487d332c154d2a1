"""What a row of the bin holds: rows of other tables, just as SQLite had them, so any version can read it."""

import json
import sqlite3
from base64 import b64decode, b64encode
from typing import Any, TypeAlias

from rimward.errors import Damaged
from rimward.frozen import frozen

# A table's name, and one of its rows by column.
RawRow: TypeAlias = tuple[str, dict[str, Any]]


@frozen
class BinContents:
    """The rows that were deleted together, the thing's own first.

    `places` are the rows that stayed but named it, such as its encounters, as they were then.
    """

    rows: tuple[RawRow, ...]
    places: tuple[RawRow, ...] = ()

    @staticmethod
    def read(text: str) -> "BinContents":
        try:
            body = json.loads(text, object_hook=_with_bytes)
            rows, places = (tuple((str(name), dict(row)) for name, row in body[key]) for key in _KEYS)
        except (LookupError, TypeError, ValueError) as error:
            raise Damaged("The campaign is damaged: something in the bin cannot be read.") from error
        return BinContents(rows, places)

    def written(self) -> str:
        body = dict(zip(_KEYS, (self.rows, self.places), strict=True))
        return json.dumps(body, ensure_ascii=False, separators=(",", ":"), default=_without_bytes)


_KEYS = ("rows", "places")


def _without_bytes(value: bytes) -> dict[str, str]:
    return {"base64": b64encode(value).decode()}


def _with_bytes(value: dict[str, Any]) -> object:
    if "id" in value or "rows" in value:
        return value
    return b64decode(value["base64"], validate=True)


def select_rows(database: sqlite3.Connection, table: str, where: str = "1", *values: object) -> list[RawRow]:
    cursor = database.execute(f'SELECT * FROM "{table}" WHERE {where}', values)
    names = [each[0] for each in cursor.description]
    return [(table, dict(zip(names, row, strict=True))) for row in cursor]


def insert_row(database: sqlite3.Connection, table: str, row: dict[str, Any]) -> None:
    columns, places = ",".join(map(_quoted, row)), ",".join("?" * len(row))
    database.execute(f"INSERT INTO {_quoted(table)} ({columns}) VALUES ({places})", tuple(row.values()))


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
