"""Whole, checked copies of a campaign file."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from uuid import uuid4

from sqlmodel import SQLModel

from rimward.errors import Damaged, Refusal
from rimward.storage import file
from rimward.storage.upgrading import upgraded_copy
from rimward.storage.values import Value
from rimward.upgrades.version import VERSION

# The source is locked only for each batch, so a long copy never holds up a roll.
_PAGES_AT_ONCE = 256


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A name to build a file under. Whatever has not been renamed by the end is removed."""
    draft = folder / f".{uuid4().hex}.part"
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def copy_to(source: sqlite3.Connection, target: Path) -> None:
    with closing(file.connect(target)) as copy:
        # The last batch would wait for the disk with the source locked. Callers sync what they keep.
        copy.execute("PRAGMA synchronous = OFF")
        source.backup(copy, pages=_PAGES_AT_ONCE)


def check_whole(copy: Path, path: Path) -> None:
    """Refuses a damaged copy of any released version. `path` is what the message calls it."""
    with ExitStack() as opened:
        database = opened.enter_context(closing(file.connect(copy)))
        version = file.version_of(database, path)
        if database.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise Damaged(f"{path.name} is damaged.")
        if version < VERSION:
            database = opened.enter_context(closing(upgraded_copy(database, path)))
        if not _values_read(database):
            raise Damaged(f"{path.name} is damaged.")


def _values_read(database: sqlite3.Connection) -> bool:
    return not any(
        database.execute(f'SELECT 1 FROM "{table.name}" WHERE NOT json_valid("{column.name}")').fetchone()
        for table in SQLModel.metadata.sorted_tables
        for column in table.columns
        if isinstance(column.type, Value)
    )


def save_copy(source: sqlite3.Connection, path: Path, target: Path) -> None:
    """Saves a copy in which nothing that was deleted lingers. It never replaces a file."""
    if target.exists():
        raise Refusal(f"{target.name} already exists, and a copy never replaces a file. Choose another name.")
    with file.explained(target, "write"), draft_in(target.parent) as draft:
        copy_to(source, draft)
        check_whole(draft, path)
        with closing(file.connect(draft)) as copy:
            copy.execute("INSERT INTO log_index (log_index) VALUES ('rebuild')")
            copy.execute("VACUUM")
        draft.rename(target)
