"""The Gear tab: weapons, armour, everything else, and credits."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rimward.operations.belongings import SheetList
from rimward.queries.library import library_items
from rimward.rules.characters import totals
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.attack import Attack, AttackWeapon
from rimward.rules.combat.ranges import Range
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Part
from rimward.ui.kit.widgets.runs import Run, quiet, strong
from rimward.ui.parts.editors.forms import new_item
from rimward.ui.parts.editors.words import KINDS, summary
from rimward.ui.parts.sheet.credits import Credits
from rimward.ui.parts.sheet.entries import Button, Listed
from rimward.ui.parts.sheet.list_tab import ListTab
from rimward.ui.parts.sheet.section import Section
from rimward.ui.parts.sheet.skills import dice_runs


def listed_item(section: Section, item: Item, *more: Button) -> Listed:
    """An item as a row of the list. A weapon has its pool, as a button that starts the check."""
    context, buttons = section.context, list(more)
    if item.weapon and item.weapon.skill in context.book.skill:
        plan = CheckPlan(
            Approach(section.character.id, item.weapon.skill),
            item=item.id,
        )
        dice = dice_runs(section.pool_of(plan), 10)
        wanted = replace(plan, difficulty=context.game.usual_difficulty)
        # A player's file has nobody to aim at.
        if item.carried and not context.for_player and context.game.has_combat_rules:
            wanted = replace(
                wanted, attack=Attack((AttackWeapon(item.id, item.name, item.weapon),), Range.SHORT)
            )
        buttons.insert(
            0,
            Button("Attack with", dice, lambda _: context.check_wanted.emit(wanted), tip="Start this check"),
        )
    marks: list[Run] = [strong(f"×{item.count:,}", "accent_text")] if item.count != 1 else []
    marks += [quiet(f"Enc. {item.encumbrance}", 11)] if item.encumbrance and more else []
    brawn = totals.characteristic(section.character, "BR").value
    return Listed(item, KINDS[item.kind], marks, summary(item, context.book, brawn), buttons)


class Gear(ListTab):
    sheet_list = SheetList.ITEMS
    empty = "Empty pockets. Take something from the library, or write your own."

    def tools(self) -> Sequence[Part]:
        library: Chip = Chip(
            "From the library",
            quiet("▾"),
            on_click=lambda: self.offer_library(library, library_items(self.campaign)),
        )
        new = [Chip(f"+ {kind.capitalize()}", on_click=partial(self._add_new, kind)) for kind in ItemKind]
        self._credits = Credits(self.context)
        return library, *new, STRETCH, self._credits

    def _add_new(self, kind: ItemKind) -> None:
        item = new_item(kind)
        # New armour would take the place of what is worn before it has any figures.
        spare = item.is_worn and any(each.is_worn for each in self.character.items)
        self.add(replace(item, equipped=not spare))

    def refresh(self) -> None:
        super().refresh()
        self._credits.set_character(self.character)

    def entries(self) -> Sequence[Item]:
        return [each for kind in ItemKind for each in self.character.items if each.kind is kind]

    def describe(self, entry: Item) -> Listed:
        return listed_item(self, entry, *self._states(entry))

    def _states(self, item: Item) -> list[Button]:
        on, off = ("Worn", "Not worn") if item.kind is ItemKind.ARMOUR else ("Equipped", "Packed")
        ready = item.equipped and item.carried
        equip = Button(
            "Equip",
            ["✓", on] if ready else [quiet(off)],
            lambda each: self.put(replace(each, equipped=not ready, carried=each.carried or not ready)),
            tip="Its modifiers count only while it is carried and equipped",
        )
        carry = Button(
            "Carry",
            ["✓", "Carried"] if item.carried else [quiet("Left behind")],
            lambda each: self.put(replace(each, carried=not each.carried)),
        )
        return [equip, carry] if item.rules or item.kind is not ItemKind.GEAR else [carry]
