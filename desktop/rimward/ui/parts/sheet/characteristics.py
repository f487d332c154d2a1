"""The row of characteristics, each of which can be changed and rolled alone."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from rimward.errors import Refusal
from rimward.operations.characters import set_characteristic
from rimward.rules.characters import totals
from rimward.rules.characters.skill_buying import FREELY, pays_for_changes
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.rulebook import Characteristic
from rimward.rules.text import signed
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Card, Repeater, column, row
from rimward.ui.kit.widgets.runs import Words, quiet
from rimward.ui.kit.widgets.stepper import NumberField
from rimward.ui.kit.widgets.text import set_tip
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.section import Section


class Characteristics(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        layout = row()
        self.setLayout(layout)
        self._tiles = Repeater(layout, lambda _: _Tile(self))
        # Made now, so that they take their place in the Tab order.
        self._tiles.pair(context.book.characteristics)

    def refresh(self) -> None:
        for tile, characteristic in self._tiles.pair(self.context.book.characteristics):
            tile.set_value(characteristic)


class _Tile(Card):
    def __init__(self, owner: Section) -> None:
        super().__init__()
        game = owner.context.game
        self._owner, self._key, self._granted = owner, "", 0
        self._field = NumberField(
            "", game.lowest_characteristic, MAX_RATING, self._change, written=game.written, size=26
        )
        self._less, self._more = self._button("−", -1), self._button("+", 1)
        self._roll = Chip(on_click=lambda: owner.start_check(None, self._key), look=Look.FLAT, padding=6)
        self._roll.setFixedHeight(22)
        number = row(STRETCH, self._less, self._field, self._more, STRETCH, gap=0)
        self.setLayout(column(number, row(STRETCH, self._roll, STRETCH, gap=0), gap=0, margin=4))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _button(self, sign: str, by: int) -> Chip:
        button = Chip(quiet(sign, 15), on_click=lambda: self._field.step(by), look=Look.FLAT, padding=7)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button

    def set_value(self, characteristic: Characteristic) -> None:
        self._key, name = characteristic.key, characteristic.name
        total = totals.characteristic(self._owner.character, self._key)
        self._granted = total.value - self._owner.character.characteristics[self._key]
        self._field.set_value(total.value)
        for each in (self._less, self._more):
            each.setHidden(pays_for_changes(self._owner.character))
        mark = Words(
            f"({signed(self._granted)})" if self._granted else "",
            "good" if self._granted > 0 else "bad",
            True,
            11,
        )
        self._roll.set_runs(Words(name.upper(), "quiet", bold=True, size=11), mark, quiet("›"))
        sources = total.words if len(total.sources) > 1 else ""
        set_tip(self._field, sources)
        set_tip(self._roll, f"Roll {name} alone\n{sources}".strip())
        self._field.setAccessibleName(name)
        for control, verb in ((self._less, "Lower"), (self._more, "Raise"), (self._roll, "Roll")):
            control.setAccessibleName(f"{verb} {name}")

    def _change(self, value: int) -> None:
        if pays_for_changes(self._owner.character):
            word = self._owner.context.game.characteristic_word
            raise Refusal(
                f"In play, XP does not buy {'an' if word[0] == 'a' else 'a'} {word}. {FREELY} to change it."
            )
        set_characteristic(self._owner.campaign, self._owner.character.id, self._key, value - self._granted)
