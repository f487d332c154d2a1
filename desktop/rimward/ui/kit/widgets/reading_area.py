"""Lets the words in a part of a screen be selected and copied."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from rimward.ui.kit.widgets.clipboard import copy, open_menu
from rimward.ui.kit.widgets.focus import TO_READ

if TYPE_CHECKING:
    from rimward.ui.kit.widgets.selection import Selection


class ReadingArea(QObject):
    """Makes `area` a stop for Tab, whose words are selected by a drag and copied by Ctrl+C or its menu.

    With nothing selected they are all copied, after what `preface` gives.
    """

    def __init__(self, area: QWidget, name: str, preface: Callable[[], str] = str) -> None:
        super().__init__(area)
        self._area, self._preface = area, preface
        self._selection: Selection | None = None
        self._pressed: QPointF | None = None
        area.setAccessibleName(name)
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        area.setProperty(TO_READ, True)
        area.installEventFilter(self)

    def copy(self) -> None:
        from rimward.ui.kit.widgets.selection import all_text

        selected = self._selection.text() if self._selection else ""
        copy(self._area, selected or f"{self._preface()}\n{all_text(self._area)}".strip())

    def select_all(self) -> "Selection":
        from rimward.ui.kit.widgets.selection import Selection

        self._deselect()
        self._area.setFocus()
        self._selection = Selection(self._area)
        return self._selection

    def _deselect(self) -> None:
        if self._selection:
            self._selection.hide()
            self._selection.deleteLater()
            self._selection = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and self._follow_mouse(event):
            event.accept()
            return True
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress and self._follow_key(event):
            event.accept()
            return True
        if isinstance(event, QContextMenuEvent):
            open_menu(self._area, event.globalPos(), {"Copy": self.copy, "Select all": self.select_all})
            event.accept()
            return True
        if event.type() is QEvent.Type.FocusOut and not QApplication.activePopupWidget():
            self._deselect()
        return False

    def _follow_key(self, event: QKeyEvent) -> bool:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.select_all()
        else:
            return False
        return True

    def _follow_mouse(self, event: QMouseEvent) -> bool:
        """A plain click selects nothing, and leaves the focus where it was."""
        kind, point = event.type(), event.position()
        if not event.buttons() & Qt.MouseButton.LeftButton:
            self._pressed = None
            return False
        if kind is QEvent.Type.MouseButtonPress:
            self._deselect()
            self._pressed = point
        elif kind is QEvent.Type.MouseButtonDblClick:
            self.select_all().select(point, point)
        elif self._pressed is None:
            return False
        elif self._selection or (point - self._pressed).manhattanLength() > QApplication.startDragDistance():
            (self._selection or self.select_all()).select(self._pressed, point)
        return True
