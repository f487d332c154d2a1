"""The line that says where a thing is mentioned."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.queries.links import mentions
from rimward.rules.things import Thing
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, row
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import Words, quiet
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context


class Mentions(QWidget):
    """`Mentioned in`, and a button for each place. It hides while there is none."""

    def __init__(
        self, context: Context, on_open: Callable[[Thing], object] | None = None, most: int = 4
    ) -> None:
        super().__init__()
        self._context, self._most, self._open = context, most, on_open or context.thing_wanted.emit
        self._found: list[Thing] = []
        self._rest: Chip = Chip(
            name="All that mention it", look=Look.FLAT, padding=4, on_click=self._open_rest
        )
        chips = row(gap=0)
        self._chips = Repeater(chips, lambda _: Chip(look=Look.FLAT, padding=4))
        self.setLayout(row(Label("Mentioned in", ink="quiet", size=12), chips, self._rest, STRETCH, gap=2))

    def show_thing(self, thing: Thing | None) -> None:
        self._found = found = mentions(self._context.campaign, thing) if thing else []
        self.setVisible(bool(found))
        for chip, each in self._chips.pair(found[: self._most]):
            chip.set_runs(Words(each.name, "advantage", size=12))
            chip.on_click = partial(self._open, each)
        self._rest.set_runs(quiet(f"and {len(found) - self._most} more", 12))
        self._rest.setVisible(len(found) > self._most)

    def _open_rest(self) -> None:
        options = [Option(each.name, each, [quiet(each.kind, 12)]) for each in self._found]
        OptionList(self._rest, options, self._open)
