"""An open campaign: the one path for reading it and the one for writing it."""

import sqlite3
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import Any, Self, TypeVar

from sqlmodel import Session, SQLModel

from rimward.errors import Damaged, Refusal
from rimward.storage import copies, file, log_index
from rimward.storage.history import History, Stacks, UndoStep
from rimward.storage.notice import Notice, Topic
from rimward.storage.tables import CampaignRow
from rimward.storage.upgrading import UpgradeReport, upgrade, upgraded_copy
from rimward.upgrades.version import VERSION

T = TypeVar("T")
# No remembered query reads these, and they change too often to forget the others for.
_NOT_REMEMBERED = (Topic.LOG, Topic.CONTEST)
Clock = Callable[[], datetime]


def _now() -> datetime:
    return datetime.now(UTC)


class Campaign:
    """An open campaign file, with its undo history. Use it from one thread only."""

    def __init__(
        self, path: Path, *, read_only: bool = False, random: Random | None = None, clock: Clock = _now
    ) -> None:
        self.path = path
        self.random = random or Random()
        self.clock = clock
        # "Roll in secret": while it is on, whatever is logged is the GM's.
        self.in_secret = False
        self.listeners: list[Callable[[Notice], None]] = []
        # Set if opening has brought the file up from an older format.
        self.upgrade: UpgradeReport | None = None
        self.damage: Damaged | None = None
        self.on_damage: Callable[[Damaged], None] = lambda _: None
        self._stacks = Stacks()
        self._session: Session | None = None
        self._writing = False
        self._changes_before = 0
        self._remembered: dict[Hashable, Any] = {}
        with ExitStack() as opened, file.explained(path, "open"):
            if not path.is_file():
                raise Damaged(f"Cannot open {path.name}: there is no such file in {path.absolute().parent}.")
            self.path = path.resolve()
            database = file.connect(self.path)
            opened.callback(database.close)
            is_old = file.version_of(database, path) < VERSION
            if not read_only:
                opened.callback(file.take_lock(self.path).release)
                file.make_durable(database)
            if is_old and read_only:
                database = upgraded_copy(database, path)
                opened.callback(database.close)
            elif is_old:
                self.upgrade = self._upgrade(database)
            self._database = database
            try:
                self._history = History(database, SQLModel.metadata.sorted_tables)
            except sqlite3.OperationalError as error:
                raise Damaged(f"Cannot open {path.name}: the file is damaged ({error}).") from error
            database.execute(f"PRAGMA query_only = {int(read_only)}")
            self._engine = file.engine_for(database)
            opened.callback(self._engine.dispose)
            self._opened = opened.pop_all()

    def _upgrade(self, database: sqlite3.Connection) -> UpgradeReport:
        # Late, as the Table starts without it.
        from rimward.storage.backups import back_up_before_upgrade, folder_for

        try:
            (campaign_id,) = database.execute("SELECT id FROM campaign").fetchone()
        except (sqlite3.OperationalError, TypeError) as error:
            raise Damaged(f"Cannot open {self.path.name}: its name and rules are missing.") from error
        backup = back_up_before_upgrade(self.path, folder_for(self.path, campaign_id), self.clock())
        return UpgradeReport(backup.path, tuple(upgrade(database, self.path)))

    @staticmethod
    def create_file(path: Path, row: CampaignRow) -> None:
        """Makes a campaign's file. It never overwrites, and leaves nothing behind if it fails."""
        with file.explained(path, "create"), ExitStack() as failure:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
            failure.callback(path.unlink)
            database = file.connect(path)
            failure.callback(database.close)
            engine = file.engine_for(database)
            with Session(engine) as session, session.begin():
                SQLModel.metadata.create_all(session.connection())
                for statement in log_index.SCHEMA:
                    database.execute(statement)
                session.add(row)
                file.stamp(database)
            engine.dispose()
            failure.pop_all()

    def save_copy(self, target: Path) -> None:
        """Saves a copy of the campaign.

        It reads through the open connection, so it can rescue one whose file has been deleted.
        """
        copies.save_copy(self._database, self.path, target)

    def close(self) -> None:
        self.listeners.clear()
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """Gives a database session to read with. Inside a step, it sees what the step has written so far."""
        if self._session:
            self._session.flush()
            yield self._session
        else:
            with self._transaction("read") as session:
                yield session

    def remember(self, key: Hashable, read: Callable[[], T]) -> T:
        """The result of a query, kept until the campaign changes. It must not read the log or the contest."""
        if self._writing and self._has_written():
            return read()
        if key not in self._remembered:
            self._remembered[key] = read()
        result: T = self._remembered[key]
        return result

    def _has_written(self) -> bool:
        """Whether the step under way has changed anything yet. Until then, what is remembered still holds."""
        assert self._session
        pending = self._session.new or self._session.dirty or self._session.deleted
        return bool(pending) or self._database.total_changes != self._changes_before

    @contextmanager
    def step(self, name: str, field: str | None = None) -> Iterator[Session]:
        """Opens one transaction, which is one named undo step and one notice.

        A step inside another is part of it. Quick steps that name the same `field` merge into one.
        """
        if self._session:
            assert self._writing, "a step cannot begin while reading"
            yield self._session
            return
        with self._transaction("save to", writing=True) as session:
            after = self._history.mark()
            yield session
            session.flush()
            notice = self._history.notice(after)
            step = UndoStep(name, after, self._history.mark(), field, self.clock())
            stacks = self._history.push(self._stacks, step) if notice.rows else self._stacks
        self._committed(stacks, notice)

    @property
    def undo_name(self) -> str | None:
        return self._stacks.undo[-1].name if self._stacks.undo else None

    @property
    def redo_name(self) -> str | None:
        return self._stacks.redo[-1].name if self._stacks.redo else None

    def undo(self) -> None:
        undo, redo = self._stacks.undo, self._stacks.redo
        step, notice = self._reverse(undo, "undo")
        self._committed(Stacks(undo[:-1], (*redo, step)), notice)

    def redo(self) -> None:
        undo, redo = self._stacks.undo, self._stacks.redo
        step, notice = self._reverse(redo, "redo")
        self._committed(Stacks((*undo, step), redo[:-1]), notice)

    def _reverse(self, stack: tuple[UndoStep, ...], verb: str) -> tuple[UndoStep, Notice]:
        if not stack:
            raise Refusal(f"There is nothing to {verb}.")
        with self._transaction("save to", writing=True):
            return self._history.reverse(stack[-1])

    @contextmanager
    def _transaction(self, verb: str, *, writing: bool = False) -> Iterator[Session]:
        session = Session(self._engine, expire_on_commit=False)
        self._session, self._writing = session, writing
        self._changes_before = self._database.total_changes
        try:
            with file.explained(self.path, verb), session, session.begin():
                # Begins now rather than at the first query, as the history uses the connection directly.
                session.connection()
                yield session
        except Damaged as damage:
            self.damage = damage
            self.on_damage(damage)
            raise
        finally:
            self._session, self._writing = None, False

    def _committed(self, stacks: Stacks, notice: Notice) -> None:
        self._stacks = stacks
        if any(topic not in _NOT_REMEMBERED for topic, _ in notice.rows):
            self._remembered.clear()
        if notice.rows:
            for listener in list(self.listeners):
                listener(notice)
