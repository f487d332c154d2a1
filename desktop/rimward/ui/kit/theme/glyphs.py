"""The symbols and the flat dice icons, as drawn everywhere in the window."""

import math
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QTransform

from rimward.rules.rolling.dice import Die, Symbol
from rimward.ui.kit.theme.tokens import tokens

_DARK_INK = "#10141c"
_LIGHT_INK = "#ffffff"

# The plastic and the ink of each die. They are objects on the table, so no theme changes them.
_COLOURS = {
    Die.PROFICIENCY: ("#f5c636", _DARK_INK),
    Die.ABILITY: ("#41bb6d", _DARK_INK),
    Die.BOOST: ("#86cdf2", _DARK_INK),
    Die.CHALLENGE: ("#d23c36", _LIGHT_INK),
    Die.DIFFICULTY: ("#8253de", _LIGHT_INK),
    Die.SETBACK: ("#343842", _LIGHT_INK),
    Die.FORCE: ("#f4f5f7", _DARK_INK),
    Die.D20: ("#f29a3d", _DARK_INK),
    Die.D12: ("#ec8fb4", _DARK_INK),
    Die.D10: ("#45c4bc", _DARK_INK),
    Die.D8: ("#a9cf54", _DARK_INK),
    Die.D6: ("#ebdfc4", _DARK_INK),
    Die.D4: ("#c9a6f2", _DARK_INK),
    Die.TENS: ("#2f68d0", _LIGHT_INK),
    Die.UNITS: ("#a5c4f7", _DARK_INK),
}


def _ring(corners: int, *radii: float, turn: float = 0) -> list[tuple[float, float]]:
    """Corners around the origin, the first straight up. Several radii alternate, which makes a star."""
    angles = [math.radians(turn + 360 * corner / corners) for corner in range(corners)]
    reaches = radii * corners
    return [(r * math.sin(a), -r * math.cos(a)) for a, r in zip(angles, reaches, strict=False)]


def _polygon(points: list[tuple[float, float]]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in points]))
    path.closeSubpath()
    return path


def _disc(radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(), radius, radius)
    return path


def _cross(reach: float, width: float) -> QPainterPath:
    arm = [(-width, -reach), (width, -reach), (width, -width)]
    points = arm + [(-y, x) for x, y in arm] + [(-x, -y) for x, y in arm] + [(y, -x) for x, y in arm]
    return QTransform().rotate(45).map(_polygon(points))


@cache
def _symbol_parts(symbol: Symbol) -> list[QPainterPath]:
    """Outlines that nest, so that each one cuts a hole in the one before."""
    chevron = [(0, -0.44), (0.43, 0.1), (0.3, 0.4), (0, 0.02), (-0.3, 0.4), (-0.43, 0.1)]
    return {
        Symbol.SUCCESS: [_polygon(_ring(14, 0.5, 0.25))],
        Symbol.TRIUMPH: [_disc(0.5), _disc(0.41), _polygon(_ring(14, 0.38, 0.19))],
        Symbol.FAILURE: [_cross(0.46, 0.11)],
        Symbol.DESPAIR: [_polygon(_ring(8, 0.53, turn=22.5)), _cross(0.35, 0.085)],
        Symbol.ADVANTAGE: [_polygon(chevron)],
        Symbol.THREAT: [_polygon(_ring(6, 0.49, turn=30)), _polygon(_ring(6, 0.33, turn=30)), _disc(0.14)],
        Symbol.LIGHT: [_disc(0.38), _disc(0.26)],
        Symbol.DARK: [_disc(0.38)],
    }[symbol]


def symbol_path(symbol: Symbol) -> QPainterPath:
    """The symbol in a unit box centred on the origin."""
    path = QPainterPath()
    for part in _symbol_parts(symbol):
        path.addPath(part)
    return path


def text_path(text: str) -> QPainterPath:
    """Bold text as an outline centred on the origin, in a font one unit tall."""
    font = QFont()
    font.setPixelSize(100)
    font.setBold(True)
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addText(0, 0, font, text)
    path.translate(-path.boundingRect().center())
    return QTransform.fromScale(0.01, 0.01).map(path)


