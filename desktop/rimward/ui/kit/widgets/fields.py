"""Text that saves itself."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.text import font

_PAUSE_MS = 600


class Typing:
    """A field that may hold typing which is not stored yet."""

    def commit(self) -> None:
        raise NotImplementedError

    def commit_on_close(self) -> None:
        """Stores the typing as the campaign closes, even a draft that otherwise waits for Enter."""
        self.commit()


def commit_typing(window: QWidget, *, closing: bool = False) -> None:
    """Stores what is typed in every field inside `window`.

    Call before anything that would take a field away or show something else in it.
    """
    fields: Iterable[QWidget] = window.findChildren(QWidget)
    for field in fields:
        if isinstance(field, Typing):
            (field.commit_on_close if closing else field.commit)()


def leaves_undo_to_the_campaign(event: QEvent) -> bool:
    """Whether the event offers a field the Undo or Redo key, which it should leave to the menus.

    Text fields claim those keys for themselves, but there is only one history.
    """
    keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
    return is_shortcut_override(event) and isinstance(event, QKeyEvent) and any(map(event.matches, keys))


def is_shortcut_override(event: QEvent) -> bool:
    """Whether the event offers a field a key ahead of the menus' shortcuts.

    A field with no words to edit must decline, or Undo, Ctrl+E and Ctrl+U never reach the menus.
    """
    return event.type() is QEvent.Type.ShortcutOverride


class LineField(QLineEdit, Typing):
    """One line of text that is stored on Enter or on leaving.

    If that is refused, it says why and shows the stored text again.
    """

    def __init__(
        self,
        name: str,
        on_commit: Callable[[str], object],
        *,
        placeholder: str = "",
        bare: bool = False,
        size: int = 13,
        bold: bool = False,
    ) -> None:
        super().__init__()
        self._on_commit, self._stored = on_commit, ""
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder or name)
        self.setProperty("role", "bare" if bare else "")
        self.setFont(font(size, bold))
        self.editingFinished.connect(self.commit)

    def set_value(self, text: str) -> None:
        self._stored = text
        if not self.isModified() and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def commit(self) -> None:
        if not self.isModified():
            return
        self.setModified(False)
        typed, before = self.text(), self._stored
        self._stored = typed
        with refusals(self):
            try:
                self._on_commit(typed)
            except BaseException:
                self.set_value(before)
                raise

    def event(self, event: QEvent) -> bool:
        return False if leaves_undo_to_the_campaign(event) else super().event(event)


class TextField(QPlainTextEdit, Typing):
    """Several lines of text that are stored at each pause in the typing.

    Text that is refused stays, to be shortened or copied.
    """

    def __init__(self, name: str, on_commit: Callable[[str], object], *, placeholder: str = "") -> None:
        super().__init__()
        self._on_commit, self._stored = on_commit, ""
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder or name)
        self.setTabChangesFocus(True)
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self.commit)
        self.textChanged.connect(self._typed)

    def _typed(self) -> None:
        self._pause.start(_PAUSE_MS)

    def set_value(self, text: str) -> None:
        stored, self._stored = self._stored, text
        unsaved = self.document().isModified() and text == stored
        if not unsaved and text != self.toPlainText():
            self.setPlainText(text)
            self.document().setModified(False)
            self._pause.stop()

    def commit(self) -> None:
        self._pause.stop()
        if self.document().isModified():
            with refusals(self):
                self._on_commit(self.toPlainText())
                self.document().setModified(False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()

    def event(self, event: QEvent) -> bool:
        return False if leaves_undo_to_the_campaign(event) else super().event(event)
