"""The phones' place in the top bar."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent

from rimward.ui.kit.widgets.chip import HEIGHT, Chip, paint_focus
from rimward.ui.kit.widgets.runs import strong, typeset
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import colour, set_tip

_NARROWEST = 40
_PHONE = QRectF(0, 6, 10, 16)


class PhonesChip(Chip):
    """Says how many players are connected. Short of room, it draws a phone in place of the word."""

    def __init__(self, on_click: Callable[[], object], padding: int) -> None:
        super().__init__(name="Phones", on_click=on_click, padding=padding)
        self.set_value(None)

    def set_value(self, connected: int | None) -> None:
        """With None, the phones are off."""
        count = [] if connected is None else [strong(str(connected), "good" if connected else "quiet", 12)]
        self.set_runs("Phones", *count)
        self.set_chosen(connected is not None)
        set_tip(self, f"The players' phones: {'off' if connected is None else f'{connected} connected'}")

    def minimumSizeHint(self) -> QSize:
        return QSize(_NARROWEST, HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.width() >= self.sizeHint().width():
            super().paintEvent(event)
            return
        count, whole = typeset(self.runs[1:]), QRectF(self.rect())
        left = (self.width() - _PHONE.width() - count.size.width() - 4 * self.isChecked()) // 2
        fill = colour("raised") if self.isChecked() or self.underMouse() else None
        with QPainter(self) as painter:
            paint_frame(painter, whole, fill, colour("accent" if self.isChecked() else "edge"))
            paint_frame(painter, _PHONE.translated(left, 0), None, colour("text"), 2)
            painter.drawLine(QPointF(left + 4, 18.5), QPointF(left + 6, 18.5))
            count.paint(painter, QPointF(left + _PHONE.width() + 4, (HEIGHT - count.size.height()) // 2))
            if self.hasFocus():
                paint_focus(painter, whole)