def symbol_colour(symbol: Symbol) -> QColor:
    theme = tokens()
    colours = {
        Symbol.SUCCESS: theme.good,
        Symbol.TRIUMPH: theme.accent_text,
        Symbol.FAILURE: theme.bad,
        Symbol.DESPAIR: theme.bad,
        Symbol.ADVANTAGE: theme.advantage,
        Symbol.THREAT: theme.threat,
        Symbol.LIGHT: theme.text,
        Symbol.DARK: theme.threat,
    }
    return QColor(colours[symbol])


def die_colour(die: Die) -> QColor:
    return QColor(_COLOURS[die][0])


def die_ink(die: Die) -> QColor:
    """The colour of what is printed on the die."""
    return QColor(_COLOURS[die][1])


def paint_symbol(painter: QPainter, symbol: Symbol, rect: QRectF, colour: QColor | None = None) -> None:
    """Paint the symbol in the largest square in the middle of `rect`."""
    ink = symbol_colour(symbol) if colour is None else colour
    _stamp(painter, _symbol_pixmap(symbol, _pixels(painter, rect), ink.rgba()), rect)


def paint_die(painter: QPainter, die: Die, rect: QRectF) -> None:
    """Paint the die's flat icon in the largest square in the middle of `rect`."""
    _stamp(painter, _die_pixmap(die, _pixels(painter, rect), tokens().card, tokens().quiet), rect)


def _pixels(painter: QPainter, rect: QRectF) -> int:
    transform = painter.deviceTransform()
    return max(1, round(min(rect.width(), rect.height()) * math.hypot(transform.m11(), transform.m12())))


def _stamp(painter: QPainter, pixmap: QPixmap, rect: QRectF) -> None:
    side = min(rect.width(), rect.height())
    square = QRectF(rect.center().x() - side / 2, rect.center().y() - side / 2, side, side)
    painter.drawPixmap(square, pixmap, QRectF(pixmap.rect()))


def _unit_canvas(pixels: int) -> tuple[QPixmap, QPainter]:
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill(Qt.GlobalColor.transparent)
    painter = QPainter(pixmap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(pixels, pixels)
    painter.translate(0.5, 0.5)
    return pixmap, painter


@lru_cache(maxsize=256)
def _symbol_pixmap(symbol: Symbol, pixels: int, rgba: int) -> QPixmap:
    pixmap, painter = _unit_canvas(pixels)
    painter.fillPath(symbol_path(symbol), QColor.fromRgba(rgba))
    painter.end()
    return pixmap


def die_outline(die: Die) -> QPainterPath:
    if die is Die.D20:
        return _polygon(_ring(6, 0.52))
    sides = len(die.faces)
    if sides == 12:
        return _polygon(_ring(5, 0.53)).translated(0, 0.03)
    if sides == 4:
        return _polygon([(0, -0.5), (0.52, 0.44), (-0.52, 0.44)])
    if sides == 10:
        return _polygon([(0, -0.5), (0.5, -0.08), (0.5, 0.2), (0, 0.5), (-0.5, 0.2), (-0.5, -0.08)])
    return _polygon(_ring(4, 0.52, 0.47) if sides == 8 else _ring(4, 0.57, turn=45))


@lru_cache(maxsize=256)
def _die_pixmap(die: Die, pixels: int, card: str, rim: str) -> QPixmap:
    pixmap, painter = _unit_canvas(pixels)
    colour = die_colour(die)
    painter.save()
    painter.scale(0.96, 0.96)
    vanishes = abs(colour.lightnessF() - QColor(card).lightnessF()) < 0.2
    painter.setPen(QPen(QColor(rim), max(0.05, 1 / pixels)) if vanishes else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(colour)
    painter.drawPath(die_outline(die))
    painter.restore()
    mark = die.value.upper() if die.is_narrative else {Die.TENS: "00"}.get(die, str(len(die.faces)))
    path = text_path(mark)
    size = min(0.5 if len(die.faces) in (4, 8) else 0.58, 0.66 / max(path.boundingRect().width(), 0.1))
    painter.translate(0, {4: 0.14, 12: 0.05}.get(len(die.faces), 0))
    painter.scale(size, size)
    painter.fillPath(path, die_ink(die))
    painter.end()
    return pixmap


def paint_mark(painter: QPainter, mark: Die | Symbol, rect: QRectF) -> None:
    if isinstance(mark, Die):
        paint_die(painter, mark, rect)
    else:
        paint_symbol(painter, mark, rect)
