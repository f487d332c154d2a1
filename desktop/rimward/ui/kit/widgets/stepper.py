"""A whole number that is changed with one click, the arrow keys, or by typing."""

import re
from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from rimward.errors import Refusal
from rimward.rules.text import within
from rimward.ui.kit.widgets.chip import ENTER_KEYS, Chip, Look
from rimward.ui.kit.widgets.fields import Typing, is_shortcut_override
from rimward.ui.kit.widgets.layout import row
from rimward.ui.kit.widgets.messages import current_message, refusals
from rimward.ui.kit.widgets.runs import Run, quiet, spoken
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import colour, font


@cache
def _see_through() -> QPalette:
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Base, Qt.GlobalColor.transparent)
    return palette


class NumberField(QLineEdit, Typing):
    """A field for a whole number from `low` to `high`.

    It never clamps and ignores the wheel: what is out of range is refused, with a message, and put back. It
    only asks for a change, through `on_change`; its owner calls `set_value` with what is then stored.
    """

    def __init__(
        self,
        name: str,
        low: int,
        high: int,
        on_change: Callable[[int], object],
        *,
        written: Callable[[int], str] = str,
        size: int = 13,
    ) -> None:
        super().__init__()
        self.value, self._was_clicked = 0, False
        self._low, self._high, self._on_change, self._written = low, high, on_change, written
        self.setAccessibleName(name)
        self.setFrame(False)
        self.setPalette(_see_through())
        self.setFont(font(size, bold=True))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        metrics = QFontMetrics(self.font())
        widest = max(metrics.horizontalAdvance(written(n)) for n in (low, high))
        self.setFixedSize(widest + 8, metrics.height() + 2)
        self.set_value(0)

    def set_value(self, value: int) -> None:
        if value != self.value or not (self.text() or self.isModified()):
            self.value = value
            self._write_afresh()

    def _write_afresh(self) -> None:
        self.setText(self._written(self.value))
        self._was_clicked = False
        if self.hasFocus():
            self.selectAll()

    def ask_for(self, value: int) -> None:
        with refusals(self):
            self._on_change(within(value, self._low, self._high, self.accessibleName()))

    def step(self, by: int) -> None:
        self.commit()
        self.ask_for(self.value + by)

    def commit(self) -> None:
        if not self.isModified():
            return
        typed = re.sub(r"[\s,]", "", self.text()).replace("−", "-")
        self._write_afresh()
        with refusals(self):
            if not re.fullmatch(r"[+-]?[0-9]{1,12}", typed):
                raise Refusal(f"{self.accessibleName()} must be a whole number.")
            self.ask_for(int(typed))

    def event(self, event: QEvent) -> bool:
        return False if is_shortcut_override(event) else super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.step(1 if event.key() == Qt.Key.Key_Up else -1)
        elif event.key() in ENTER_KEYS:
            self.commit()
            if not current_message(self):
                self.returnPressed.emit()
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        # A first press puts the cursor among the digits, where a typed 4 would make 141 of 11.
        if not (self._was_clicked or self.isModified() or self.hasSelectedText()):
            self.selectAll()
        self._was_clicked = True

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._was_clicked = False
        self.selectAll()
        self._repaint_frame()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()
        self._repaint_frame()

    def _repaint_frame(self) -> None:
        if frame := self.parentWidget():
            frame.update()


class Stepper(QWidget):
    """A number between buttons that lower and raise it: `Boost − 1 +`. A click on the label adds one too."""

    def __init__(
        self,
        *label: Run,
        low: int = 0,
        high: int = 99,
        on_change: Callable[[int], object],
        name: str = "",
        written: Callable[[int], str] = str,
    ) -> None:
        super().__init__()
        name = name or spoken(label)
        self.field = NumberField(name, low, high, on_change, written=written)
        self.less = self._button((quiet("−", 15),), f"Lower {name}", -1)
        self.more = self._button((quiet("+", 15),), f"Raise {name}", 1)
        title = [self._button(label, f"Add to {name}", 1)] if label else []
        layout = row(*title, self.less, self.field, self.more, gap=0)
        layout.setContentsMargins(3, 0, 2, 0)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._marked = False

    def _button(self, runs: tuple[Run, ...], name: str, by: int) -> Chip:
        button = Chip(*runs, on_click=lambda: self.field.step(by), look=Look.FLAT, name=name, padding=4)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button

    @property
    def value(self) -> int:
        return self.field.value

    def set_value(self, value: int, *, marked: bool = False) -> None:
        """Shows the value. `marked` outlines the stepper, to show that it is in play."""
        self.field.set_value(value)
        if marked != self._marked:
            self._marked = marked
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        edge = "text" if self.field.hasFocus() else "accent" if self._marked else "edge"
        with QPainter(self) as painter:
            paint_frame(
                painter, QRectF(self.rect()), colour("raised") if self._marked else None, colour(edge)
            )
