"""A window for a task of several steps, which a stray click must not close as it would a popover."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QWidget

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.focus import move_focus
from rimward.ui.kit.widgets.text import set_tip


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAccessibleName(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards)

    def set_main_button(self, chip: Chip) -> None:
        """Makes Ctrl+Return click `chip`, since the main button can be a hundred Tabs away."""
        keys = QKeySequence("Ctrl+Return")
        QShortcut(keys, self).activated.connect(chip.click)
        set_tip(chip, keys.toString(QKeySequence.SequenceFormat.NativeText))
