"""An open campaign: the one path for reading it and the one for writing it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import Any, Self, TypeVar

from sqlmodel import Session

from rimward.errors import Damaged, Refusal
from rimward.storage import file, log_index, search_index
from rimward.storage.history import Stacks, UndoStep
from rimward.storage.notice import Notice, Topic
from rimward.storage.schema import schema
from rimward.storage.tables.campaign import CampaignRow
from rimward.storage.upgrading import UpgradeReport
from rimward.storage.values import first_value
from rimward.storage.watched_file import WatchedFile

T = TypeVar("T")
# No remembered query reads these, and they change too often to forget the others for.
_NOT_REMEMBERED = (Topic.LOG, Topic.CONTEST)
Clock = Callable[[], datetime]


def _now() -> datetime:
    return datetime.now(UTC)


class Campaign:
    """An open campaign file, with its undo history. Use it from one thread only.

    Opened `lazily`, as for the first paint, it leaves the rest to `file.finish_opening` or a change.
    """

    def __init__(
        self,
        path: Path,
        *,
        read_only: bool = False,
        random: Random | None = None,
        clock: Clock = _now,
        lazily: bool = False,
    ) -> None:
        self.random = random or Random()
        self.clock = clock
        # "Roll in secret": while it is on, whatever is logged is the GM's.
        self.in_secret = False
        self.listeners: list[Callable[[Notice], None]] = []
        self.damage: Damaged | None = None
        self.on_damage: Callable[[Damaged], None] = lambda _: None
        self._stacks = Stacks()
        self._session: Session | None = None
        self._writing = False
        self._changes_before = 0
        self._remembered: dict[Hashable, Any] = {}
        self._kept: dict[Hashable, tuple[tuple[Topic, ...], Any]] = {}
        self._step_began = 0
        self.file = WatchedFile(
            path, lambda: self.clock(), self._reloaded, read_only=read_only, lazily=lazily
        )

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def upgrade(self) -> UpgradeReport | None:
        """What was done to the file, if it was of an older format when it was last opened or reloaded."""
        return self.file.opened.upgrade

    @staticmethod
    def create_file(path: Path, row: CampaignRow) -> None:
        """Makes a campaign's file. It never overwrites, and leaves nothing behind if it fails."""
        with file.explained(path, "create"), ExitStack() as failure:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
            failure.callback(path.unlink)
            database = file.connect(path)
            failure.callback(database.close)
            engine = file.engine_for(lambda: database)
            with Session(engine) as session, session.begin():
                schema().create_all(session.connection())
                for statement in log_index.SCHEMA:
                    database.execute(statement)
                search_index.create(database)
                session.add(row)
                file.stamp(database)
            engine.dispose()
            failure.pop_all()

    def save_copy(self, target: Path) -> None:
        """Saves a copy of what is open, whatever has become of its file, without the bin."""
        # Late, as the Table starts without it.
        from rimward.storage.copies import save_copy

        self.file.look()
        save_copy(self.file.database, self.path, target)

    def close(self, *, rescue: bool = True) -> None:
        """Closes the campaign. With `rescue`, what its file no longer holds is first saved beside it."""
        self.listeners.clear()
        self.file.close(rescue=rescue)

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
            self.file.look()
            with self._transaction("read") as session:
                yield session

    def has_any(self, topic: Topic) -> bool:
        """Whether a topic's table has a row. It does not load the table."""
        with self.reading() as session:
            return bool(session.connection().exec_driver_sql(f'SELECT 1 FROM "{topic}" LIMIT 1').first())

    def value_of(self, column: T, **where: object) -> T | None:
        """One stored value: `value_of(CharacterRow.sheet, id=who)`. It is far quicker than `reading`."""
        if self._session:
            self._session.flush()
        else:
            self.file.look()
        # Within a session, the session tells of any trouble.
        with nullcontext() if self._session else self._watching("read"):
            found: T | None = first_value(self.file.database, column, where)
            return found

    def remember(self, key: Hashable, read: Callable[[], T]) -> T:
        """The result of a query, kept until the campaign changes. It must not read the log or the contest."""
        if self._writing and self._has_written():
            return read()
        if key not in self._remembered:
            self._remembered[key] = read()
        result: T = self._remembered[key]
        return result

    def keep(self, key: Hashable, topics: tuple[Topic, ...], read: Callable[[], T]) -> T:
        """The result of a query that reads only these topics, kept until one of them changes."""
        if self._session and self._writing and self._has_written():
            self._session.flush()
            if self.file.history.notice(self._step_began).touches(*topics):
                return read()
        if key not in self._kept:
            self._kept[key] = topics, read()
        result: T = self._kept[key][1]
        return result

    def _has_written(self) -> bool:
        """Whether the step under way has changed anything yet. Until then, what is remembered still holds."""
        assert self._session
        pending = self._session.new or self._session.dirty or self._session.deleted
        return bool(pending) or self.file.database.total_changes != self._changes_before

    @contextmanager
    def step(self, name: str, field: str | None = None) -> Iterator[Session]:
        """Opens one transaction, which is one named undo step and one notice.

        A step inside another is part of it. Quick steps that name the same `field` merge into one.
        """
        if self._session:
            assert self._writing, "a step cannot begin while reading"
            yield self._session
            return
        self.file.get_ready_to_write()
        with self._transaction("save to", writing=True) as session:
            after = self._step_began = self.file.history.mark()
            yield session
            session.flush()
            notice = self.file.history.notice(after)
            step = UndoStep(name, after, self.file.history.mark(), field, self.clock())
            stacks = self.file.history.push(self._stacks, step) if notice.rows else self._stacks
            self.file.about_to_commit(notice)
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
        self.file.get_ready_to_write()
        with self._transaction("save to", writing=True):
            step, notice = self.file.history.reverse(stack[-1])
            self.file.about_to_commit(notice)
        return step, notice

    @contextmanager
    def _transaction(self, verb: str, *, writing: bool = False) -> Iterator[Session]:
        session = Session(self.file.engine, expire_on_commit=False)
        self._session, self._writing = session, writing
        self._changes_before = self.file.database.total_changes
        try:
            with self._watching(verb), session, session.begin():
                # Begins now rather than at the first query, as the history uses the connection directly.
                session.connection()
                yield session
        finally:
            self._session, self._writing = None, False

    @contextmanager
    def _watching(self, verb: str) -> Iterator[None]:
        """Turns trouble with the file into a refusal, and takes note of damage."""
        try:
            with file.explained(self.path, verb):
                yield
        except Damaged as damage:
            self.damage = damage
            self.on_damage(damage)
            raise

    def _committed(self, stacks: Stacks, notice: Notice) -> None:
        self.file.committed()
        self._changed(stacks, notice)

    def _reloaded(self, notice: Notice) -> None:
        """Drops what no longer applies, now that the file holds something else."""
        self.damage = None
        # As a change of the whole campaign, so that nothing remembered stays, and every screen reads again.
        self._changed(Stacks(), notice | Notice(frozenset((topic, "") for topic in Topic)))

    def _changed(self, stacks: Stacks, notice: Notice) -> None:
        self._stacks = stacks
        if any(topic not in _NOT_REMEMBERED for topic, _ in notice.rows):
            self._remembered.clear()
            self._kept = {key: each for key, each in self._kept.items() if not notice.touches(*each[0])}
        if notice.rows:
            for listener in list(self.listeners):
                listener(notice)
