"""Takes the bin up the ladder, so that no step needs to know of it.

Each deleted thing is put back in an empty campaign of the old version, upgraded there, and taken out again.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress

from rimward.errors import Damaged
from rimward.upgrades.bin_contents import BinContents, RawRow, insert_row, select_rows

# Without the tables that a full-text index makes for itself.
_SCHEMA = """
SELECT type, name, sql FROM sqlite_master AS part
WHERE sql NOTNULL AND name NOT GLOB 'sqlite_*' AND NOT EXISTS (
    SELECT 1 FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL%' AND part.type = 'table'
    AND part.name GLOB name || '_*'
) ORDER BY type != 'table'"""
Climb = Callable[[sqlite3.Connection], object]


def upgrade_bin(database: sqlite3.Connection, climb: Climb) -> None:
    """Converts what is in the bin, if this version has one. Call it before the tables are converted."""
    if "bin" not in _tables(database):
        return
    given = {(table, row["id"]) for table, row in _upgraded(database, (), climb)}
    for (key,) in database.execute("SELECT id FROM bin").fetchall():
        (stored,) = database.execute("SELECT contents FROM bin WHERE id = ?", (key,)).fetchone()
        # A damaged one stays as it is, and the rest open.
        with suppress(Damaged, LookupError, TypeError, AttributeError, sqlite3.DatabaseError):
            old = BinContents.read(stored)
            made = _upgraded(database, (*old.rows, *old.places), climb)
            made = [(table, row) for table, row in made if (table, row["id"]) not in given]
            database.execute("UPDATE bin SET contents = ? WHERE id = ?", (_sorted(made, old).written(), key))


def _upgraded(database: sqlite3.Connection, rows: tuple[RawRow, ...], climb: Climb) -> list[RawRow]:
    """All the rows of a campaign that has only these and its rules, once it is upgraded."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as alone:
        for _, _, statement in database.execute(_SCHEMA).fetchall():
            alone.execute(statement)
        for table, row in (*select_rows(database, "campaign"), *rows):
            insert_row(alone, table, row)
        climb(alone)
        return [row for table in _tables(alone) for row in select_rows(alone, table)]


def _tables(database: sqlite3.Connection) -> list[str]:
    return [name for _, name, sql in database.execute(_SCHEMA) if sql.startswith("CREATE TABLE")]


def _sorted(rows: list[RawRow], old: BinContents) -> BinContents:
    """Parts the upgraded rows as they were parted, by id, since a step may move a row to another table."""
    stayed = {row["id"] for _, row in old.places}
    own_table, own = old.rows[0]
    rows.sort(key=lambda each: (each[1]["id"] != own["id"], each[0] != own_table))
    return BinContents(
        tuple(each for each in rows if each[1]["id"] not in stayed),
        tuple(each for each in rows if each[1]["id"] in stayed),
    )
