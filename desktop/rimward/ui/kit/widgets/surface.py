"""Filled and outlined grounds: cards, popovers and bars."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QWidget

from rimward.ui.kit.widgets.text import colour


def paint_frame(
    painter: QPainter, rect: QRectF, fill: QColor | None, edge: QColor | None, radius: int = 7
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(edge) if edge else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(fill or Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


class Surface(QFrame):
    """The ground of a card or popover, with an outline in the ink `edge`."""

    edge, radius = "edge", 0

    def __init__(self, parent: QWidget | None = None, kind: Qt.WindowType = Qt.WindowType.Widget) -> None:
        super().__init__(parent, kind)
        self.setContentsMargins(1, 1, 1, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            # Most repaints are for something within, and a plain fill is far quicker.
            inner = self.rect().adjusted(self.radius + 1, 1, -self.radius - 1, -1)
            if inner.contains(event.rect()):
                painter.fillRect(event.rect(), colour("card"))
            else:
                paint_frame(painter, QRectF(self.rect()), colour("card"), colour(self.edge), self.radius)


class Strip(QFrame):
    """A strip across the window, with a line along its foot or its head."""

    def __init__(self, fill: str, edge: str, *, head: int = 0, foot: int = 0) -> None:
        super().__init__()
        self._fill, self.edge = fill, edge
        self.setContentsMargins(0, head, 0, foot)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(self.edge))
            painter.fillRect(self.contentsRect(), colour(self._fill))
