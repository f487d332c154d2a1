"""The tab of critical injuries and other effects."""

from collections.abc import Sequence
from functools import partial

from rimward.operations.belongings import SheetList
from rimward.operations.effects import remove_effect
from rimward.operations.injuries import inflict_injury, roll_injury
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.effect import Effect
from rimward.rules.combat.injuries import INJURIES, injury_additions
from rimward.rules.rolling.dice import Die
from rimward.rules.text import signed
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Part
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import Glyph, Run, quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import set_tip
from rimward.ui.parts.editors.words import summary
from rimward.ui.parts.sheet.entries import Button, Listed
from rimward.ui.parts.sheet.list_tab import ListTab
from rimward.ui.parts.sheet.usable import Usable


def _severity(dice: int | None) -> list[Run]:
    return [Glyph(Die.DIFFICULTY, 13, "The difficulty of healing it")] * (dice or 0)


def effects_in_order(character: Character) -> list[Effect]:
    return sorted(character.effects, key=lambda effect: not effect.is_injury)


def listed_effect(usable: Usable, effect: Effect) -> Listed:
    context, verb = usable.context, "Heal" if effect.is_injury else "End"
    end = Button(verb, [verb], lambda each, _: remove_effect(context.campaign, usable.character.id, each))
    group = "Critical injuries" if effect.is_injury else "Effects"
    buttons = [*usable.buttons(effect), end]
    return Listed(effect, group, _severity(effect.severity), summary(effect, context.book), buttons)


class Effects(ListTab):
    sheet_list = SheetList.EFFECTS
    empty = "Nothing ails this character. An effect is a condition, or a bonus that waits for a check."

    def tools(self) -> Sequence[Part]:
        return Chip("+ Effect", on_click=lambda: self.add(Effect("New effect"))), STRETCH

    def entries(self) -> Sequence[Effect]:
        return effects_in_order(self.character)

    def describe(self, entry: Effect) -> Listed:
        return listed_effect(self.usable, entry)


class Injuries(Effects):
    def tools(self) -> Sequence[Part]:
        self._roll = Chip(name="Roll an injury", on_click=self._throw, tip="Adds 10 for each unhealed injury")
        self._extra: Stepper = Stepper(
            "Extra tens", low=-20, high=20, on_change=self._set_extra, written=signed
        )
        set_tip(self._extra, "One for each rank of Vicious and each further trigger")
        self._pick = Chip("Pick an injury", quiet("▾"), on_click=self._ask)
        return self._roll, self._extra, self._pick, *super().tools()

    def refresh(self) -> None:
        super().refresh()
        bonus, is_group = (
            sum(injury_additions(self.character).values()) + 10 * self._extra.value,
            self.character.kind is Kind.MINION,
        )
        dice = "drops a minion" if is_group else f"d100 {signed(bonus)}" if bonus else "d100"
        self._roll.set_runs("Critical injury" if is_group else "Roll an injury", quiet(dice))
        self._extra.setVisible(not is_group)
        self._pick.setVisible(not is_group)

    def _set_extra(self, tens: int) -> None:
        self._extra.set_value(tens, marked=tens != 0)
        self.refresh()

    def _throw(self) -> None:
        self._extra.field.commit()
        tell(self._roll, roll_injury(self.campaign, self.character.id, 10 * self._extra.value).text)
        self._set_extra(0)

    def _ask(self) -> None:
        ends = [f"–{each.lowest - 1}" for each in INJURIES[1:]] + ["+"]
        options = [
            Option(each.name, each, [quiet(f"{each.lowest}{end}", 11), *_severity(each.severity)])
            for each, end in zip(INJURIES, ends, strict=True)
        ]
        OptionList(self._pick, options, partial(inflict_injury, self.campaign, self.character.id))
