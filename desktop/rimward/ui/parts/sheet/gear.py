"""The Gear tab: weapons, armour, everything else, and credits."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.belongings import SheetList, reload
from rimward.queries.library import catalogue
from rimward.rules.characters import totals
from rimward.rules.characters.character import with_conjured
from rimward.rules.characters.item import Item, ItemKind, Repair
from rimward.rules.characters.item_words import ammunition_words
from rimward.rules.characters.sheet import as_owned
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.attack import Attack, AttackWeapon
from rimward.rules.combat.ranges import Range
from rimward.rules.loot.goods import Goods, loose_items
from rimward.rules.text import counted
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Part
from rimward.ui.kit.widgets.runs import Run, quiet, strong
from rimward.ui.parts.editors.item_forms import new_item
from rimward.ui.parts.editors.words import KINDS, dotted, quality_texts, summary
from rimward.ui.parts.sheet.credits import Credits
from rimward.ui.parts.sheet.entries import Button, Listed
from rimward.ui.parts.sheet.list_tab import ListTab
from rimward.ui.parts.sheet.section import Section
from rimward.ui.parts.sheet.skills import dice_runs
from rimward.ui.parts.sheet.usable import Usable


def listed_item(section: Section, usable: Usable, stored: Item, *more: Button) -> Listed:
    """An item as a row of the list, with its fitted figures.

    A weapon has its pool, as a button that starts the check.
    """
    context, item = section.context, as_owned(section.character, stored)
    buttons = [*usable.buttons(item), *more]
    if item.fired and item.shots_left is not None:
        buttons.insert(
            0, Button("Reload", ["Reload"], lambda *_: reload(context.campaign, usable.character.id, item.id))
        )
    if item.weapon and item.weapon.skill in context.book.skill:
        plan = CheckPlan(
            Approach(section.character.id, item.weapon.skill),
            item=item.id,
        )
        dice = dice_runs(section.pool_of(plan), 10)
        wanted = replace(plan, difficulty=context.game.usual_difficulty)
        if item.carried and context.game.has_combat_rules:
            wanted = replace(
                wanted, attack=Attack((AttackWeapon(item.id, item.name, item.weapon),), Range.SHORT)
            )
        buttons.insert(
            0,
            Button("Attack with", dice, lambda *_: context.check_wanted.emit(wanted), tip="Start this check"),
        )
    marks: list[Run] = [strong(f"×{item.count:,}", "accent_text")] if item.count != 1 else []
    marks += [quiet(f"Enc. {item.encumbrance}", 11)] if item.encumbrance and more else []
    brawn, is_empty = totals.characteristic(section.character, "BR").value, item.shots_left == 0
    words = dotted(
        summary(stored, context.book, brawn, section.character), "" if is_empty else ammunition_words(item)
    )
    # An imported stat block seldom says how many hard points there are.
    is_overfull = more and item.hard_points_used > item.hard_points
    warning = dotted(
        ammunition_words(item) if is_empty else "",
        "" if item.repair is Repair.SOUND else item.repair.label,
        f"{item.hard_points_used} of {counted(item.hard_points, 'hard point')} used" if is_overfull else "",
    )
    return Listed(stored, KINDS[item.kind], marks, words, buttons, quality_texts(item.all_qualities), warning)


class Gear(ListTab):
    needs_height = True
    sheet_list = SheetList.ITEMS
    empty = "Empty pockets. Take something from the library, or write your own."

    def tools(self) -> Sequence[Part]:
        library: Chip = Chip(
            "From the library",
            quiet("▾"),
            on_click=lambda: self.offer_library(library, catalogue(self.campaign).items),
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
        self._loose = {each.id for each in loose_items(self.character.items)}
        super().refresh()
        self._credits.set_character(self.character)

    def entries(self) -> Sequence[Item]:
        items = (*self.character.items, *self.character.conjured)
        return [each for kind in ItemKind for each in items if each.kind is kind]

    def describe(self, entry: Item) -> Listed:
        if entry in self.character.conjured:
            in_hand = Button(
                "Conjure",
                ["✓", "In hand"] if entry.equipped else ["Conjure"],
                lambda each, _: self._conjure(each),
                tip="In hand, it counts for Parry and the like. Roll the power on the Force tab",
                states=(("✓", "In hand"), ("Conjure",)),
            )
            return listed_item(self, self.usable, entry, in_hand)
        give = Button("Give", ["Give"], self._give, tip="To somebody else, the stash or a hold")
        may_go = not (self.context.for_player or self.character.stock) and entry.id in self._loose
        return listed_item(self, self.usable, entry, *self._states(entry), *[give] * may_go)

    def open(self, entry_id: str | None) -> None:
        if any(each.id == entry_id for each in self.character.conjured):
            raise Refusal("A Force power calls it up, so it has no editor.")
        super().open(entry_id)

    def _conjure(self, weapon: Item) -> None:
        after = with_conjured(self.character, weapon, in_hand=not weapon.equipped)
        self.edit("conjured weapon", effects=after.effects)

    def _give(self, item: Item, anchor: QWidget) -> None:
        # Late, as a sheet opens without it.
        from rimward.ui.parts.loot.give import Give

        Give(anchor, self.context, Goods(item.count, item, self.character.id))

    def _states(self, item: Item) -> list[Button]:
        on, off = ("Worn", "Not worn") if item.kind is ItemKind.ARMOUR else ("Equipped", "Packed")
        ready = item.equipped and item.carried
        equip = Button(
            "Equip",
            ["✓", on] if ready else [quiet(off)],
            lambda each, _: self.put(replace(each, equipped=not ready, carried=each.carried or not ready)),
            tip="Its rules count only while it is carried and equipped",
            states=(("✓", on), (off,)),
        )
        carry = Button(
            "Carry",
            ["✓", "Carried"] if item.carried else [quiet("Left behind")],
            lambda each, _: self.put(replace(each, carried=not each.carried)),
            states=(("✓", "Carried"), ("Left behind",)),
        )
        does_something = item.rules or item.qualities or item.attachments
        return [equip, carry] if does_something or item.kind is not ItemKind.GEAR else [carry]
