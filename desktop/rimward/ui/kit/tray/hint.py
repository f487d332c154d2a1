"""What a tray shows while no dice lie in it."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter

from rimward.rules.rolling.dice import Face
from rimward.ui.kit.widgets.runs import Run, strong, symbol_runs, typeset
from rimward.ui.kit.widgets.text import colour

_LARGEST, _SMALLEST = 72, 14


def paint_hint(painter: QPainter, room: QRect, hint: str, entered: Sequence[Face]) -> None:
    """Paint the hint in the middle of `room`, or below what was `entered` of real dice."""
    painter.setPen(colour("quiet"))
    count = sum(len(str(face)) for face in entered)
    size = min(_LARGEST, room.height() // 3, room.width() // (count + 1))
    if not count or size < _SMALLEST:
        painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, hint)
        return
    below = room.adjusted(0, (room.height() + size) // 2, 0, 0)
    painter.drawText(below, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, hint)
    runs: list[Run] = []
    for face in entered:
        runs += symbol_runs(face, size) if isinstance(face, str) else [strong(f" {face} ", size=size)]
    page = typeset(tuple(runs), room.width())
    left = room.center().x() - page.size.width() / 2
    page.paint(painter, QPointF(left, below.top() - page.size.height() - size // 5))
