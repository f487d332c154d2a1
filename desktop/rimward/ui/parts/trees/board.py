"""The places of a tree's cells and links in a widget."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.rules.trees.tree import COLUMNS

_TALLEST, _LOWEST = 104, 38


class Board(QWidget):
    """Shares its room among rows and columns, with gaps for the links. A subclass places its children."""

    def __init__(self, gap: int) -> None:
        super().__init__()
        self._gap, self.rows = gap, 1
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def set_rows(self, rows: int, lowest: int = _LOWEST) -> None:
        self.rows = max(rows, 1)
        self.setMinimumHeight(self.rows * (lowest + self._gap) - self._gap)

    def place(self, row: int, column: int, span: int = 1) -> QRect:
        gap = self._gap
        wide = (self.width() + gap + 6) // COLUMNS
        # Wider cells may be taller too, so a large monitor is filled and a tree of two rows is not stretched.
        high = min((self.height() + gap) // self.rows, max(_TALLEST + gap, wide * 3 // 5))
        return QRect(column * wide, row * high, span * wide - gap - 6, high - gap)

    def between(self, row: int, column: int, *, down: bool, thickness: int) -> QRect:
        """The gap below a place, or to its right."""
        here, other = self.place(row, column), self.place(row + down, column + (not down))
        middle = here.center()
        if down:
            return QRect(
                middle.x() - thickness // 2, here.bottom() + 1, thickness, other.top() - here.bottom() - 1
            )
        return QRect(
            here.right() + 1, middle.y() - thickness // 2, other.left() - here.right() - 1, thickness
        )

    def arrange(self) -> None:
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()
