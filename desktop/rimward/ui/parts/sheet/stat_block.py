"""An adversary at a glance."""

from functools import partial

from rimward.rules.characters import totals
from rimward.rules.characters.character import Kind
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.learned import WHEN_ATTACKED, guards
from rimward.rules.characters.stats import Stat, block_stats
from rimward.rules.characters.talent import ForcePower, Talent, Upgrade
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.clipboard import copy_as, written
from rimward.ui.kit.widgets.layout import STRETCH, Card, Flow, Repeater, boxed, column, row, scrolling
from rimward.ui.kit.widgets.reading_area import ReadingArea
from rimward.ui.kit.widgets.runs import strong
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.entries import Entry, EntryList, Listed
from rimward.ui.parts.sheet.force import listed_power, powers_in_order
from rimward.ui.parts.sheet.gear import listed_item
from rimward.ui.parts.sheet.injuries import effects_in_order, listed_effect
from rimward.ui.parts.sheet.section import Section
from rimward.ui.parts.sheet.skills import dice_runs
from rimward.ui.parts.sheet.talents import listed_talent, talents_in_order
from rimward.ui.parts.sheet.usable import Usable

# Initiative is rolled with these, trained or not.
_ALWAYS = ("COOL", "VIGIL")
_NOTES_SHOWN = 600


def _matters(item: Item) -> bool:
    """Whether there is more to say of it than its name."""
    return item.kind is ItemKind.WEAPON or bool(item.rules or item.qualities or item.attachments)


class StatBlock(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._size = Stepper(
            "Group size", low=1, high=999, on_change=lambda n: self.edit("group", merge=True, group_size=n)
        )
        self._standing = Label(bold=True)
        self._group = boxed(row(self._size, self._standing, STRETCH, gap=12))
        skills = Flow()
        self._weapons, self._talents = EntryList(self._describe), EntryList(self._describe)
        self._gear, self._notes = Label(ink="quiet", wrap=True), Label(ink="quiet", wrap=True)
        left = column(self._group, heading("Skills"), skills, self._weapons, self._gear, STRETCH)
        self._no_talents = Label("No talents, powers or injuries.", ink="quiet")
        right = column(self._no_talents, self._talents, self._notes, STRETCH)
        self.setLayout(row((Card(column(scrolling(left))), 3), (Card(column(scrolling(right))), 2)))
        self._skills = Repeater(skills, lambda _: Chip(padding=8))
        ReadingArea(self, "The stat block", self._figures)

    def _figures(self) -> str:
        """What the sheet shows above this tab, without which a copy would be no stat block."""
        character, book = self.character, self.context.book
        scores = (
            f"{each.name} {book.game.written(totals.characteristic(character, each.key).value)}"
            for each in book.characteristics
        )
        stats = (
            f"{each.called(book)} {totals.stat(character, each).value}"
            for each in block_stats(book)
            if character.has_strain or each is not Stat.STRAIN_THRESHOLD
        )
        return "\n".join([character.name, " · ".join(scores), " · ".join(stats)])

    def _describe(self, entry: Item | Effect | Talent | ForcePower | Upgrade) -> Listed:
        if isinstance(entry, Item):
            return listed_item(self, self._usable, entry)
        if isinstance(entry, Effect):
            return listed_effect(self._usable, entry)
        if isinstance(entry, Talent):
            return listed_talent(self._usable, entry, WHEN_ATTACKED if guards(entry) else "")
        return listed_power(self._usable, entry)

    def refresh(self) -> None:
        character, self._usable = self.character, Usable(self.context, self.character)
        is_group = character.kind is Kind.MINION
        self._group.setVisible(is_group)
        self._size.set_value(character.group_size)
        self._standing.setText(f"{totals.standing(character)} standing")
        trained = (*(character.group_skills if is_group else character.ranks), *_ALWAYS)
        for chip, skill in self._skills.pair(
            [each for each in self.context.book.skills if each.key in trained]
        ):
            pool = self.pool_of(CheckPlan(Approach(character.id, skill.key)))
            rank = totals.rank(character, skill.key)
            chip.set_runs(skill.name, strong(str(rank or "")), *dice_runs(pool, 10))
            chip.setAccessibleName(f"Roll {skill.name}")
            copy_as(chip, written(chip.runs))
            chip.on_click = partial(self.start_check, skill.key)
        listed = [
            each for kind in ItemKind for each in character.items if each.kind is kind and _matters(each)
        ]
        self._weapons.set_values(listed)
        gear = ", ".join(each.name for each in character.items if not _matters(each))
        self._gear.setText(f"Also has: {gear}" if gear else "")
        rest: list[Entry] = [
            *effects_in_order(character),
            *sorted(talents_in_order(character), key=lambda each: not guards(each)),
            *powers_in_order(character),
        ]
        self._talents.set_values(rest)
        self._no_talents.setVisible(not rest)
        self._notes.setText(character.notes[:_NOTES_SHOWN] + ("…" if character.notes[_NOTES_SHOWN:] else ""))
