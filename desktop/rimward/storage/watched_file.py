"""The open campaign's file, watched for what other programs do to it, such as a sync client."""

import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from itertools import islice
from pathlib import Path

from rimward.errors import Damaged, FileTrouble, Refusal
from rimward.storage import file
from rimward.storage.file_marks import FileMark, mark_of, may_differ, renamed_to
from rimward.storage.file_news import FileNews, reloaded, stranded, upgraded
from rimward.storage.history import History
from rimward.storage.mirror import Mirror
from rimward.storage.notice import Notice
from rimward.storage.opening import OpenedFile, can_write
from rimward.storage.rows import Rows, read_rows

_ROWS_PROBED = 3


class WatchedFile:
    """A campaign's file, and a mirror of what is open.

    Once the file has changed from outside, the two are *apart*: reading goes to the mirror and writing is
    refused, until `catch_up` has opened the file again. With `read_only`, nothing is watched or locked.
    """

    def __init__(
        self,
        path: Path,
        clock: Callable[[], datetime],
        on_reload: Callable[[Notice], None],
        *,
        read_only: bool,
        lazily: bool,
    ) -> None:
        self._clock, self._on_reload = clock, on_reload
        self.opened = OpenedFile(path, clock, read_only=read_only, lazily=lazily)
        self.path = self.opened.path
        # What there is to say of the latest outside change.
        self.news: FileNews | None = None
        self.on_news: Callable[[], None] = lambda: None
        self.is_apart = self._is_closed = False
        # False while what is open is just as another computer left it, and so is not ours to rescue.
        self._has_own_work = True
        self._rescued: Path | None = None
        self._written: Rows = {}
        self._probes: Rows = {}
        self._polled: FileMark | None = None
        self._unreadable: FileMark | None = None
        self._mirror: Mirror | None = None
        self.engine = file.engine_for(lambda: self.database)
        with ExitStack() as failure, file.explained(path, "open"):
            failure.callback(self.opened.close)
            self._attach(mark_of(self.path))
            self._mirror = None if read_only else Mirror(self.opened, self._mark, lazily=lazily)
            failure.pop_all()

    @property
    def database(self) -> sqlite3.Connection:
        """The connection that has what is open."""
        return (self.is_apart and self._mirror and self._mirror.database) or self.opened.database

    @property
    def history(self) -> History:
        return self.opened.history

    def finish_opening(self) -> None:
        """Does what opening `lazily` left undone, and refuses a file that lacks a table."""
        if self._mirror:
            self._mirror.begin()
        with file.explained(self.path, "open"):
            _ = self.opened.history

    def look(self) -> bool:
        """Whether the file seems to be as it was left. It is cheap enough for every query."""
        if self._mirror and not self.is_apart and may_differ(self._mark, mark_of(self.path)):
            self._part()
        return not self.is_apart

    def poll(self) -> None:
        """Catches up with a change once the file is as it was at the call before, and so has settled."""
        if not self.look():
            now = mark_of(self.path)
            before, self._polled = self._polled, now or FileMark((0, 0), 0, 0, 0)
            if before == self._polled and (now is None or may_differ(self._unreadable, now)):
                with suppress(FileTrouble):
                    self.catch_up()

    def get_ready_to_write(self) -> None:
        """Refuses a step unless the file can be written, and holds what the step was worked out from."""
        self.finish_opening()
        if self._mirror:
            if not self.opened.is_writable and self._has_become_writable():
                self._part()
            if not self._look_closely() and self.catch_up():
                raise FileTrouble(
                    f"{self.path.name} was changed outside Rimward, and has been reloaded. "
                    "Your last action was not made; do it again if you still want it."
                )
            # A write would make the first copying start again.
            _ = self._mirror.database
        if not self.opened.is_writable:
            raise FileTrouble(f"Cannot save to {self.path.name}: the file or its folder is read-only.")

    def about_to_commit(self, notice: Notice) -> None:
        """Notes a step's rows for the mirror, and refuses it if the file has changed since it began."""
        self._written = read_rows(self.opened.database, notice.rows)
        if mark_of(self.path) != self._mark:
            raise FileTrouble(f"Cannot save to {self.path.name}: it is being changed outside Rimward.")

    def committed(self) -> None:
        rows, self._written = self._written, {}
        self._mark = mark_of(self.path)
        if rows and self._mirror:
            self._mirror.follow(rows, self.opened.database)
            self._probes = dict(islice(rows.items(), _ROWS_PROBED))
            self._has_own_work, self._rescued = True, None

    def catch_up(self) -> bool:
        """Opens the file again, and gives whether it holds something else now.

        What would be lost is rescued first. If the file cannot take the place of what is open, it refuses.
        """
        self._part()
        mark, was_writable = mark_of(self.path), self.opened.is_writable
        try:
            notice, loses = self._difference()
            if loses and self._has_own_work:
                self._rescue()
            self._reopen(mark, is_same=not notice.rows)
        except Refusal as refusal:
            self._unreadable = mark if isinstance(refusal, Damaged) else None
            raise FileTrouble(self._strand(refusal, must_rescue=not mark).words) from refusal
        if notice.rows:
            news = reloaded(self.path, self._rescued, self.opened.upgrade)
            self._has_own_work, self._rescued = False, None
            self._on_reload(notice)
            self._tell(news)
        elif self.opened.upgrade:
            self._tell(upgraded(self.opened.upgrade))
        elif (self.news and self.news.is_stranded) or self.opened.is_writable != was_writable:
            self._tell(None)
        return bool(notice.rows)

    def carry_on_elsewhere(self) -> None:
        """Leaves a file that is gone, unreadable or read-only for one that holds what is open."""
        self._look_closely()
        new = (self.news and self.news.renamed) or self._rescue()
        if not new:
            raise FileTrouble(f"{self.path.name} was overwritten as it opened, so there is nothing to copy.")
        self.path, self._rescued = new.resolve(), None
        self.catch_up()
        self._tell(None)

    def secure(self) -> FileNews | None:
        """Rescues what closing would lose, and gives the news of that. It refuses if it finds no place."""
        if self._is_closed or self._look_closely():
            return None
        try:
            if not (self._difference()[1] and self._has_own_work):
                return None
            trouble: Refusal | None = None
        except Refusal as refusal:
            trouble = refusal
        return stranded(self.path, trouble, self._rescue(), renamed_to(self._mark, self.path))

    def close(self, *, rescue: bool) -> None:
        try:
            if rescue:
                self.secure()
        finally:
            self._is_closed = True
            self.engine.dispose()
            self.opened.close()
            if self._mirror:
                self._mirror.close()

    def _attach(self, mark: FileMark | None) -> None:
        self._mark, self._probes = mark, {}
        self._data_version = self.opened.database.execute("PRAGMA data_version").fetchone()
        self.is_apart, self._polled, self._unreadable = False, None, None
        self.engine.dispose(close=False)

    def _part(self) -> None:
        self.is_apart = True
        self.engine.dispose(close=False)

    def _look_closely(self) -> bool:
        """Looks inside the file too, since a file's time can be too coarse to show a change.

        A file that goes on from ours has another count of changes, and any other lacks our last step.
        """
        if self.look() and self._mirror:
            database = self.opened.database
            try:
                # SQLite would trust its cached pages for as long as the count is the same.
                database.execute("PRAGMA shrink_memory")
                same_count = database.execute("PRAGMA data_version").fetchone() == self._data_version
                if not same_count or read_rows(database, self._probes) != self._probes:
                    self._part()
            except sqlite3.Error:
                self._part()
        return not self.is_apart

    def _has_become_writable(self) -> bool:
        with suppress(OSError, sqlite3.Error), ExitStack() as opened:
            if self.path.is_file():
                opened.callback(file.take_lock(self.path).release)
                return can_write(opened.enter_context(closing(file.connect(self.path))))
        return False

    def _difference(self) -> tuple[Notice, bool]:
        # Late, as the Table starts without it.
        from rimward.storage.arrivals import difference

        return difference(self._mirror.database if self._mirror else None, self.path, self.opened.campaign_id)

    def _reopen(self, mark: FileMark | None, *, is_same: bool) -> None:
        """Opens the file that has this mark. If it holds the same, the mirror and the undo history stay."""
        still_changing = FileTrouble(f"Cannot open {self.path.name}: it is still being written.")
        if mark_of(self.path) != mark:
            raise still_changing
        self.opened.unlock()
        with ExitStack() as failure, file.explained(self.path, "open"):
            opened = failure.enter_context(closing(OpenedFile(self.path, self._clock)))
            mark, mirror = mark_of(self.path) if opened.upgrade else mark, self._mirror
            if is_same:
                opened.history.take_over(self.opened.history)
            else:
                mirror = failure.enter_context(closing(Mirror(opened, mark)))
            if mark_of(self.path) != mark:
                raise still_changing
            failure.pop_all()
        old, old_mirror = self.opened, self._mirror
        self.opened, self._mirror = opened, mirror
        self._attach(mark)
        old.close()
        if old_mirror and old_mirror is not mirror:
            old_mirror.close()

    def _rescue(self) -> Path | None:
        """Saves what is open as a new file, unless that has been done since the last step."""
        from rimward.storage.copies import rescue

        if not (self._rescued and self._rescued.is_file()) and self._mirror and self._mirror.database:
            why = "rescued" if self.is_apart else "copied"
            self._rescued = rescue(self._mirror.database, self.path, why, self._clock())
        return self._rescued

    def _strand(self, trouble: Refusal, *, must_rescue: bool) -> FileNews:
        failure = ""
        try:
            if must_rescue or self._has_own_work:
                self._rescue()
        except Refusal as refusal:
            failure = str(refusal)
        news = stranded(self.path, trouble, self._rescued, renamed_to(self._mark, self.path), failure)
        self._tell(news)
        return news

    def _tell(self, news: FileNews | None) -> None:
        self.news = news
        self.on_news()
