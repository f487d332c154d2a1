"""One solid die, shaded and printed, with QPainter alone."""

import math
from collections.abc import Collection
from functools import cache
from typing import cast

from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QQuaternion, QTransform

from rimward.rules.rolling.dice import Die
from rimward.ui.kit.theme.glyphs import die_colour, die_ink
from rimward.ui.kit.tray.faces import marks, plate
from rimward.ui.kit.tray.solids import solid

# The viewer leans back a little from straight above, or a cube at rest would be a flat square.
_LEAN = 15
_LEAN_SIN, _LEAN_COS = math.sin(math.radians(_LEAN)), math.cos(math.radians(_LEAN))
_LAMP = (-0.42, 0.36, 0.833)  # Towards the lamp: right, up the screen, and out of it.
_SHADES = 64
_FADED = 0.32


def _mix(one: QColor, other: QColor, share: float) -> QColor:
    return QColor.fromRgbF(
        one.redF() + (other.redF() - one.redF()) * share,
        one.greenF() + (other.greenF() - one.greenF()) * share,
        one.blueF() + (other.blueF() - one.blueF()) * share,
    )


@cache
def _shades(die: Die) -> list[QBrush]:
    """Brushes of the die's plastic, from facing away from the lamp to facing it.

    Shade deepens the colour and does not grey it.
    """
    colour = die_colour(die)
    hue, saturation = max(0.0, colour.hsvHueF() - 0.02), min(1.0, colour.hsvSaturationF() * 1.15)
    deep = QColor.fromHsvF(hue, saturation, colour.valueF() * 0.45)
    lights = [step / _SHADES for step in range(_SHADES + 1)]
    return [
        QBrush(_mix(_mix(deep, colour, min(1.0, light / 0.95)), QColor("white"), 0.24 * light**30))
        for light in lights
    ]


@cache
def _edges(die: Die) -> QBrush:
    colour = die_colour(die)
    sheen = QLinearGradient(-0.6, -0.7, 0.6, 0.8)
    sheen.setColorAt(
        0, _mix(colour, QColor("white"), 0.3) if colour.lightnessF() < 0.9 else colour.darker(115)
    )
    sheen.setColorAt(0.4, _mix(colour, QColor("white"), 0.3))
    sheen.setColorAt(1, _mix(colour, _shades(die)[0].color(), 0.75))
    return QBrush(sheen)


@cache
def _inks(die: Die) -> list[QBrush]:
    """Brushes of the die's ink, from invisible to full."""
    ink = die_ink(die)
    return [
        QBrush(QColor(ink.red(), ink.green(), ink.blue(), 255 * step // _SHADES))
        for step in range(_SHADES + 1)
    ]


def _silhouette(points: list[tuple[float, float]]) -> list[QPointF]:
    """The convex hull, by Andrew's monotone chain, with its corners blunted."""
    points.sort()
    hull: list[complex] = []
    for run in (points, points[::-1]):
        chain: list[complex] = []
        for x, y in run:
            point = complex(x, y)
            while len(chain) > 1 and ((chain[-1] - chain[-2]).conjugate() * (point - chain[-1])).imag <= 0:
                chain.pop()
            chain.append(point)
        hull += chain[:-1]
    outline = []
    for start, end in zip(hull, hull[1:] + hull[:1], strict=True):
        cut = (end - start) * min(0.5, 0.05 / abs(end - start))
        outline += [start + cut, end - cut]
    return [QPointF(point.real, point.imag) for point in outline]


def paint_solid(
    painter: QPainter,
    die: Die,
    attitude: QQuaternion,
    centre: complex,
    radius: float,
    faded: Collection[tuple[int, int]] = (),
    fade: float = 0.0,
) -> None:
    """Paint a die; the painter must have no pen. `faded` names marks by face and index. `fade` is 0 to 1."""
    shape = solid(len(die.faces))
    flat, shades, inks = plate(len(die.faces)), _shades(die), _inks(die)
    seen = QQuaternion.fromAxisAndAngle(1, 0, 0, -_LEAN) * attitude
    # Rows that give a vector's extent to the right, up the screen and towards the viewer.
    xx, yx, zx, xy, yy, zy, xz, yz, zz = cast("tuple[float, ...]", seen.toRotationMatrix().data())
    left, top = centre.real, centre.imag
    side_strength = 0.5 - 0.33 * fade  # At rest the sides must be fainter than a cancelled symbol.

    painter.setTransform(QTransform(radius, 0, 0, radius, left, top))
    painter.setBrush(_edges(die))
    corners = [(xx * a + xy * b + xz * c, -(yx * a + yy * b + yz * c)) for a, b, c in shape.vertices]
    painter.drawConvexPolygon(_silhouette(corners))

    for index, facet in enumerate(shape.facets):
        a, b, c = facet.normal
        facing = zx * a + zy * b + zz * c
        if facing < 0.02:
            continue
        across, up = xx * a + xy * b + xz * c, yx * a + yy * b + yz * c
        (a, b, c), (d, e, f), (g, h, i) = facet.right, facet.down, facet.centre
        painter.setTransform(
            QTransform(
                radius * (xx * a + xy * b + xz * c),
                -radius * (yx * a + yy * b + yz * c),
                radius * (xx * d + xy * e + xz * f),
                -radius * (yx * d + yy * e + yz * f),
                left + radius * (xx * g + xy * h + xz * i),
                top - radius * (yx * g + yy * h + yz * i),
            )
        )
        light = across * _LAMP[0] + up * _LAMP[1] + facing * _LAMP[2]
        painter.fillPath(flat, shades[int(max(0.0, 0.2 + 0.8 * light) * _SHADES)])
        # Print is strongest on the face that is up, so that the result stands out from its neighbours.
        level = up * _LEAN_SIN + facing * _LEAN_COS
        on_top = min(1.0, max(0.0, (level - 0.76) * 5))
        strength = on_top + (1 - on_top) * min(side_strength, (facing - 0.1) * 2)
        if strength > 0.03:
            for number, mark in enumerate(marks(die, index)):
                left_over = 1 - fade * (1 - _FADED) if (index, number) in faded else 1
                painter.fillPath(mark, inks[round(strength * left_over * _SHADES)])
    painter.resetTransform()
