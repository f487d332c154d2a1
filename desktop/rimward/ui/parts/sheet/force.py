"""The Force tab: powers, their upgrades and the dice that they hold."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rimward.operations.belongings import SheetList, roll_force
from rimward.rules.characters import totals
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import ForcePower
from rimward.rules.rolling.dice import Die
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Part
from rimward.ui.kit.widgets.runs import Glyph, Run, strong
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.editors.words import dotted
from rimward.ui.parts.rolls.view import RollView
from rimward.ui.parts.sheet.entries import Button, Listed
from rimward.ui.parts.sheet.list_tab import SIDE_WIDTH, ListTab


def listed_power(power: ForcePower, *buttons: Button) -> Listed:
    upgrades = (each.name + (f" {each.ranks}" if each.ranks > 1 else "") for each in power.upgrades)
    marks = [strong(f"{power.committed} committed", "accent_text", 11)] if power.committed else []
    return Listed(power, "Force powers", marks, dotted(*upgrades), buttons)


class Force(ListTab):
    sheet_list = SheetList.POWERS
    empty = "No Force powers. To give this character a Force rating, click it in the band above."
    _rolls: RollView | None = None
    _roller = ""

    def tools(self) -> Sequence[Part]:
        self._free = Label(ink="quiet")
        self._roll = Chip(name="Roll Force dice", on_click=lambda: self._throw(None))
        return (
            Chip("+ Power", on_click=lambda: self.add(ForcePower("New power"))),
            STRETCH,
            self._free,
            self._roll,
        )

    def refresh(self) -> None:
        super().refresh()
        free, rating = (
            totals.free_force_dice(self.character),
            totals.stat(self.character, Stat.FORCE_RATING).value,
        )
        self._free.setText(f"{free} of {rating} Force dice free" if rating else "")
        self._roll.set_runs("Roll", *self._dice())
        self._roll.setEnabled(free > 0)
        if self._rolls:
            self._rolls.setVisible(self._roller == self.character.id and not self.opened)

    def _dice(self) -> list[Run]:
        return [Glyph(Die.FORCE)] * min(totals.free_force_dice(self.character), 10)

    def describe(self, entry: ForcePower) -> Listed:
        release = Button("Release", ["Release a die"], partial(self._commit, -1))
        commit = Button("Commit to", ["Commit a die"], partial(self._commit, 1))
        roll = Button("Roll", ["Roll", *(dice := self._dice())], lambda power: self._throw(power.id))
        return listed_power(entry, *([release] if entry.committed else []), *([commit, roll] if dice else []))

    def _commit(self, more: int, power: ForcePower) -> None:
        self.put(replace(power, committed=power.committed + more))

    def _throw(self, power: str | None) -> None:
        if not self._rolls:
            self._rolls = RollView(self.context)
            self._rolls.setFixedWidth(SIDE_WIDTH + 60)
            self.panes.addWidget(self._rolls)
        self._roller = self.character.id
        self.shut()
        self.panes.activate()
        self._rolls.roll(partial(roll_force, self.campaign, self.character.id, power))
