"""The parts of an entry, such as an item's attachments, each of which opens in its own form."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from PySide6.QtWidgets import QWidget

from rimward.rules.characters.item import Attachment, Item, Mod
from rimward.rules.characters.talent import Talent, Upgrade
from rimward.rules.definitions.species import Trait
from rimward.rules.text import counted
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, column, row
from rimward.ui.kit.widgets.pager import Pager
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.kit.widgets.text import Label, heading, set_tip
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.words import summary

Part: TypeAlias = Upgrade | Attachment | Mod | Trait | Talent | Item


def _measure(part: Part) -> str:
    if isinstance(part, Attachment):
        return counted(part.hard_points, "hard point")
    if isinstance(part, Trait | Item):
        return getattr(part, "group", "")
    times = part.installed if isinstance(part, Mod) else part.ranks
    return "" if times == 1 else f"×{times}" if times else "not installed"


class PartList(QWidget):
    """`ask` adds one, given the chip to ask at, and `on_open` gets a part's id. The form fills `note`."""

    def __init__(
        self,
        context: Context,
        title: str,
        what: str,
        ask: Callable[[Chip], object],
        on_open: Callable[[str], object],
    ) -> None:
        super().__init__()
        self._context, self._ask, self._on_open = context, ask, on_open
        self._parts: Sequence[Part] = ()
        self.note = Label(ink="quiet", size=12, wrap=True)
        self.note.hide()
        self._add = Chip(f"+ Add {what}", name=f"Add {what}", on_click=self._add_one)
        rows, self._pager = column(gap=0), Pager(title, lambda: self.set_values(self._parts))
        self.setLayout(column(row(heading(title), STRETCH, self._pager, self._add), self.note, rows, gap=2))
        self._rows = Repeater(rows, lambda _: Chip(look=Look.FLAT, padding=5))

    def _add_one(self) -> None:
        commit_typing(self.window())
        self._pager.turn_to(len(self._parts))
        self._ask(self._add)

    def set_values(self, parts: Sequence[Part]) -> None:
        self._parts = parts
        for chip, part in self._rows.pair(self._pager.page_of(parts)):
            does = summary(part, self._context.book)
            chip.set_runs(strong(part.name), quiet(_measure(part), 11), quiet(does, 12), quiet("›"))
            chip.setAccessibleName(f"Open {part.name}")
            set_tip(chip, does)
            chip.on_click = partial(self._on_open, part.id)
