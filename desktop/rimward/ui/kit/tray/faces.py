"""What is printed on each face of a die, as outlines in the face's own plane, and its name in words."""

from collections import Counter
from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

from rimward.rules.rolling.dice import Die, Symbol
from rimward.ui.kit.theme.glyphs import symbol_path, text_path
from rimward.ui.kit.tray.solids import solid

# By the number of sides, in radii of the die: the size of a lone symbol, and the size and centres of a pair.
_LONE = {6: 0.8, 8: 0.68, 12: 0.72}
_PAIR = {
    6: (0.53, (-0.22 - 0.22j, 0.22 + 0.22j)),
    8: (0.48, (-0.25 + 0.14j, 0.25 + 0.14j)),
    12: (0.45, (-0.235 - 0.01j, 0.235 - 0.01j)),
}
# The font size of a number, and the width that it may not pass.
_NUMBER = {
    4: (0.7, 0.7),
    6: (0.86, 0.8),
    8: (0.62, 0.6),
    10: (0.54, 0.56),
    12: (0.6, 0.62),
    20: (0.46, 0.49),
}
_BEVEL = 0.022


def face_text(die: Die, index: int) -> str:
    """A die's face in words, such as "Ability: 2 Success", "Boost: blank" or "d20: 17"."""
    face = die.faces[index]
    if isinstance(face, int):
        return f"{die.label}: {_digits(die, face)}"
    words = [f"{count} {Symbol(letter).label}" for letter, count in Counter(face).items()]
    return f"{die.label}: {', '.join(words) or 'blank'}"


def _digits(die: Die, number: int) -> str:
    return f"{number:02}" if die is Die.TENS else str(number)


@cache
def marks(die: Die, index: int) -> tuple[QPainterPath, ...]:
    """One outline for each symbol on the face, or one for its number."""
    face, sides = die.faces[index], len(die.faces)
    if isinstance(face, int):
        return (_number(_digits(die, face), sides),)
    size, centres = _PAIR[sides] if len(face) == 2 else (_LONE[sides], (0j,))
    return tuple(
        QTransform(size, 0, 0, size, centre.real, centre.imag).map(symbol_path(Symbol(letter)))
        for letter, centre in zip(face, centres, strict=False)
    )


def _number(digits: str, sides: int) -> QPainterPath:
    path = text_path(digits)
    box = path.boundingRect()
    if digits in ("6", "9") and sides > 6:
        path.addRect(QRectF(-0.24, box.bottom() + 0.07, 0.48, 0.09))
        path.translate(0, -0.05)
    size, widest = _NUMBER[sides]
    size = min(size, widest / max(box.width(), 0.1))
    return QTransform(size, 0, 0, size, 0, 0.02 if sides != 6 else 0).map(path)


@cache
def plate(sides: int) -> QPainterPath:
    """The flat of a face, drawn in from its edges and corners so that they look rounded."""
    corners = solid(sides).facets[0].corners
    points = []
    for i, corner in enumerate(corners):
        before, after = (other - corner for other in (corners[i - 1], corners[(i + 1) % len(corners)]))
        before, after = before / abs(before), after / abs(after)
        inset = corner + (before + after) * _BEVEL / abs((before / after).imag)
        points += [inset + before * 0.07, inset + (before + after) * 0.018, inset + after * 0.07]
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(point.real, point.imag) for point in points]))
    path.closeSubpath()
    return path
