"""A chip that counts its clicks."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.runs import Run, quiet, strong

_LESS_KEYS = (Qt.Key.Key_Minus, Qt.Key.Key_Down, Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
_MORE_KEYS = (Qt.Key.Key_Plus, Qt.Key.Key_Up)


class Counter(Chip):
    """A smaller stepper: a click adds one and a right-click takes one away."""

    def __init__(self, name: str, *label: Run, on_change: Callable[[int], object]) -> None:
        tip = f"{name}: click to add one, right-click to take one away"
        super().__init__(name=name, tip=tip, padding=7, on_click=lambda: on_change(self.value + 1))
        self.value = 0
        self._label, self._on_change = label, on_change
        self.set_value(0)

    def set_value(self, value: int) -> None:
        self.value = value
        self.set_runs(*self._label, strong(str(value)) if value else quiet("0"))
        self.set_chosen(value != 0)

    def _take_one(self) -> None:
        if self.value:
            with refusals(self):
                self._on_change(self.value - 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.RightButton:
            self._take_one()
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LESS_KEYS:
            self._take_one()
        elif event.key() in _MORE_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)
