"""Where the dice lie in a tray."""

from PySide6.QtCore import QPoint


def die_centre(tray, position):
    """Where the die lies, or will lie when it has landed."""
    point = tray._fitted_scene().resting_point(position)
    return QPoint(round(point.real), round(point.imag))
