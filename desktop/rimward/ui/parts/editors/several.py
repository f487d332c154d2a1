"""A few things chosen from a long list."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import Flow, Repeater, column
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import heading


class Several(QWidget):
    """A chip for each that is chosen, which takes it off, and one that adds another."""

    def __init__(
        self,
        title: str,
        labels: Callable[[], Mapping[Any, str]],
        on_change: Callable[[tuple[Any, ...]], object],
    ) -> None:
        super().__init__()
        self._title, self._labels, self._on_change = title, labels, on_change
        self._keys: tuple[Any, ...] = ()
        self._add = Chip("+ Add", name=f"Add to {title}", padding=7, on_click=self._ask)
        flow = Flow(self._add, gap=4)
        self._chips = Repeater(flow, lambda _: Chip(padding=7, tip="Take it off this list"))
        self.setLayout(column(heading(title), flow, gap=3))

    def set_value(self, keys: tuple[Any, ...]) -> None:
        self._keys, labels = keys, self._labels() if keys else {}
        for chip, at in self._chips.pair(range(len(keys))):
            name = labels.get(keys[at], str(keys[at]))
            chip.set_runs(name, quiet("×"))
            chip.setAccessibleName(f"Remove {name} from {self._title}")
            chip.on_click = partial(self._on_change, keys[:at] + keys[at + 1 :])

    def _ask(self) -> None:
        options = [Option(label, key) for key, label in self._labels().items() if key not in self._keys]
        OptionList(self._add, options, lambda key: self._on_change((*self._keys, key)))
