"""Opening a campaign's file: for writing where that is allowed, and else for reading."""

import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import datetime
from functools import cached_property
from pathlib import Path

from rimward.errors import Damaged
from rimward.storage import file
from rimward.storage.history import History
from rimward.storage.schema import schema
from rimward.storage.upgrading import UpgradeReport, upgrade, upgraded_copy
from rimward.upgrades.version import VERSION

# So many pages that no change reaches the file before its commit. Until then, a step can be dropped without
# touching a file that was overwritten meanwhile.
_PAGES_HELD_BACK = 2**24 - 1


class OpenedFile:
    """A connection to a campaign in the present format, with its lock and its undo triggers.

    An old file is upgraded; if it is only read, a temporary copy is. Opened `lazily`, it loads
    no table until its `history` is wanted.
    """

    def __init__(
        self, path: Path, clock: Callable[[], datetime], *, read_only: bool = False, lazily: bool = False
    ) -> None:
        self.upgrade: UpgradeReport | None = None
        self._lock = ExitStack()
        with ExitStack() as opened, file.explained(path, "open"):
            opened.push(self._lock)
            database = opened.enter_context(closing(connect_to_campaign(path)))
            self.path = path.resolve()
            is_old = file.version_of(database, path) < VERSION
            self.campaign_id = file.campaign_id(database, path)
            self.is_writable = not read_only and self._lock_for_writing(database)
            if self.is_writable:
                file.make_durable(database)
            else:
                self.unlock()
            self.is_a_copy = is_old and not self.is_writable
            if self.is_a_copy:
                with closing(database):
                    database = opened.enter_context(closing(upgraded_copy(database, path)))
            elif is_old:
                self.upgrade = self._upgrade(database, clock())
            self.database = database
            if not lazily:
                _ = self.history
            database.execute(f"PRAGMA main.cache_spill = {_PAGES_HELD_BACK}")
            self._opened = opened.pop_all()

    @cached_property
    def history(self) -> History:
        """The undo triggers. Making them finds any table or column that is missing."""
        try:
            return History(self.database, schema().sorted_tables)
        except sqlite3.OperationalError as error:
            raise Damaged(f"Cannot open {self.path.name}: the file is damaged ({error}).") from error

    def unlock(self) -> None:
        self._lock.close()

    def close(self) -> None:
        self._opened.close()

    def _lock_for_writing(self, database: sqlite3.Connection) -> bool:
        try:
            self._lock.callback(file.take_lock(self.path).release)
        except OSError:
            return False
        return can_write(database)

    def _upgrade(self, database: sqlite3.Connection, now: datetime) -> UpgradeReport:
        # Late, as the Table starts without it.
        from rimward.storage.backups import back_up_before_upgrade

        backup = back_up_before_upgrade(self.path, self.campaign_id, now)
        return UpgradeReport(backup.path, tuple(upgrade(database, self.path)))


def connect_to_campaign(path: Path) -> sqlite3.Connection:
    if not path.is_file():
        raise Damaged(f"Cannot open {path.name}: there is no such file in {path.absolute().parent}.")
    return file.connect(path.resolve())


def can_write(database: sqlite3.Connection) -> bool:
    """Whether the file and its folder may be written, found by beginning a change and dropping it.

    Permissions cannot tell: Windows has access lists, and a share or a drive has rules of its own.
    """
    try:
        database.execute("BEGIN IMMEDIATE")
        database.execute(f"PRAGMA application_id = {file.APPLICATION_ID}")
    except sqlite3.OperationalError as error:
        # A full or busy disk is reported at each change instead.
        return file.code_of(error) not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
    finally:
        database.rollback()
    return True
