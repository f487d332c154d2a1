"""Chips under a heading, of which some are ticked."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import Flow, Repeater, column
from rimward.ui.kit.widgets.runs import Words, quiet
from rimward.ui.kit.widgets.text import heading

T = TypeVar("T")


def toggled(values: tuple[T, ...], value: T) -> tuple[T, ...]:
    return tuple(each for each in values if each != value) if value in values else (*values, value)


class Ticks(QWidget, Generic[T]):
    """It hides while there are fewer than `fewest` chips to choose from.

    `most` chips are made at once, so that the Tab order stays that of the form.
    """

    def __init__(self, title: str, on_click: Callable[[T], object], most: int, fewest: int = 1) -> None:
        super().__init__()
        self._on_click, self._fewest = on_click, fewest
        flow = Flow(gap=4)
        self.title = heading(title)
        self.setLayout(column(self.title, flow, gap=3))
        self._chips = Repeater(flow, lambda _: Chip(padding=7))
        self._chips.pair(range(most))

    def set_values(self, labels: Mapping[T, str], ticked: Collection[T], fixed: Collection[T] = ()) -> None:
        self.setHidden(len(labels) < self._fewest)
        for chip, value in self._chips.pair(list(labels)):
            # Both marks are as wide, so that no chip moves as one is ticked.
            chip.set_runs(
                Words("●", "accent_text", size=11) if value in ticked else quiet("○", 11), labels[value]
            )
            chip.setAccessibleName(labels[value])
            chip.set_chosen(value in ticked)
            chip.setEnabled(value not in fixed)
            chip.on_click = partial(self._on_click, value)
