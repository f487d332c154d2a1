"""Choosing one thing from a list that can be searched by typing."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rimward.frozen import frozen
from rimward.rules.text import folded
from rimward.ui.kit.widgets.chip import ENTER_KEYS, Chip, Look
from rimward.ui.kit.widgets.fields import LineEdit, is_shortcut_override
from rimward.ui.kit.widgets.layout import column
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import BREAK, Run, quiet

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
_WIDTH = 340
_ROWS_SHOWN = 12
_MOVING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


@frozen
class Option(Generic[T_co]):
    """One value to choose from a list. The `detail` follows the label.

    The label is searched, and so is `found_by`, which must be folded. One that `comes_last` stays behind
    the others, however well it matches.
    """

    label: str
    value: T_co
    detail: Sequence[Run] = ()
    found_by: str = ""
    comes_last: bool = False


class SearchField(LineEdit):
    """A search box that passes the arrow keys and Enter on to the list below it."""

    # Enter has been pressed, and the list has had it.
    entered = Signal()

    def __init__(self, results: QWidget, placeholder: str = "Search") -> None:
        super().__init__()
        self._results = results
        self.setPlaceholderText(placeholder)
        self.setAccessibleName(placeholder)
        self.setMaxLength(200)

    def event(self, event: QEvent) -> bool:
        return False if is_shortcut_override(event) and not self.text() else super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*_MOVING_KEYS, *ENTER_KEYS):
            self._results.keyPressEvent(event)
            if event.key() in ENTER_KEYS:
                self.entered.emit()
        else:
            super().keyPressEvent(event)


class OptionList(Popover, Generic[T]):
    """A popover with a search box and a list of options. It opens as soon as it is made."""

    def __init__(
        self,
        anchor: QWidget,
        options: Sequence[Option[T]],
        on_pick: Callable[[T], object],
        current: object = ...,
    ) -> None:
        super().__init__(anchor)
        self._options, self._on_pick = options, on_pick
        has_lines = any(run is BREAK for each in options for run in each.detail)
        # Thousands of rows of two lines are not measured one by one.
        wraps = has_lines and not any(each.comes_last for each in options)
        self.list: RunList[Option[T]] = RunList(
            "Choices",
            lambda option: (option.label, *option.detail),
            self._picked,
            wrap=wraps,
            empty="Nothing to choose.",
        )
        self.list.set_values(
            options, next((at for at, each in enumerate(options) if each.value == current), 0)
        )
        self.list.resize(_WIDTH, 0)
        self.list.marks_current = True
        rows = range(min(max(len(options), 1), _ROWS_SHOWN - 3 * has_lines))
        self.list.setFixedHeight(sum(max(self.list.sizeHintForRow(at * has_lines), 28) for at in rows) + 4)
        self.search = SearchField(self.list, "Type to search")
        self.search.textChanged.connect(self._filter)
        self.open(
            column(self.search, self.list, gap=6), width=_WIDTH + 40 * has_lines, focus=self.search, margin=6
        )
        self.list.scrollTo(self.list.currentIndex())

    def _filter(self, text: str) -> None:
        typed, found = folded(text), [(folded(each.label), each) for each in self._options]
        words = typed.split()
        for word in words:
            found = [(label, each) for label, each in found if word in label or word in each.found_by]
        found.sort(
            key=lambda row: (
                row[1].comes_last,
                not row[0].startswith(typed),
                not all(map(row[0].__contains__, words)),
            )
        )
        self.list.set_values([each for _, each in found], 0)

    def _picked(self, option: Option[T]) -> None:
        self.close()
        with refusals(self._anchor):
            self._on_pick(option.value)


class Picker(Chip, Generic[T]):
    """A chip that shows the present choice and opens the list. `options` is asked each time that it opens."""

    def __init__(
        self,
        name: str,
        options: Callable[[], Sequence[Option[T]]],
        on_pick: Callable[[T], object],
        look: Look = Look.OUTLINED,
    ) -> None:
        super().__init__(
            name=name, look=look, on_click=lambda: OptionList(self, options(), on_pick, self.value)
        )
        self.value: object = ...
        self.set_value(..., name)

    def set_value(self, value: object, *shown: Run) -> None:
        self.value = value
        self.set_runs(*shown, quiet("▾"))
