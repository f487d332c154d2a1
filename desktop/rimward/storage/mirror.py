"""A temporary copy of the open campaign, which has every step, for when its file is overwritten or goes."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

from rimward.storage import file
from rimward.storage.file_marks import FileMark, mark_of
from rimward.storage.opening import OpenedFile
from rimward.storage.rows import Rows, write_rows


class Mirror:
    """The copy. That of a large file is made in the background, and its first use waits for it.

    Made `lazily`, any is, and not until `begin` or that use.
    """

    def __init__(self, opened: OpenedFile, mark: FileMark | None, *, lazily: bool = False) -> None:
        self._path = opened.path
        self._copy: sqlite3.Connection | None = None
        self._copying: Thread | None = None
        if opened.is_a_copy or not mark or (mark.is_small and not lazily):
            self._copy = _copy_of(opened.database)
        else:
            self._copying = Thread(target=self._copy_file, args=(file.connect_to_read(self._path), mark))
        if not lazily:
            self.begin()

    def begin(self) -> None:
        if self._copying and self._copying.ident is None:
            self._copying.start()

    @property
    def database(self) -> sqlite3.Connection | None:
        """The copy, or None if the file could not be read or was overwritten before it was copied."""
        if self._copying:
            self.begin()
            self._copying.join()
        return self._copy

    def follow(self, rows: Rows, source: sqlite3.Connection) -> None:
        """Takes on the rows that `source` has just committed."""
        if copy := self.database:
            with suppress(sqlite3.Error):
                write_rows(copy, rows)
                return
            copy.close()
        self._copy = _copy_of(source)

    def close(self) -> None:
        if copy := self.database:
            copy.close()

    def _copy_file(self, source: sqlite3.Connection, mark: FileMark) -> None:
        with closing(source):
            copy = _copy_of(source)
        if copy and _was_overwritten(self._path, mark):
            copy.close()
        else:
            self._copy = copy


def _was_overwritten(path: Path, mark: FileMark) -> bool:
    now = mark_of(path)
    return bool(now and now.identity == mark.identity and now != mark)


def _copy_of(source: sqlite3.Connection) -> sqlite3.Connection | None:
    """A copy in a temporary file or, if that disk is full, in memory."""
    for place in ("", ":memory:"):
        copy = sqlite3.connect(place, isolation_level=None, check_same_thread=False)
        try:
            copy.execute("PRAGMA journal_mode = MEMORY")
            copy.execute("PRAGMA cache_size = 100")
            source.backup(copy)
        except sqlite3.Error:
            copy.close()
        else:
            return copy
    return None
