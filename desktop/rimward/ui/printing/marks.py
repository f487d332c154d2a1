"""Dice, bubbles and the portrait. Dice differ in shape and letter, so they need no colour."""

from collections.abc import Iterator, Sequence
from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QTransform

from rimward.rules.characters.bubbles import Ranks
from rimward.rules.rolling.dice import Die, Symbol
from rimward.rules.rolling.pool import MAX_DICE, Pool
from rimward.rules.text import signed
from rimward.ui.kit.theme.glyphs import die_colour, die_ink, die_outline, symbol_path, text_path
from rimward.ui.printing.strips import INK, QUIET, Strip, box, joined, wrapped
from rimward.ui.printing.words import SMALL, STRONG, Style, words

SIZE = 10.0
_MOST_SYMBOLS = 3


def _mark(shape: QPainterPath, fill: QColor | None, pen: QPen, inside: QPainterPath, ink: QColor) -> Strip:
    def paint(painter: QPainter) -> None:
        painter.translate(SIZE / 2, SIZE / 2)
        painter.scale(SIZE, SIZE)
        painter.setPen(pen)
        painter.setBrush(fill or Qt.BrushStyle.NoBrush)
        painter.drawPath(shape)
        painter.fillPath(inside, ink)

    return Strip(SIZE, paint, width=SIZE)


def _letters(text: str, size: float) -> QPainterPath:
    return QTransform.fromScale(size, size).map(text_path(text))


@cache
def die(which: Die) -> Strip:
    letter = _letters(which.upper(), 0.52)
    return _mark(die_outline(which), die_colour(which), QPen(QColor(INK), 0.04), letter, die_ink(which))


@cache
def bubble(number: str, *, filled: bool = False, locked: bool = False) -> Strip:
    circle = QPainterPath()
    circle.addEllipse(QRectF(-0.46, -0.46, 0.92, 0.92))
    pen = QPen(QColor(QUIET if locked else INK), 0.05 if locked else 0.07)
    if locked:
        pen.setDashPattern([1, 3])
    ink = QColor("white" if filled else "#808080" if locked else INK)
    figures = _letters(number, 0.56 if len(number) < 2 else 0.47)
    return _mark(circle, QColor(INK) if filled else None, pen, figures, ink)


def bubbles(ranks: Ranks, width: float) -> Strip:
    return wrapped(
        (
            bubble(str(number) if ranks.gated else "", filled=rank <= ranks.rank, locked=rank > ranks.highest)
            for rank, number in enumerate(ranks.numbers, 1)
        ),
        width,
    )


def boxes(ticked: Sequence[bool]) -> Strip:
    """A row of boxes for a pencil."""
    square, cross = QPainterPath(), _letters("×", 0.8)
    square.addRect(QRectF(-0.36, -0.36, 0.72, 0.72))
    pen = QPen(QColor(INK), 0.06)
    marks = (_mark(square, None, pen, cross if each else QPainterPath(), QColor(INK)) for each in ticked)
    return wrapped(marks, SIZE * len(ticked), 0)


def _symbols(fixed: str, width: float) -> Iterator[Strip]:
    for symbol in Symbol:
        count = fixed.count(symbol)
        mark = _mark(QPainterPath(), None, QPen(), symbol_path(symbol), QColor(INK))
        yield from [mark] * count if count <= _MOST_SYMBOLS else [words(f"{count}×", width), mark]


def pool(dice: Pool | None, width: float, *, starred: bool = False) -> Strip:
    if dice is None:
        return words(f"over {MAX_DICE} dice", width, SMALL)
    if dice.has_numbers:
        pieces = [words(f"d20 {signed(dice.bonus)}", width, STRONG)]
    else:
        pieces = [*map(die, dice.dice), *_symbols(dice.fixed, width)] or [words("–", width)]
    return wrapped([*pieces, words("*", width, Style(7))] if starred else pieces, width, 0.6)


def portrait(data: bytes | None, side: float) -> Strip | None:
    image = QImage.fromData(data) if data else QImage()
    if image.isNull():
        return None
    shown = QRectF(0, 0, min(image.width(), image.height()), min(image.width(), image.height()))
    shown.moveCenter(QRectF(image.rect()).center())

    def paint(painter: QPainter) -> None:
        corners = QPainterPath()
        corners.addRoundedRect(QRectF(0, 0, side, side), 4, 4)
        painter.setClipPath(corners)
        painter.drawImage(QRectF(0, 0, side, side), image, shown)

    return joined([(0, 0, Strip(side, paint)), (0, 0, box(side, side))])
