"""The button of the whole app."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from rimward.ui.kit.widgets.layout import Flow
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.runs import Run, Words, quiet, spoken, strong, typeset
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import colour, set_tip

T = TypeVar("T")
HEIGHT = 28
_KEPT_WHOLE = 124
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Look(Enum):
    OUTLINED = auto()
    PRIMARY = auto()
    # No outline until it is chosen or pointed at: tabs, and small buttons inside other controls.
    FLAT = auto()


def paint_focus(painter: QPainter, rect: QRectF, ink: str = "text", radius: int = 6) -> None:
    painter.setPen(QPen(colour(ink), 1.5, Qt.PenStyle.DotLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect.adjusted(2, 2, -2, -2), radius, radius)


class Chip(QPushButton):
    """A button that shows words, dice and symbols.

    A refusal raised by `on_click` is shown at the chip. A chip never checks itself: whoever owns it calls
    `set_chosen` from what is stored.
    """

    def __init__(
        self,
        *runs: Run,
        on_click: Callable[[], object] | None = None,
        look: Look = Look.OUTLINED,
        name: str = "",
        tip: str = "",
        padding: int = 10,
    ) -> None:
        super().__init__()
        self.runs: tuple[Run, ...] = ()
        self._other_states: Sequence[tuple[Run, ...]] = ()
        self.on_click = on_click
        self.left_aligned = self._is_chosen = False
        self._look, self._name, self._padding = look, name, padding
        self.setAccessibleName(name)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.set_runs(*runs)
        if tip:
            set_tip(self, tip)
        self.clicked.connect(self._run)

    def set_runs(self, *runs: Run) -> None:
        if self._look is Look.PRIMARY:
            runs = tuple(strong(run) if isinstance(run, str) else run for run in runs)
        if runs != self.runs:
            self.runs = runs
            self.setAccessibleName(self._name or spoken(runs))
            self.updateGeometry()
            self.update()

    def hold_room_for(self, *states: tuple[Run, ...]) -> None:
        """Keeps the chip as wide as the widest of these, so that a click moves nothing beside it."""
        if states != self._other_states:
            self._other_states = states
            self.updateGeometry()

    def set_ticked(self, ticked: bool, label: str) -> None:
        """Shows the chip as a tick box, of one width whether it is ticked or not."""
        on = Words("✓"), Words(label)
        off = quiet("○"), Words(label)
        self.set_runs(*(on if ticked else off))
        self.hold_room_for(on, off)
        self.set_chosen(ticked)

    def text(self) -> str:
        return spoken(self.runs)

    def set_chosen(self, chosen: bool) -> None:
        self.setCheckable(True)
        self._is_chosen = chosen
        self.setChecked(chosen)

    def checkStateSet(self) -> None:
        # A screen reader toggles a chip that can be chosen, instead of clicking it.
        if self.isChecked() != self._is_chosen:
            self.setChecked(self._is_chosen)
            self.click()

    def nextCheckState(self) -> None:
        pass

    def _run(self) -> None:
        with refusals(self):
            if self.on_click:
                self.on_click()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def sizeHint(self) -> QSize:
        size = typeset(self.runs).size
        for state in self._other_states:
            size = size.expandedTo(typeset(state).size)
        if self._look is Look.PRIMARY:
            return QSize(size.width() + 36, HEIGHT + 6)
        return QSize(size.width() + 2 * self._padding, max(HEIGHT, size.height() + 8))

    def minimumSizeHint(self) -> QSize:
        hint = self.sizeHint()
        # A short label is no use in part.
        return hint if hint.width() <= _KEPT_WHOLE else QSize(_KEPT_WHOLE, hint.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        lit = self.isEnabled() and (self.underMouse() or self.isDown())
        fill, edge, ink = colour("raised") if lit or self.isChecked() else None, None, None
        if self._look is Look.PRIMARY:
            fill, ink = colour("accent").lighter(110 if lit else 100), "on_accent"
        elif self._look is Look.OUTLINED:
            edge = colour("accent" if self.isChecked() else "edge")
        elif self.isChecked():
            # In the light theme its fill alone is lost on the ground.
            edge = colour("edge")
        elif self.isCheckable():
            ink = "quiet"
        page = typeset(self.runs, max(self.width() - 2 * self._padding, 1))
        spare = self.size() - page.size
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.45)
            paint_frame(painter, QRectF(self.rect()), fill, edge)
            left = self._padding if self.left_aligned else spare.width() // 2
            page.paint(painter, QPointF(left, spare.height() // 2), ink)
            if self.hasFocus():
                paint_focus(
                    painter, QRectF(self.rect()), ink if self._look is Look.PRIMARY and ink else "text"
                )


class Choices(QWidget, Generic[T]):
    """Chips of which one is chosen. With `Look.FLAT` they are tabs."""

    def __init__(
        self,
        options: Mapping[str, T],
        on_choose: Callable[[T], object],
        look: Look = Look.OUTLINED,
        padding: int = 0,
    ) -> None:
        super().__init__()
        self.chips = {
            value: Chip(
                label,
                on_click=partial(on_choose, value),
                look=look,
                padding=padding or (13 if look is Look.FLAT else 10),
            )
            for label, value in options.items()
        }
        self.flow = Flow(*self.chips.values())
        self.setLayout(self.flow)
        self.set_value(None)

    def set_value(self, chosen: T | None) -> None:
        for value, chip in self.chips.items():
            chip.set_chosen(value == chosen)
