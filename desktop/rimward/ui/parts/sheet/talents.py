"""The Talents tab."""

from collections.abc import Sequence

from rimward.operations.belongings import SheetList
from rimward.queries.library import library_talents
from rimward.rules.characters.character import Character
from rimward.rules.characters.talent import Talent
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Part
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.parts.editors.words import summary
from rimward.ui.parts.sheet.entries import Listed
from rimward.ui.parts.sheet.list_tab import ListTab
from rimward.ui.parts.sheet.section import Section


def listed_talent(section: Section, entry: Talent) -> Listed:
    return Listed(
        entry,
        "Abilities" if entry.is_ability else "Talents",
        [strong(str(entry.ranks), "accent_text")] if entry.ranks > 1 else [],
        summary(entry, section.context.book),
    )


def talents_in_order(character: Character) -> list[Talent]:
    return sorted(character.talents, key=lambda talent: talent.is_ability)


class Talents(ListTab):
    sheet_list = SheetList.TALENTS
    empty = "No talents or abilities yet. Take one from the library, or write your own."

    def tools(self) -> Sequence[Part]:
        library: Chip = Chip(
            "From the library",
            quiet("▾"),
            on_click=lambda: self.offer_library(library, library_talents(self.campaign)),
        )
        talent = Chip("+ Talent", on_click=lambda: self.add(Talent("New talent")))
        ability = Chip("+ Ability", on_click=lambda: self.add(Talent("New ability", is_ability=True)))
        return library, talent, ability, STRETCH

    def entries(self) -> Sequence[Talent]:
        return talents_in_order(self.character)

    def describe(self, entry: Talent) -> Listed:
        return listed_talent(self, entry)
