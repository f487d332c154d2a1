"""Sets a wide system font, such as DejaVu Sans or Verdana, narrow enough for the smallest window."""

from functools import cache

from PySide6.QtGui import QFont, QFontMetricsF

SAMPLE = "Upgrade difficulty 12, Wounds and Strain"
# The most room that the layouts give it at 13 pixels, plain and bold. Noto Sans just fits.
ROOM = {False: 252, True: 267}
_NARROWEST = 80


def narrow(font: QFont) -> None:
    font.setStretch(_stretch(tuple(font.families()), font.bold()))


@cache
def _stretch(families: tuple[str, ...], bold: bool) -> int:
    trial = QFont(list(families))
    trial.setPixelSize(13)
    trial.setBold(bold)
    # In steps, since hinting keeps the width from following the stretch exactly. 0 leaves a font as it is.
    for stretch in (0, *range(98, _NARROWEST, -2)):
        trial.setStretch(stretch)
        if QFontMetricsF(trial).horizontalAdvance(SAMPLE) <= ROOM[bold]:
            return stretch
    return _NARROWEST
