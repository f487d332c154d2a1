"""Stored texts, and the typing that could not be stored in them yet."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from rimward.errors import Refusal
from rimward.frozen import frozen

_RETRY_MS = 5_000


class StaleDraft(Refusal):
    """The text that typing began from is no longer what is stored."""


@frozen
class StoredText:
    """One text of one owner, such as Brakka's GM notes, whichever field shows it.

    `text` is what it was when this was made; `read` gives what it is now, or None if its owner is gone.
    """

    drafts: "Drafts"
    key: Hashable
    title: str
    text: str
    read: Callable[[], str | None]
    store: Callable[[str], object]


@frozen
class Draft:
    """Typing that is not stored. `base` is the stored text that it began from; `why` is what stopped it."""

    of: StoredText
    text: str
    base: str
    why: str = ""


class Drafts(QObject):
    """Keeps each text that was refused for its owner, and tries it again until it is stored or discarded."""

    changed = Signal()
    # With the key of a text whose draft has been stored or discarded.
    settled = Signal(object)
    # With the title of a text that was stored at a later try.
    saved_late = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # While this is set, a change is not of the user's doing, and no screen should turn to it.
        self.is_retrying = False
        self._drafts: dict[Hashable, Draft] = {}
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._retry_when_idle)

    def __iter__(self) -> Iterator[Draft]:
        return iter(list(self._drafts.values()))

    def of(self, key: Hashable) -> Draft | None:
        return self._drafts.get(key)

    def save(self, draft: Draft) -> None:
        """Stores a draft. If that is refused it is kept, as it is if the text has changed since it began."""
        key = draft.of.key
        was_kept = key in self._drafts
        # First, as a field may be refreshed before this returns.
        self._drafts[key] = draft
        try:
            _store(draft)
        except BaseException as error:
            self._drafts[key] = replace(draft, why=str(error))
            if not self._timer.isActive():
                self._timer.start(_RETRY_MS)
            self.changed.emit()
            raise
        del self._drafts[key]
        self.settled.emit(key)
        if was_kept:
            self.changed.emit()

    def save_soon(self, draft: Draft) -> None:
        """Keeps a draft, to be stored once whatever is going on is over."""
        self._drafts[draft.of.key] = draft
        self.retry_soon()

    def overwrite(self, draft: Draft, text: str) -> None:
        """Stores `text` for the draft, whatever has been stored since."""
        self.save(replace(draft, text=text, base=draft.of.read() or ""))

    def discard(self, key: Hashable) -> None:
        if self._drafts.pop(key, None):
            self.settled.emit(key)
            self.changed.emit()

    def retry(self) -> None:
        self.is_retrying = True
        try:
            for draft in self:
                with suppress(Refusal):
                    self.save(draft)
                    self.saved_late.emit(draft.of.title)
        finally:
            self.is_retrying = False

    def retry_soon(self) -> None:
        if self._drafts and not self.is_retrying:
            self._timer.start(0)

    def stop(self) -> None:
        """Drops whatever is left, as the campaign closes."""
        self._drafts.clear()
        self._timer.stop()

    def _retry_when_idle(self) -> None:
        # A dialog counts on the campaign staying as it is.
        if QApplication.activeModalWidget():
            self._timer.start(_RETRY_MS)
        else:
            self.retry()


def _store(draft: Draft) -> None:
    now = draft.of.read()
    if now is None:
        raise StaleDraft("What it belongs to is no longer in the campaign.")
    if now not in (draft.base, draft.text):
        raise StaleDraft("The stored text has changed since you began typing, so yours has not replaced it.")
    if now != draft.text:
        draft.of.store(draft.text)
