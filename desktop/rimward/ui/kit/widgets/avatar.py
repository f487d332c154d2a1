"""A character's portrait in a circle, or their initial."""

from PySide6.QtCore import QRectF, Qt, QTextBoundaryFinder
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from rimward.ui.kit.widgets.text import colour, font


def paint_avatar(painter: QPainter, rect: QRectF, name: str, portrait: QPixmap | None) -> None:
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    circle = QPainterPath()
    circle.addEllipse(rect)
    painter.fillPath(circle, colour("line" if portrait else "edge"))
    if portrait:
        ratio = painter.device().devicePixelRatioF()
        side = round(rect.width() * ratio)
        cover = Qt.AspectRatioMode.KeepAspectRatioByExpanding
        scaled = portrait.scaled(side, side, cover, Qt.TransformationMode.SmoothTransformation)
        painter.setClipPath(circle)
        # A tall picture is cut nearer its top, where the face usually is.
        painter.drawPixmap(
            rect, scaled, QRectF((scaled.width() - side) / 2, (scaled.height() - side) / 5, side, side)
        )
    else:
        painter.setPen(colour("text"))
        painter.setFont(font(round(rect.height() * 0.42), bold=True))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, _initial(name))
    painter.restore()


def _initial(name: str) -> str:
    """The first character as a reader sees it, which for an emoji can be several code points."""
    units = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Grapheme, name).toNextBoundary()
    return name.encode("utf-16-le")[: 2 * max(units, 0)].decode("utf-16-le").upper()


class Avatar(QWidget):
    def __init__(self, size: int = 32) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._shown: tuple[str, QPixmap | None] = ("", None)

    def set_value(self, name: str, portrait: QPixmap | None) -> None:
        if name != self._shown[0] or portrait is not self._shown[1]:
            self._shown = (name, portrait)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_avatar(painter, QRectF(self.rect()), *self._shown)
