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
from rimward.ui.kit.tray.solids import Vector, solid

# The viewer leans back a little from straight above, or a cube at rest would be a flat square.
_LEAN = 15
_LEAN_SIN, _LEAN_COS = math.sin(math.radians(_LEAN)), math.cos(math.radians(_LEAN))
_LAMP = (-0.42, 0.36, 0.833)  # Towards the lamp: right, up the screen, and out of it.
_SHADES = 64
_FADED = 0.32
# The corners of a solid's outline, by which of its facets are in view. A tumble soon meets every case.
_RIMS: dict[tuple[bool, ...], list[Vector]] = {}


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


def _hull(points: list[complex]) -> list[int]:
    """The positions of the points on the convex hull, by Andrew's monotone chain."""
    order = sorted(range(len(points)), key=lambda at: (points[at].real, points[at].imag))
    hull: list[int] = []
    for run in (order, order[::-1]):
        chain: list[int] = []
        for at in run:
            while len(chain) > 1:
                last = points[chain[-1]]
                if ((last - points[chain[-2]]).conjugate() * (points[at] - last)).imag > 0:
                    break
                chain.pop()
            chain.append(at)
        hull += chain[:-1]
    return hull


def _blunted(corners: list[QPointF]) -> list[QPointF]:
    outline = []
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        side = end - start
        cut = side * (0.05 / max(0.1, math.hypot(side.x(), side.y())))
        outline += [start + cut, end - cut]
    return outline


def paint_solid(
    painter: QPainter,
    die: Die,
    attitude: QQuaternion,
    centre: complex,
    radius: float,
    faded: Collection[tuple[int, int]] = (),
    fade: float = 0.0,
    *,
    is_a_blur: bool = False,
) -> None:
    """Paint a die; the painter must have no pen. `faded` names marks by face and index. `fade` is 0 to 1.

    One that `is_a_blur` goes without what the eye cannot follow: sheen, blunt corners and slanting print.
    """
    shape = solid(len(die.faces))
    flat, shades, inks = plate(len(die.faces)), _shades(die), _inks(die)
    seen = QQuaternion.fromAxisAndAngle(1, 0, 0, -_LEAN) * attitude
    # Rows that give a vector's extent to the right, up the screen and towards the viewer.
    xx, yx, zx, xy, yy, zy, xz, yz, zz = cast("tuple[float, ...]", seen.toRotationMatrix().data())
    left, top = centre.real, centre.imag
    side_strength = 0.5 - 0.33 * fade  # At rest the sides must be fainter than a cancelled symbol.

    facings = [zx * a + zy * b + zz * c for a, b, c in shape.normals]
    view = tuple([facing > 0 for facing in facings])
    if is_a_blur and view in _RIMS:
        rim = _RIMS[view]
    else:
        points = [complex(xx * a + xy * b + xz * c, yx * a + yy * b + yz * c) for a, b, c in shape.vertices]
        rim = [shape.vertices[at] for at in _hull(points)]
        if min(map(abs, facings)) > 1e-3:
            _RIMS[view] = rim
    corners = [QPointF(xx * a + xy * b + xz * c, -(yx * a + yy * b + yz * c)) for a, b, c in rim]
    painter.setTransform(QTransform(radius, 0, 0, radius, left, top))
    painter.setBrush(shades[-1] if is_a_blur else _edges(die))
    painter.drawConvexPolygon(corners if is_a_blur else _blunted(corners))

    for index, facing in enumerate(facings):
        if facing < (0.12 if is_a_blur else 0.02):
            continue
        facet = shape.facets[index]
        a, b, c = facet.normal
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
        if is_a_blur and facing < 0.7:
            continue
        # Print is strongest on the face that is up, so that the result stands out from its neighbours.
        level = up * _LEAN_SIN + facing * _LEAN_COS
        on_top = min(1.0, max(0.0, (level - 0.76) * 5))
        strength = on_top + (1 - on_top) * min(side_strength, (facing - 0.1) * 2)
        if strength > 0.03:
            for number, mark in enumerate(marks(die, index)):
                left_over = 1 - fade * (1 - _FADED) if (index, number) in faded else 1
                painter.fillPath(mark, inks[round(strength * left_over * _SHADES)])
    painter.resetTransform()
