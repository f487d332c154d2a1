"""A thin bar that fills towards a threshold."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.ui.kit.widgets.chip import paint_frame
from rimward.ui.kit.widgets.text import colour


class Meter(QWidget):
    def __init__(self, ink: str) -> None:
        super().__init__()
        self.share, self._ink = 0.0, ink
        self.setFixedHeight(7)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_value(self, value: int, limit: int) -> None:
        self.share = min(max(value, 0) / max(limit, 1), 1)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_frame(painter, QRectF(self.rect()), colour("edge"), None, 3)
            if self.share:
                filled = QRectF(0, 0, max(self.width() * self.share, 7), self.height())
                paint_frame(painter, filled, colour(self._ink), None, 3)
