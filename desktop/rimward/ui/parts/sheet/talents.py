"""The Talents tab."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.belongings import SheetList, choose
from rimward.queries.library import catalogue
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.learned import to_choose_from, waits_to_raise
from rimward.rules.characters.talent import Learned, Talent
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Part
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import Run, quiet, strong
from rimward.ui.parts.editors.words import state_mark, summary
from rimward.ui.parts.sheet.entries import Button, Listed
from rimward.ui.parts.sheet.list_tab import ListTab
from rimward.ui.parts.sheet.usable import Usable


def learned_marks(entry: Learned) -> list[Run]:
    ranks = [strong(str(entry.ranks), "accent_text")] if entry.ranks > 1 else []
    committed = [strong(f"{entry.committed} committed", "accent_text", 11)] if entry.committed else []
    return [*ranks, state_mark(entry), *committed]


def listed_talent(usable: Usable, talent: Talent, group: str = "") -> Listed:
    return Listed(
        talent,
        group or ("Abilities" if talent.is_ability else "Talents"),
        learned_marks(talent),
        summary(talent, usable.context.book),
        [*_choice_button(usable, talent), *usable.buttons(talent)],
    )


def _choice_button(usable: Usable, talent: Talent) -> list[Button]:
    campaign, book = usable.context.campaign, usable.context.book
    choices = to_choose_from(talent, book)

    def ask(entry: Talent, anchor: QWidget) -> None:
        pick = partial(choose, campaign, usable.character.id, entry)

        def ask_whether_counted(key: str) -> None:
            now = totals.characteristic(usable.character, key).value
            options = [
                Option(f"{choices[key]} {now} includes it already", True),
                Option(f"Raise {choices[key]} from {now}", False),
            ]
            OptionList(anchor, options, lambda is_counted: pick(key, is_counted=is_counted))

        options = [Option(name, key) for key, name in choices.items()]
        OptionList(anchor, options, ask_whether_counted if waits_to_raise(entry) else pick, entry.choice)

    shown = choices.get(talent.choice) or strong("Choose", "accent_text")
    return [Button("Choose for", [shown, quiet("▾")], ask)] if choices else []


def talents_in_order(character: Character) -> list[Talent]:
    return sorted(character.talents, key=lambda talent: talent.is_ability)


class Talents(ListTab):
    sheet_list = SheetList.TALENTS
    empty = "No talents or abilities yet. Take one from the library, or write your own."

    def tools(self) -> Sequence[Part]:
        library: Chip = Chip(
            "From the library",
            quiet("▾"),
            on_click=lambda: self.offer_library(library, catalogue(self.campaign).talents),
        )
        talent = Chip("+ Talent", on_click=lambda: self.add(Talent("New talent")))
        ability = Chip("+ Ability", on_click=lambda: self.add(Talent("New ability", is_ability=True)))
        return library, talent, ability, STRETCH

    def entries(self) -> Sequence[Talent]:
        return talents_in_order(self.character)

    def describe(self, entry: Talent) -> Listed:
        return listed_talent(self.usable, entry)
