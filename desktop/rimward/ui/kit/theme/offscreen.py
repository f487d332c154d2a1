"""A font for drawing without a screen."""

import sys

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

_FAMILIES = {"darwin": "Helvetica Neue", "win32": "Segoe UI"}


def name_a_real_font() -> None:
    """Offscreen, Qt asks for "Sans Serif", which only Linux has. A Mac searches for it, and then warns."""
    if QGuiApplication.platformName() == "offscreen" and (family := _FAMILIES.get(sys.platform)):
        font = QApplication.font()
        font.setFamilies([family])
        QApplication.setFont(font)
