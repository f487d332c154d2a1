"""The Force tab: powers, their upgrades and the dice that they hold."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.belongings import SheetList, give_from_library, roll_force
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import ForcePower, Upgrade
from rimward.rules.definitions.catalogue import built_in_powers
from rimward.rules.definitions.stock import stock_talents
from rimward.rules.mechanisms.does import Does
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import MAX_DICE, Pool
from rimward.rules.rolling.throwing import Throwing
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Part
from rimward.ui.kit.widgets.runs import Run, quiet
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.real_dice import RealDice, Roller
from rimward.ui.parts.editors.words import summary
from rimward.ui.parts.owners import with_id
from rimward.ui.parts.rolls.view import RollView
from rimward.ui.parts.sheet.entries import Button, Listed
from rimward.ui.parts.sheet.list_tab import SIDE_WIDTH, ListTab
from rimward.ui.parts.sheet.skills import dice_runs
from rimward.ui.parts.sheet.talents import learned_marks
from rimward.ui.parts.sheet.usable import Usable

_DARK_SIDE = "DARKSIDE"


def powers_in_order(character: Character) -> list[ForcePower | Upgrade]:
    return [each for each in character.learned if isinstance(each, ForcePower | Upgrade)]


def listed_power(
    usable: Usable, entry: ForcePower | Upgrade, *more: Button, may_commit: bool = False
) -> Listed:
    buttons = [*usable.buttons(entry, may_commit=may_commit), *more]
    return Listed(entry, "Force powers", learned_marks(entry), summary(entry, usable.context.book), buttons)


class Force(ListTab):
    sheet_list = SheetList.POWERS
    empty = "No Force powers. To give this character a Force rating, click it in the band above."
    _rolls: RollView | None = None
    _roller = ""

    def tools(self) -> Sequence[Part]:
        library: Chip = Chip("From the library", quiet("▾"), on_click=lambda: self._offer_powers(library))
        new = Chip("+ Power", on_click=lambda: self.add(ForcePower("New power")))
        tip = "Dark pips are the free ones, and light pips are paid for"
        self._dark = Chip(name="Dark side user", tip=tip, on_click=self._toggle_dark_side)
        self._free = Label(ink="quiet")
        self._roll = Chip(name="Roll Force dice", on_click=lambda: self._throw(None))
        self._real: Chip = Chip(
            "Real dice", name="Real Force dice", on_click=lambda: self._ask(None, self._real)
        )
        return library, new, self._dark, STRETCH, self._free, self._roll, self._real

    def refresh(self) -> None:
        character = self.character
        self._free_dice, rating = (
            totals.free_force_dice(character),
            totals.stat(character, Stat.FORCE_RATING).value,
        )
        super().refresh()
        self._free.setText(f"{self._free_dice} of {rating} free" if rating else "")
        self._roll.set_runs("Roll", *self._dice())
        for each in (self._roll, self._real):
            each.setEnabled(self._free_dice > 0)
        is_dark = totals.uses_dark_side(character)
        self._dark.set_ticked(is_dark, "Dark side")
        if self._rolls:
            self._rolls.setVisible(self._roller == character.id and not self.opened)

    def _dice(self) -> list[Run]:
        return dice_runs(self._pool(), 3) if self._free_dice else []

    def _pool(self) -> Pool:
        return Pool((Die.FORCE,) * min(self._free_dice, MAX_DICE))

    def entries(self) -> Sequence[ForcePower | Upgrade]:
        return powers_in_order(self.character)

    def describe(self, entry: ForcePower | Upgrade) -> Listed:
        if isinstance(entry, Upgrade) or not self._free_dice:
            return listed_power(self.usable, entry)
        roll = Button("Roll", ["Roll", *self._dice()], lambda power, _: self._throw(power.id))
        real = Button("Real dice for", ["Real dice"], lambda power, anchor: self._ask(power.id, anchor))
        # A die for what is done by hand stays with the power, unless an upgrade has a use for it.
        has_a_use = any(each.committed or each.id in self.usable.wanting_dice for each in entry.upgrades)
        return listed_power(self.usable, entry, roll, real, may_commit=not has_a_use)

    def open(self, entry_id: str | None) -> None:
        """An upgrade is edited within its power."""
        power = next((each for each in self.character.powers if with_id(each.upgrades, entry_id or "")), None)
        super().open(power.id if power else entry_id)
        if power and entry_id and self.editor:
            self.editor.open_part("upgrades", entry_id)

    def _offer_powers(self, anchor: QWidget) -> None:
        owned = {each.key for each in self.character.powers}

        def take(power: ForcePower) -> None:
            self.put(power)
            self.open(power.id)

        self.offer(anchor, [each for each in built_in_powers() if each.key not in owned], take)

    def _toggle_dark_side(self) -> None:
        character = self.character
        if any(each.key == _DARK_SIDE for each in character.talents):
            self.edit("talents", talents=tuple(each for each in character.talents if each.key != _DARK_SIDE))
        elif totals.uses_dark_side(character):
            held = next(totals.in_force(character, Does.DARK_SIDE), None)
            cause = held.holder.name if held else f"Morality {character.morality}"
            raise Refusal(f"{cause} makes {character.name} a dark side user.")
        else:
            give_from_library(self.campaign, character.id, stock_talents()[_DARK_SIDE])

    def _ask(self, power: str | None, anchor: QWidget) -> None:
        def record(throwing: Throwing) -> None:
            self._throw(power, throwing.real[0])

        RealDice(anchor, [Roller(self.character.name, self._pool())], record, may_go_unrecorded=False)

    def _throw(self, power: str | None, real: str | None = None) -> None:
        if not self._rolls:
            self._rolls = RollView(self.context)
            self._rolls.setFixedWidth(SIDE_WIDTH + 60)
            self.panes.addWidget(self._rolls)
        self._roller = self.character.id
        self.shut()
        self.panes.activate()
        self._rolls.roll(partial(roll_force, self.campaign, self.character.id, power, real))
