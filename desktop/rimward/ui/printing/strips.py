"""Strips, of which all print is made: a page may break between two of them, and never inside one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from rimward.frozen import frozen

INK, QUIET, RULE, ACCENT = "#111111", "#555555", "#b0b0b0", "#7a4a00"


@frozen
class Strip:
    """A piece of print of known height.

    `paint` draws from the origin, and `resumed` heads a new column.
    """

    height: float
    paint: Callable[[QPainter], object] = lambda painter: None
    keep_with_next: bool = False
    resumed: "Strip | None" = None
    width: float = 0

    def paint_at(self, painter: QPainter, x: float, y: float) -> None:
        painter.save()
        painter.translate(x, y)
        self.paint(painter)
        painter.restore()


Placed = tuple[float, float, Strip]


def height_of(strips: Iterable[Strip]) -> float:
    return sum(each.height for each in strips)


def joined(parts: Sequence[Placed], height: float = 0) -> Strip:
    def paint(painter: QPainter) -> None:
        for x, y, strip in parts:
            strip.paint_at(painter, x, y)

    height = max([height, *(y + strip.height for _, y, strip in parts)])
    return Strip(height, paint, width=max((x + strip.width for x, _, strip in parts), default=0))


def piled(strips: Iterable[Strip], x: float = 0, y: float = 0) -> list[Placed]:
    parts = []
    for strip in strips:
        parts.append((x, y, strip))
        y += strip.height
    return parts


def stacked(strips: Iterable[Strip]) -> Strip:
    return joined(piled(strips))


def beside(*cells: tuple[float, Strip], padding: float = 0) -> Strip:
    """Strips side by side as one: each at its own distance from the left, and in the middle of the height."""
    height = max(strip.height for _, strip in cells) + 2 * padding
    return joined([(x, (height - strip.height) / 2, strip) for x, strip in cells], height)


def wrapped(pieces: Iterable[Strip], width: float, gap: float = 1) -> Strip:
    """The pieces as one strip, from left to right in as many lines as it takes."""
    parts: list[Placed] = []
    x = y = bottom = 0.0
    for piece in pieces:
        if x and x + piece.width > width + 0.01:
            x, y = 0, bottom + min(gap, 3)
        parts.append((x, y, piece))
        x, bottom = x + piece.width + gap, max(bottom, y + piece.height)
    return joined(parts)


def together(strips: Sequence[Strip]) -> list[Strip]:
    return [*(replace(each, keep_with_next=True) for each in strips[:-1]), *strips[-1:]]


def line(x: float, y: float, ink: str = RULE, weight: float = 0.4) -> Strip:
    """A line from the origin to that point."""

    def paint(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(ink), weight, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QPointF(), QPointF(x, y))

    return Strip(y, paint, width=x)


def box(width: float, height: float, ink: str = QUIET) -> Strip:
    def paint(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(ink), 0.7))
        painter.drawRoundedRect(QRectF(0, 0, width, height), 4, 4)

    return Strip(height, paint, width=width)


def ruled(strip: Strip, width: float) -> Strip:
    return stacked([strip, line(width, 0)])
