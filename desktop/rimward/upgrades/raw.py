"""What the steps share to work on JSON and on tables, whatever shape those are in."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeAlias, cast

Json: TypeAlias = dict[str, Any]
# Steps leave these for `finishing`. One is a sheet's key for its totals under the old rules; the other
# stands for the digest of a cell that had not been edited since its last revision.
TOTALS_BEFORE = "totals before"
UNEDITED = "unedited"
_ROWS_AT_ONCE = 1000


def objects(value: object) -> list[Json]:
    """The objects in a list. Whatever is malformed is passed over, for the reader to refuse by name."""
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def every_object(value: object) -> Iterator[Json]:
    """All objects within a value, at any depth, innermost first."""
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from every_object(inner)
    if isinstance(value, dict):
        yield value


def text(value: Json, key: str) -> str:
    return found if isinstance(found := value.get(key), str) else ""


def parsed(stored: object) -> Json | None:
    """A stored object, or None if it is something else, or damaged."""
    with suppress(ValueError, TypeError):
        if isinstance(value := json.loads(cast(str, stored)), dict):
            return value
    return None


def written(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def convert_column(
    database: sqlite3.Connection, table: str, column: str, convert: Callable[[Json], object]
) -> None:
    """Has `convert` change each JSON value of a column. A damaged one stays as it is, and the rest open."""
    page = f'SELECT rowid, "{column}" FROM "{table}" WHERE rowid > ? ORDER BY rowid LIMIT {_ROWS_AT_ONCE}'
    last = 0
    while rows := database.execute(page, (last,)).fetchall():
        for last, stored in rows:
            if (value := parsed(stored)) is not None:
                convert(value)
                database.execute(
                    f'UPDATE "{table}" SET "{column}" = ? WHERE rowid = ?', (written(value), last)
                )


def with_sheets(database: sqlite3.Connection, convert: Callable[[Json, Json], object]) -> None:
    """Has `convert` change each character's revisions, given those and the sheet."""
    both = "SELECT id, past, sheet FROM handover JOIN character USING (id)"
    for who, stored, stored_sheet in database.execute(both).fetchall():
        if (revisions := parsed(stored)) and (sheet := parsed(stored_sheet)):
            convert(revisions, sheet)
            database.execute("UPDATE handover SET past = ? WHERE id = ?", (written(revisions), who))
