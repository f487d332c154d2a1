"""A thin bar that fills towards a threshold."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar

from rimward.ui.kit.theme.sheets import Sheet, dress
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import colour

_HEIGHT = 7


def progress_bar() -> QProgressBar:
    bar = QProgressBar()
    dress(bar, Sheet.PROGRESS)
    return bar


class Meter(QProgressBar):
    def __init__(self, ink: str, name: str = "") -> None:
        super().__init__()
        self.share, self._ink = 0.0, ink
        self.setAccessibleName(name)
        self.setTextVisible(False)
        self.setMaximumHeight(_HEIGHT + 1)

    def set_value(self, value: int, limit: int) -> None:
        if (words := f"{value} of {limit}") == self.accessibleDescription():
            return
        self.share = min(max(value, 0) / max(limit, 1), 1)
        self.setAccessibleDescription(words)
        # Or Qt paints at once, in the middle of whatever else is changing.
        self.setUpdatesEnabled(False)
        # Wounds can pass their threshold, and Qt ignores a value outside its range.
        self.setRange(min(value, 0), max(value, limit, 1))
        self.setValue(value)
        self.setUpdatesEnabled(True)

    def sizeHint(self) -> QSize:
        return QSize(0, _HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_frame(painter, QRectF(0, 0, self.width(), _HEIGHT), colour("edge"), None, 3)
            if self.share:
                filled = QRectF(0, 0, max(self.width() * self.share, _HEIGHT), _HEIGHT)
                paint_frame(painter, filled, colour(self._ink), None, 3)
