"""A link as a QR code."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rimward.ui.kit.widgets.surface import paint_frame

# A link makes 33 squares a side, and a camera wants 4 more all round.
_SIDE = 41 * 6


class QrCode(QWidget):
    """Black on white in any theme, since many cameras cannot read the reverse."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(_SIDE, _SIDE)
        self.link, self._squares = "", QImage()

    def set_value(self, link: str, name: str) -> None:
        import segno

        self.setAccessibleName(f"QR code for {name}")
        if link != self.link:
            rows = list(segno.make_qr(link, error="m").matrix_iter(border=0))
            shades, side = bytes(0 if dark else 255 for row in rows for dark in row), len(rows)
            self.link, self._squares = (
                link,
                QImage(shades, side, side, side, QImage.Format.Format_Grayscale8).copy(),
            )
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        # Each square is a whole number of the screen's own pixels, or their edges blur.
        density, squares = self.devicePixelRatioF(), self._squares.width()
        side = int(_SIDE * density / (squares + 8)) * squares / density
        corner = round((_SIDE - side) / 2 * density) / density
        with QPainter(self) as painter:
            paint_frame(painter, QRectF(self.rect()), QColor(Qt.GlobalColor.white), None)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.drawImage(QRectF(corner, corner, side, side), self._squares)
