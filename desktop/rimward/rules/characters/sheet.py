"""What a character brings to a check."""

from dataclasses import replace

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.item import Item
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.check import Ratings
from rimward.rules.checks.modifier import Change, Modifier, Source
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.holdings import Holdings
from rimward.rules.rolling.pool import MAX_DICE
from rimward.rules.rulebook import Rulebook

_HINDERED_BY_LOAD = ("BR", "AG")


def usual_characteristic(character: Character, book: Rulebook, skill: str) -> str:
    """The key of the characteristic that the character rolls a skill with.

    It is the character's own choice, or else a talent's or an item's, or else the skill's.
    """

    def linked(does: Does) -> list[str]:
        fitting = (each for each in totals.in_force(character, does) if each.rule.when.covers(skill, ""))
        return [
            key for each in fitting if (key := each.rule.what or each.holder.choice) in book.characteristic
        ]

    for key in (character.linked.get(skill), *linked(Does.LINK)):
        if key in book.characteristic:
            return key
    usual, others = book.skill[skill].characteristic, linked(Does.BETTER_LINK)
    return (
        max(usual, *others, key=lambda key: totals.characteristic(character, key).value) if others else usual
    )


def ratings(character: Character, book: Rulebook, skill: str | None, characteristic: str) -> Ratings:
    return Ratings(
        totals.characteristic(character, characteristic).value,
        totals.rank(character, skill) if skill else 0,
        character.name,
        book.characteristic[characteristic].name,
        book.skill[skill].name if skill else "",
    )


def encumbered(character: Character, characteristic: str) -> tuple[Modifier, ...]:
    """The Setback dice for too heavy a load."""
    if characteristic not in _HINDERED_BY_LOAD:
        return ()
    over = totals.encumbrance(character).value - totals.stat(character, Stat.ENCUMBRANCE_THRESHOLD).value
    return (Modifier(Change.SETBACK, min(over, MAX_DICE // 3), Source("Encumbered")),) if over > 0 else ()


def as_owned(owner: Character, item: Item) -> Item:
    """An item as it is, or would be, with this owner: fitted, and changed by talents."""
    if item in owner.items:
        return owner.holdings.items[owner.items.index(item)]
    return Holdings(owner.talents, (), (replace(item, equipped=False),), ()).items[0]
