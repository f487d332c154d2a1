"""Text that saves itself."""

from collections.abc import Callable, Hashable, Iterable

from PySide6.QtCore import QEvent, QRect, QStringListModel, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCompleter,
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QStyledItemDelegate,
    QStyleOptionFrame,
    QWidget,
)

from rimward.errors import FileTrouble, Refusal
from rimward.ui.kit.theme.sheets import Sheet, dress
from rimward.ui.kit.widgets.drafts import Draft, StaleDraft, StoredText
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.text import font

_PAUSE_MS = 600
# The room that Qt leaves at each end of a line's text.
_TEXT_MARGIN = 2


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


class _StoredTyping(Typing):
    """What both fields do with a stored text. Typing that is refused stays with that text, not the field."""

    _stored: StoredText | None = None
    # The stored text that the field's own began from, and whether that is a draft.
    _base = ""
    _shows_draft = False

    def show_text(self, stored: StoredText) -> None:
        """Shows a stored text, or the draft of it. Typing in the same text is left alone."""
        old, self._stored = self._stored, stored
        if not old:
            stored.drafts.settled.connect(self._settled)
        is_same = old is not None and old.key == stored.key
        if old and self._is_modified():
            if is_same:
                return
            old.drafts.save_soon(Draft(old, self._typed(), self._base))
        if draft := stored.drafts.of(stored.key):
            self._put(draft.text)
        elif not is_same or self._shows_draft or stored.text != self._base:
            self._put(stored.text)
        self._base, self._shows_draft = draft.base if draft else stored.text, draft is not None

    def _save(self, stored: StoredText) -> None:
        self._shows_draft = True
        stored.drafts.save(Draft(stored, self._typed(), self._base))

    def _settled(self, key: Hashable) -> None:
        if (stored := self._stored) and stored.key == key:
            self._base, self._shows_draft = stored.read() or "", False
            if not self._is_modified() and not self._stands_for(self._base):
                self._put(self._base)

    def _stands_for(self, stored: str) -> bool:
        return self._typed() == stored

    def _typed(self) -> str:
        raise NotImplementedError

    def _is_modified(self) -> bool:
        raise NotImplementedError

    def _put(self, text: str) -> None:
        raise NotImplementedError


class LineEdit(QLineEdit):
    """A line of text in the theme's look. `bare`, it looks like a label until it is pointed at."""

    def __init__(self, text: str = "", *, bare: bool = False) -> None:
        super().__init__(text)
        dress(self, Sheet.BARE_LINE if bare else Sheet.LINE)


class TextEdit(QPlainTextEdit):
    """Several lines of plain text in the theme's look."""

    def __init__(self) -> None:
        super().__init__()
        dress(self, Sheet.TEXT)


class LineField(LineEdit, _StoredTyping):
    """One line of text that is stored on Enter or on leaving. If it is not valid, the old one is put back.

    Give it a stored text with `show_text`. In a form that is not stored, use `on_commit` and `set_value`.
    """

    def __init__(
        self,
        name: str,
        on_commit: Callable[[str], object] = lambda _: None,
        *,
        placeholder: str = "",
        bare: bool = False,
        size: int = 13,
        bold: bool = False,
    ) -> None:
        super().__init__(bare=bare)
        self._on_commit = on_commit
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder or name)
        self.setFont(font(size, bold))
        self.editingFinished.connect(self.commit)

    def set_value(self, text: str) -> None:
        self._base = text
        if not self.isModified():
            self._put(text)

    def complete_from(self, names: Iterable[str]) -> None:
        """Lists the names that hold what is typed. The arrow keys and Enter, or a click, take one."""
        if not self.completer():
            completer = QCompleter(QStringListModel(self), self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            popup = QListView()
            dress(popup, Sheet.COMPLETIONS)
            completer.setPopup(popup)
            popup.setItemDelegate(QStyledItemDelegate(popup))
            self.setCompleter(completer)
            completer.activated.connect(self._take)
            # Afterwards, since Qt shows the name as if it were stored, and Tab would then drop it.
            completer.highlighted.connect(self._mark_as_typed, Qt.ConnectionType.QueuedConnection)
        model = self.completer().model()
        assert isinstance(model, QStringListModel)
        if (listed := sorted(set(names))) != model.stringList():
            model.setStringList(listed)

    def _mark_as_typed(self) -> None:
        self.setModified(True)

    def _take(self, name: str) -> None:
        self.setText(name)
        self.setModified(True)
        self.commit()

    def commit(self) -> None:
        if self.isModified():
            self.setModified(False)
            with refusals(self):
                if self._stored:
                    self._save(self._stored)
                else:
                    self._hand_on()

    def _save(self, stored: StoredText) -> None:
        try:
            super()._save(stored)
        except (FileTrouble, StaleDraft):
            raise
        except Refusal:
            stored.drafts.discard(stored.key)
            raise

    def _hand_on(self) -> None:
        before, self._base = self._base, self.text()
        try:
            self._on_commit(self.text())
        except BaseException:
            self.set_value(before)
            raise

    def _typed(self) -> str:
        return self.text()

    def _is_modified(self) -> bool:
        return self.isModified()

    def _put(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)
        self.setModified(False)

    def event(self, event: QEvent) -> bool:
        return False if leaves_undo_to_the_campaign(event) else super().event(event)

    def _text_place(self) -> tuple[QStyleOptionFrame, QRect]:
        self.initStyleOption(option := QStyleOptionFrame())
        place = self.style().subElementRect(self.style().SubElement.SE_LineEditContents, option, self)
        return option, place.marginsRemoved(self.textMargins()).adjusted(_TEXT_MARGIN, 0, -_TEXT_MARGIN, 0)

    @property
    def shown_text(self) -> str:
        """The text as it is drawn. While nobody is typing, one that is too long ends in an ellipsis."""
        if self.hasFocus():
            return self.text()
        room = self._text_place()[1].width()
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (shown := self.shown_text) == self.text():
            super().paintEvent(event)
            return
        option, place = self._text_place()
        with QPainter(self) as painter:
            self.style().drawPrimitive(self.style().PrimitiveElement.PE_PanelLineEdit, option, painter, self)
            painter.setPen(self.palette().text().color())
            painter.drawText(place, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)


class TextField(TextEdit, _StoredTyping):
    """Several lines of a stored text, which are stored at each pause in the typing.

    Text that is refused stays, to be shortened or copied.
    """

    def __init__(self, name: str, *, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder or name)
        self.setTabChangesFocus(True)
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self.commit)
        self.textChanged.connect(self._changed)

    def commit(self) -> None:
        self._pause.stop()
        if self._stored and self._is_modified():
            self.document().setModified(False)
            with refusals(self):
                self._save(self._stored)

    def _changed(self) -> None:
        self._pause.start(_PAUSE_MS)

    def _stands_for(self, stored: str) -> bool:
        # Some texts are stored trimmed, which must not take away the space or new line just typed.
        return stored in (self._typed(), self._typed().strip())

    def _typed(self) -> str:
        return self.toPlainText()

    def _is_modified(self) -> bool:
        return self.document().isModified()

    def _put(self, text: str) -> None:
        if text != self.toPlainText():
            self.setPlainText(text)
        self.document().setModified(False)
        self._pause.stop()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()

    def event(self, event: QEvent) -> bool:
        return False if leaves_undo_to_the_campaign(event) else super().event(event)
