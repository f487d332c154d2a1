"""Shows a long list a page at a time, since Qt takes ever longer for each further row of widgets."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, row
from rimward.ui.kit.widgets.text import Label

T = TypeVar("T")
PAGE = 40


class Pager(QWidget):
    """`‹ 41–80 of 500 ›`, which hides while all fits on one page. `on_turn` is to show the list again."""

    def __init__(self, what: str, on_turn: Callable[[], object]) -> None:
        super().__init__()
        self.start, self._on_turn = 0, on_turn
        self._back = Chip("‹", name=f"Earlier {what}", look=Look.FLAT, on_click=partial(self._turn, -1))
        self._on = Chip("›", name=f"Later {what}", look=Look.FLAT, on_click=partial(self._turn, 1))
        self._place = Label(ink="quiet")
        self.setLayout(row(STRETCH, self._back, self._place, self._on, gap=2))
        self.hide()

    def page_of(self, values: Sequence[T]) -> Sequence[T]:
        """The values that are on the present page."""
        self.start = min(self.start, max(len(values) - 1, 0) // PAGE * PAGE)
        page = values[self.start : self.start + PAGE]
        self._place.setText(f"{self.start + 1:,}–{self.start + len(page):,} of {len(values):,}")
        self._back.setEnabled(self.start > 0)
        self._on.setEnabled(self.start + PAGE < len(values))
        self.setVisible(len(values) > PAGE)
        return page

    def turn_to(self, place: int) -> None:
        """Makes the next page that is shown the one with the value at this place."""
        self.start = place // PAGE * PAGE

    def _turn(self, by: int) -> None:
        commit_typing(self.window())
        self.start = max(self.start + by * PAGE, 0)
        self._on_turn()
