"""How large everything is drawn: the system's font size times the user's zoom."""

import os
import sys

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from rimward.ui.kit.theme.style import FONT_PIXELS, SYSTEM_FONT

ZOOMS = (50, 67, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300)
_LARGEST = 4.0

_magnification = 1.0


def font_scale(font: QFont, platform: str = sys.platform) -> float:
    """How much larger than our own text a system's font is, in twentieths, and never under 1."""
    pixels_a_point = 1 if platform == "darwin" else 96 / 72
    pixels = font.pixelSize() if font.pixelSize() > 0 else font.pointSizeF() * pixels_a_point
    return max(int(pixels / FONT_PIXELS * 20) / 20, 1)


def next_zoom(percent: int, steps: int) -> int:
    """The zoom that is some steps from `percent`, or for no steps the usual one."""
    place = min(range(len(ZOOMS)), key=lambda each: abs(ZOOMS[each] - percent)) + steps
    return ZOOMS[max(0, min(place, len(ZOOMS) - 1))] if steps else 100


def magnification() -> float:
    return _magnification


def apply_zoom(percent: int) -> None:
    """Draws every window at this percentage of the size that the system's font asks for."""
    global _magnification
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    percent = max(ZOOMS[0], min(percent, ZOOMS[-1]))
    wanted = min(font_scale(app.property(SYSTEM_FONT) or app.font()) * percent / 100, _LARGEST)
    if wanted != _magnification:
        # Late, as most starts are at the usual size.
        from rimward.ui.kit.theme.scale_factor import set_scale_factor

        set_scale_factor(wanted * _users_factor())
        _magnification = wanted


def _users_factor() -> float:
    try:
        return max(float(os.environ.get("QT_SCALE_FACTOR", "")), 0) or 1
    except ValueError:
        return 1
