"""The felt, and a scene on it at one moment: shadows, glow and dice."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QRadialGradient, QTransform

from rimward.rules.rolling.dice import Face, Symbol
from rimward.ui.kit.theme.tokens import Tokens, tokens
from rimward.ui.kit.tray.motion import DURATION
from rimward.ui.kit.tray.places import to_pixels
from rimward.ui.kit.tray.scene import Scene

# Seconds after landing in which cancelled symbols fade and a Triumph or Despair glows.
AFTERGLOW = 0.9
_FADING = 0.45
_CORNER = 10
_SMALL, _MANY, _FAST = 32, 10, 0.95
_GLOWS: dict[Face, str] = {Symbol.TRIUMPH: "#ffbe2e", Symbol.DESPAIR: "#ff4438"}


def felt(size: QSize, density: float, theme: Tokens) -> QPixmap:
    return _felt(size.width(), size.height(), density, theme)


# A tray grows for each throw and shrinks for its result, and a contest's trays are all alike.
@lru_cache(maxsize=6)
def _felt(width: int, height: int, density: float, theme: Tokens) -> QPixmap:
    size = QSize(width, height)
    pixmap = QPixmap(size * density)
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(Qt.GlobalColor.transparent)
    # A small pool of light, stretched: on a TV, a gradient for every pixel would hold up the first frame.
    pool = QPixmap(128, 128)
    light = QRadialGradient(64, 60, 90)
    light.setColorAt(0, QColor(theme.felt))
    light.setColorAt(1, QColor(theme.felt_rim))
    with QPainter(pool) as painter:
        painter.fillRect(pool.rect(), light)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setBrush(pool)
        brush = painter.brush()
        brush.setTransform(QTransform.fromScale(size.width() / 128, size.height() / 128))
        painter.setBrush(brush)
        painter.setPen(QPen(QColor(theme.line), 1))
        painter.drawRoundedRect(QRectF(0.5, 0.5, size.width() - 1, size.height() - 1), _CORNER, _CORNER)
    return pixmap


@lru_cache(maxsize=24)
def _blot(colour: str, reach: int, density: float) -> QPixmap:
    """A disc that fades to nothing at its rim."""
    side = math.ceil(2 * reach * density)
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    fall = QRadialGradient(side / 2, side / 2, side / 2)
    for stop, alpha in ((0, 1), (0.45, 0.88), (0.6, 0.56), (0.75, 0.22), (0.88, 0.06), (1, 0)):
        shade = QColor(colour)
        shade.setAlphaF(alpha)
        fall.setColorAt(stop, shade)
    with QPainter(pixmap) as painter:
        painter.fillRect(pixmap.rect(), fall)
    pixmap.setDevicePixelRatio(density)
    return pixmap


def _paint_blot(painter: QPainter, colour: str, centre: complex, reach: float, opacity: float) -> None:
    whole = math.ceil(reach)
    painter.setOpacity(opacity)
    blot = _blot(colour, whole, painter.device().devicePixelRatioF())
    painter.drawPixmap(QPointF(centre.real - whole, centre.imag - whole), blot)
    painter.setOpacity(1)


def _paint_glow(painter: QPainter, colour: str, centre: complex, radius: float, share: float) -> None:
    """Paint a flare and a spreading ring, which leave a faint halo behind."""
    flare = math.sin(math.pi * share**0.6)
    _paint_blot(painter, colour, centre, radius * 1.6, min(1.0, 0.42 * share + 0.9 * flare))
    if share < 1:
        ring = QColor(colour)
        ring.setAlphaF((1 - share) ** 2)
        reach = radius * (0.8 + 1.3 * (1 - (1 - share) ** 3))
        painter.setPen(QPen(ring, radius * (0.02 + 0.1 * (1 - share))))
        painter.drawEllipse(QPointF(centre.real, centre.imag), reach, reach)
        painter.setPen(Qt.PenStyle.NoPen)


def _is_out_of_sight(centre: complex, radius: float, room: complex) -> bool:
    """Whether a die is still on its way from the hand. A corner can stand out a little beyond its radius."""
    reach = 1.1 * radius
    return not (-reach < centre.real < room.real + reach and centre.imag < room.imag + reach)


def paint_scene(painter: QPainter, scene: Scene, seconds: float) -> None:
    """Paint the dice as they are so long after the throw."""
    if not scene.dice:
        return
    # Late, as an empty tray is painted without it.
    from rimward.ui.kit.tray.die_painting import paint_solid

    poses, radius = scene.poses(seconds), scene.radius
    points = [to_pixels(pose.place, scene.size) for pose in poses]
    since = max(0.0, seconds - DURATION)
    painter.setPen(Qt.PenStyle.NoPen)

    depth = 0.62 if QColor(tokens().felt).lightnessF() < 0.5 else 0.36
    for pose, point in zip(poses, points, strict=True):
        cast = complex(0.14 + 0.25 * pose.height, 0.24 + 0.2 * pose.height) * radius
        _paint_blot(painter, "#03060d", point + cast, radius * 1.2, depth / (1 + 0.6 * pose.height))

    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    swells = [0.0] * len(poses)
    for i, (die, face) in enumerate(scene.dice):
        colour = _GLOWS.get(die.faces[face])
        # A die that lies still while another is thrown has had its moment.
        share = min(1.0, since / AFTERGLOW) if i in scene.tracks else 1.0
        if colour and share > 0:
            _paint_glow(painter, colour, points[i], radius, share)
            swells[i] = 0.14 * math.sin(math.pi * min(1.0, share * 1.6)) ** 2

    fade = min(1.0, since / _FADING)
    # Small dice, as in a contest, look the same drawn simply. Large ones do only while they are fast.
    blurred_until = DURATION if radius < _SMALL else _FAST * (len(poses) >= _MANY)
    for i in sorted(range(len(poses)), key=lambda i: poses[i].height + swells[i]):
        (die, face), pose = scene.dice[i], poses[i]
        centre = points[i] - 0.22j * pose.height * radius
        size = radius * (1 + 0.14 * pose.height + swells[i])
        if _is_out_of_sight(centre, size, scene.size):
            continue
        faded = [(face, mark) for mark in scene.cancelled[i]]
        is_a_blur = i in scene.tracks and seconds < blurred_until
        paint_solid(painter, die, pose.attitude, centre, size, faded, fade, is_a_blur=is_a_blur)
