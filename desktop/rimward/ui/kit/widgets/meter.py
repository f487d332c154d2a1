"""A thin bar that fills towards a threshold."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar

from rimward.ui.kit.theme.sheets import Sheet, dress
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import colour, font

_HEIGHT = 7
_TEXT, _TITLE, _FIGURES, _GAP = 11, 48, 38, 4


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
            self._paint_track(painter, QRectF(0, 0, self.width(), _HEIGHT))

    def _paint_track(self, painter: QPainter, track: QRectF) -> None:
        paint_frame(painter, track, colour("edge"), None, 3)
        if self.share:
            filled = QRectF(track.left(), track.top(), max(track.width() * self.share, _HEIGHT), _HEIGHT)
            paint_frame(painter, filled, colour(self._ink), None, 3)


class Bar(Meter):
    """A meter between its name and its figures, such as `Wounds 3/12`."""

    def __init__(self, name: str, ink: str) -> None:
        super().__init__(ink, f"{name} meter")
        self.title, self.figures, self._is_within = name, "", True
        self.setFixedHeight(QFontMetrics(font(_TEXT)).height())

    def set_value(self, value: int, limit: int) -> None:
        self.figures, self._is_within = f"{value}/{limit}", 0 <= value <= limit
        super().set_value(value, limit)

    def sizeHint(self) -> QSize:
        return QSize(_TITLE + _FIGURES + 2 * _GAP, self.height())

    def track(self) -> QRectF:
        """The room between the name and the figures, which is negative where they run into each other."""
        width_of = QFontMetrics(font(_TEXT)).horizontalAdvance
        left, right = max(width_of(self.title), _TITLE) + _GAP, max(width_of(self.figures), _FIGURES) + _GAP
        return QRectF(left, (self.height() - _HEIGHT) // 2, self.width() - left - right, _HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(font(_TEXT))
            painter.setPen(colour("quiet"))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignLeft, self.title)
            painter.setPen(colour("text" if self._is_within else "bad"))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignRight, self.figures)
            self._paint_track(painter, self.track())
