"""Undo and redo for every table, with no help from the operations.

Temporary triggers write down the statement that reverses each change, cascades and bulk deletes included.
Replaying those statements fires the same triggers, which is where redo comes from: it restores rows and
never runs an operation again, so it cannot reroll.
"""

import sqlite3
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Table

from rimward.frozen import frozen
from rimward.storage.notice import Notice, Topic

MAX_STEPS = 500
_MERGE_WITHIN = timedelta(seconds=5)


@frozen
class UndoStep:
    """One step that can be undone.

    Its reversing statements are those numbered above `after`, up to `last`.
    """

    name: str
    after: int
    last: int
    field: str | None = None
    at: datetime | None = None


@frozen
class Stacks:
    undo: tuple[UndoStep, ...] = ()
    redo: tuple[UndoStep, ...] = ()


class History:
    """The statements that reverse each step.

    It works inside the caller's transaction, and returns the stacks to adopt once that has committed.
    """

    def __init__(self, database: sqlite3.Connection, tables: Iterable[Table]) -> None:
        self._database = database
        database.execute(
            "CREATE TEMP TABLE reversal (number INTEGER PRIMARY KEY AUTOINCREMENT, topic, row_id, statement)"
        )
        for table in tables:
            # SQLite would notice a missing column only when a trigger first fires.
            columns = ",".join(f'each_row."{column.name}"' for column in table.columns)
            database.execute(f'SELECT {columns} FROM main."{table.name}" AS each_row LIMIT 0')
            for trigger in _triggers(table) if table.name in tuple(Topic) else ():
                database.execute(trigger)

    def take_over(self, other: "History") -> None:
        """Takes on the steps of another connection to the same contents."""
        self._database.execute("BEGIN")
        with self._database:
            self._database.executemany(
                "INSERT INTO reversal VALUES (?, ?, ?, ?)", other._database.execute("SELECT * FROM reversal")
            )

    def mark(self) -> int:
        return int(self._database.execute("SELECT coalesce(max(number), 0) FROM reversal").fetchone()[0])

    def notice(self, after: int) -> Notice:
        rows = self._database.execute("SELECT topic, row_id FROM reversal WHERE number > ?", (after,))
        return Notice(frozenset(rows))

    def push(self, stacks: Stacks, step: UndoStep) -> Stacks:
        undo = list(stacks.undo)
        if undo and not stacks.redo and _continues(undo[-1], step):
            step = replace(step, after=undo.pop().after)
        undo.append(step)
        for dropped in (*stacks.redo, *undo[:-MAX_STEPS]):
            self._forget(dropped)
        return Stacks(tuple(undo[-MAX_STEPS:]))

    def reverse(self, step: UndoStep) -> tuple[UndoStep, Notice]:
        """Takes a step back, and gives the step that takes that back in turn."""
        after = self.mark()
        self._database.execute("PRAGMA defer_foreign_keys = ON")
        statements = self._database.execute(
            "SELECT statement FROM reversal WHERE number > ? AND number <= ? ORDER BY number DESC",
            (step.after, step.last),
        )
        for (statement,) in statements.fetchall():
            self._database.execute(statement)
        reversal, notice = UndoStep(step.name, after, self.mark()), self.notice(after)
        self._forget(step)
        return reversal, notice

    def _forget(self, step: UndoStep) -> None:
        self._database.execute(
            "DELETE FROM reversal WHERE number > ? AND number <= ?", (step.after, step.last)
        )


def _continues(earlier: UndoStep, step: UndoStep) -> bool:
    """Whether a step merges into the one before, as quick edits of one field do."""
    if not (step.field and step.field == earlier.field and step.at and earlier.at):
        return False
    return step.at - earlier.at < _MERGE_WITHIN


def _triggers(table: Table) -> list[str]:
    name = f'"{table.name}"'
    columns = [f'"{column.name}"' for column in table.columns]
    values = " || ',' || ".join(f"quote(old.{column})" for column in columns)
    differs = " OR ".join(f"old.{column} IS NOT new.{column}" for column in columns)
    listed = ",".join(columns)
    this_row = "' WHERE id = ' || quote(new.id)"
    reversals = {
        "INSERT": ("1", "new", f"'DELETE FROM {name}' || {this_row}"),
        "UPDATE": (differs, "new", f"'UPDATE {name} SET ({listed}) = (' || {values} || ')' || {this_row}"),
        "DELETE": ("1", "old", f"'INSERT INTO {name} ({listed}) VALUES (' || {values} || ')'"),
    }
    return [
        f"CREATE TEMP TRIGGER undo_{table.name}_{event} AFTER {event} ON main.{name} WHEN {when} BEGIN "
        f"INSERT INTO reversal (topic, row_id, statement) VALUES ('{table.name}', {row}.id, {statement}); END"
        for event, (when, row, statement) in reversals.items()
    ]
