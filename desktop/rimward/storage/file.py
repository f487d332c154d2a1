"""A campaign on disk: recognising one, connecting to it, and saying what went wrong with it."""

import os
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy import Engine, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from rimward.errors import Damaged, FileTrouble, cause_of
from rimward.upgrades.version import VERSION

SUFFIX = ".rimward"
CHARACTER_SUFFIX = ".rimchar"
APPLICATION_ID = int.from_bytes(b"RIMW")

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file is read-only, or has been moved or deleted",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder cannot be opened for writing",
    sqlite3.SQLITE_BUSY: "another program is using the file",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
    sqlite3.SQLITE_NOTADB: "it is not a Rimward campaign",
    sqlite3.SQLITE_IOERR: "the disk reported an error",
}


@contextmanager
def explained(path: Path, verb: str) -> Iterator[None]:
    """Turns trouble with the file into a refusal. A fault in our own SQL stays the error that it is."""
    try:
        yield
    except (sqlite3.Error, DBAPIError) as error:
        code = code_of(error.orig if isinstance(error, DBAPIError) else error)
        if code not in _CAUSES:
            raise
        kind = Damaged if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) else FileTrouble
        raise kind(f"Cannot {verb} {path.name}: {_CAUSES[code]}.") from error
    except OSError as error:
        raise FileTrouble(f"Cannot {verb} {path.name}: {cause_of(error)}.") from error


def code_of(error: BaseException | None) -> int:
    """SQLite's primary result code for an error, or 0 if it is not SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def connect(path: Path | str) -> sqlite3.Connection:
    # Without the driver's own transactions, so that ours cover everything, DDL included.
    database = sqlite3.connect(path, isolation_level=None, timeout=2)
    database.execute("PRAGMA foreign_keys = ON")
    return database


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Opens a file read-only. Unlike `connect`, this never creates it, and can be handed to a thread."""
    # Not Path.as_uri(), which puts a Windows share's server where SQLite allows no name.
    address = quote(
        os.fsencode(path.as_posix() if path.as_posix().startswith("/") else f"/{path.as_posix()}")
    )
    return sqlite3.connect(
        f"file://{address}?mode=ro", uri=True, isolation_level=None, timeout=10, check_same_thread=False
    )


def version_of(database: sqlite3.Connection, path: Path) -> int:
    """The version of a campaign's format. Another program's file is refused, and so is a newer Rimward's."""
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID or version < 1:
        raise Damaged(f"Cannot open {path.name}: it is not a Rimward campaign.")
    if version > VERSION:
        raise FileTrouble(f"Cannot open {path.name}: it was made by a newer Rimward. Please update.")
    return version


def campaign_id(database: sqlite3.Connection, path: Path) -> str:
    """The id of the campaign in a file of any released version."""
    try:
        (found,) = database.execute("SELECT id FROM campaign").fetchone()
    except (sqlite3.OperationalError, TypeError) as error:
        if code_of(error) in _CAUSES:
            raise
        raise Damaged(f"Cannot open {path.name}: it is damaged, and has no name or rules.") from error
    return str(found)


def stamp(database: sqlite3.Connection) -> None:
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {VERSION}")


def make_durable(database: sqlite3.Connection) -> None:
    # People copy the file while it is open. With a write-ahead log such a copy would lack recent changes.
    database.execute("PRAGMA journal_mode = DELETE")
    # With FULL, a power cut could bring the deleted journal back, and so take back the last action.
    database.execute("PRAGMA synchronous = EXTRA")
    # On macOS a plain sync leaves the data in the drive's own cache. Other systems ignore this.
    database.execute("PRAGMA fullfsync = ON")


def flush_to_disk(path: Path) -> None:
    """Waits until a file that was just written is on the disk itself."""
    with path.open("r+b") as stream:
        os.fsync(stream.fileno())
        if sys.platform == "darwin":
            import fcntl

            # Not every file system has it.
            with suppress(OSError):
                fcntl.fcntl(stream.fileno(), fcntl.F_FULLFSYNC)


def engine_for(database: Callable[[], sqlite3.Connection]) -> Engine:
    """An engine that uses the one connection that `database` gives, since the undo triggers live in it.

    It asks again after `dispose(close=False)`.
    """
    engine = create_engine("sqlite://", creator=database, poolclass=StaticPool)
    event.listen(engine, "begin", lambda _: database().execute("BEGIN"))
    return engine


def take_lock(path: Path) -> BaseFileLock:
    lock = FileLock(path.with_name(f".{path.name}.lock"), blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise FileTrouble(f"{path.name} is already open in Rimward. Close it there first.") from None
    return lock
