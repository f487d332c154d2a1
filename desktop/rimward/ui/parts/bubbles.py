"""One skill's ranks as a row of bubbles."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QToolTip

from rimward.errors import Refusal
from rimward.rules.characters.bubbles import Ranks
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.text import within
from rimward.ui.kit.widgets.chip import paint_focus
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.text import as_tip, colour, font

_EDGE = 4
_PLUS = 12
_STEPS: dict[int, int] = {Qt.Key.Key_Right: 1, Qt.Key.Key_Plus: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Minus: -1}


class Bubbles(QAbstractSlider):
    """The control that shows and sets one skill's rank.

    A click fills up to a bubble, or empties the last filled one. Left, Right and digits do the same.
    To a screen reader it is a slider.
    """

    def __init__(
        self,
        name: str,
        size: int,
        on_change: Callable[[int], object],
        price: Callable[[int], str] = lambda _: "",
    ) -> None:
        super().__init__()
        self.ranks = Ranks()
        self._name, self._size, self._pitch, self._on_change = name, size, size + 2, on_change
        self._pointed, self._price = 0, price
        self.setAccessibleName(f"{name} bubbles")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setOrientation(Qt.Orientation.Horizontal)
        self.valueChanged.connect(self._slid)

    def set_value(self, ranks: Ranks) -> None:
        if ranks == self.ranks:
            return
        self.ranks = ranks
        self._show_rank()
        self.setFixedWidth(_EDGE + len(ranks.numbers) * self._pitch + _PLUS)
        words = [f"{ranks.rank} of {len(ranks.numbers)} filled."]
        if lock := ranks.lock(ranks.highest + 1):
            words.append(f"Bubble {ranks.highest + 1} {lock.lower()}.")
        self.setAccessibleDescription(" ".join([*words, "Change with Left, Right or a digit."]))
        self.update()

    def _show_rank(self) -> None:
        with QSignalBlocker(self):
            self.setRange(0, len(self.ranks.numbers) + self.ranks.offers_more)
            self.setValue(self.ranks.rank)

    def _slid(self, rank: int) -> None:
        """Takes a screen reader's change as a request, which may be refused."""
        self._show_rank()
        self._ask_for(rank)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # The wheel scrolls the sheet, and must never spend XP on the way.
        event.ignore()

    def place(self, rank: int) -> QRectF:
        width = self._size if rank <= len(self.ranks.numbers) else _PLUS - 2
        return QRectF(_EDGE + (rank - 1) * self._pitch, (self.height() - self._size) // 2, width, self._size)

    def _rank_at(self, point: QPoint) -> int:
        rank = max(point.x() - _EDGE + 1, 0) // self._pitch + 1
        return rank if rank <= len(self.ranks.numbers) + self.ranks.offers_more else 0

    def _ask_for(self, rank: int) -> None:
        with refusals(self):
            if lock := self.ranks.lock(within(rank, 0, MAX_RATING, self._name)):
                raise Refusal(f"{lock}.")
            self._on_change(rank)

    def _point_at(self, rank: int) -> None:
        if rank != self._pointed:
            self._pointed = rank
            is_open = rank and not self.ranks.lock(rank)
            self.setCursor(Qt.CursorShape.PointingHandCursor if is_open else Qt.CursorShape.ArrowCursor)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._rank_at(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        rank = self._rank_at(event.position().toPoint())
        if rank and event.button() is Qt.MouseButton.LeftButton:
            self._ask_for(rank - 1 if rank == self.ranks.rank else rank)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            event.ignore()
        elif event.key() in _STEPS:
            self._ask_for(max(self.ranks.rank + _STEPS[event.key()], 0))
        elif event.text().isdecimal():
            self._ask_for(int(event.text()))
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (rank := self._rank_at(event.pos())):
            tip = self.ranks.lock(rank) or f"{self._name} {rank}\n{self._price(rank)}".strip()
            QToolTip.showText(event.globalPos(), as_tip(tip), self, self.place(rank).toRect())
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for rank in range(1, len(self.ranks.numbers) + 1):
                self._paint_bubble(painter, rank)
            if self.ranks.offers_more:
                painter.setFont(font())
                painter.setPen(colour("quiet"))
                painter.drawText(self.place(self.ranks.rank + 1), Qt.AlignmentFlag.AlignCenter, "+")
            if self.hasFocus() and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
                paint_focus(painter, QRectF(self.rect()).adjusted(-1, -1, 0, 1))

    def _paint_bubble(self, painter: QPainter, rank: int) -> None:
        rect, filled, locked = self.place(rank), rank <= self.ranks.rank, rank > self.ranks.highest
        lit = rank <= self._pointed <= self.ranks.highest
        pen = QPen(colour("accent" if filled or lit else "edge" if locked else "quiet"))
        pen.setStyle(Qt.PenStyle.DashLine if locked else Qt.PenStyle.SolidLine)
        painter.setPen(pen)
        painter.setBrush(colour("accent") if filled else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(rect.adjusted(0.5, 0.5, -0.5, -0.5))
        if self.ranks.gated:
            painter.setFont(font(10, bold=filled))
            painter.setPen(colour("on_accent" if filled else "quiet" if locked else "text"))
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, str(self.ranks.numbers[rank - 1]))
