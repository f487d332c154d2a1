"""Choosing a few skills from a campaign's list."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.rules.rulebook import Rulebook
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import Flow, Repeater, row
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.parts.editors.ticks import toggled

Keys = tuple[str, ...]


class SkillChoice(QWidget):
    """A chip for each chosen skill, and one that adds another while there is room."""

    def __init__(self, book: Rulebook, what: str, on_change: Callable[[Keys], object]) -> None:
        super().__init__()
        self.keys: Keys = ()
        self.book, self._what, self._on_change = book, what, on_change
        # With None, any skill can be chosen.
        self.among: Keys | None = None
        self._add = Chip("+ Skill", name=f"Add a {what}", on_click=self._pick)
        flow = Flow(self._add)
        self._chips = Repeater(flow, lambda _: Chip(tip="Take it off this list"))
        self.setLayout(row((flow, 1)))

    def set_value(self, keys: Sequence[str], most: int) -> None:
        self.keys = tuple(key for key in keys if key in self.book.skill)
        self._add.setEnabled(len(self.keys) < most)
        for chip, key in self._chips.pair(self.keys):
            chip.set_runs(self.book.skill[key].name, quiet("×"))
            chip.setAccessibleName(f"Remove the {self._what} {self.book.skill[key].name}")
            chip.on_click = partial(self._toggle, key)

    def _toggle(self, key: str) -> None:
        self._on_change(toggled(self.keys, key))

    def _pick(self) -> None:
        skills = sorted(self.book.skills, key=lambda each: each.name)
        offered = (each for each in skills if self.among is None or each.key in self.among)
        options = [Option(each.name, each.key) for each in offered if each.key not in self.keys]
        OptionList(self._add, options, self._toggle)
