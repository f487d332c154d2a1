"""Whole, checked copies of a campaign file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from uuid import uuid4

from sqlmodel import SQLModel

from rimward.errors import Damaged, Refusal
from rimward.storage import file
from rimward.storage.values import Value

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


def copy_checked(source: sqlite3.Connection, path: Path, target: Path) -> None:
    """`path` is the source's, to name it."""
    with closing(file.connect(target)) as copy:
        # The last batch would wait for the disk with the source locked. Callers sync what they keep.
        copy.execute("PRAGMA synchronous = OFF")
        source.backup(copy, pages=_PAGES_AT_ONCE)
        check_whole(copy, path)


def check_whole(database: sqlite3.Connection, path: Path) -> None:
    file.check_stamp(database, path)
    is_whole = database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    for table in SQLModel.metadata.sorted_tables:
        for column in (each.name for each in table.columns if isinstance(each.type, Value)):
            unreadable = (
                f'SELECT 1 FROM "{table.name}" WHERE "{column}" NOTNULL AND NOT json_valid("{column}")'
            )
            is_whole = is_whole and not database.execute(unreadable).fetchone()
    if not is_whole:
        raise Damaged(f"{path.name} is damaged.")


def save_copy(source: sqlite3.Connection, path: Path, target: Path) -> None:
    """A copy in which nothing that was deleted lingers. It never replaces a file."""
    if target.exists():
        raise Refusal(f"{target.name} already exists, and a copy never replaces a file. Choose another name.")
    with file.explained(target, "write"), draft_in(target.parent) as draft:
        copy_checked(source, path, draft)
        with closing(file.connect(draft)) as copy:
            copy.execute("INSERT INTO log_index (log_index) VALUES ('rebuild')")
            copy.execute("VACUUM")
        draft.rename(target)
