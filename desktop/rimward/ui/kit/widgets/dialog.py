"""A window for a task of several steps, which a stray click must not close as it would a popover."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.focus import move_focus
from rimward.ui.kit.widgets.room import keep_within, room_around
from rimward.ui.kit.widgets.text import set_tip

_LARGE_SHARE = 0.7


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAccessibleName(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._share = 0.0

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous() and (behind := self.parentWidget()):
            room = room_around(behind)
            if self._share:
                self.resize(self.size().expandedTo(room.size() * self._share))
            self.move(room.center() - self.rect().center())
            keep_within(self, room)

    def use_large_windows(self) -> None:
        """Opens the dialog larger over a large window, for lists that gain by it."""
        self._share = _LARGE_SHARE

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards)

    def set_main_button(self, chip: Chip) -> None:
        """Makes Ctrl+Return click `chip`, since the main button can be a hundred Tabs away."""
        keys = QKeySequence("Ctrl+Return")
        QShortcut(keys, self).activated.connect(chip.click)
        set_tip(chip, keys.toString(QKeySequence.SequenceFormat.NativeText))
