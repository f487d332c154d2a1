"""What the fallen of a fight carried."""

from collections.abc import Iterable
from dataclasses import replace

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.credits import MAX_CREDITS
from rimward.rules.characters.item import Item
from rimward.rules.definitions.keys import own_key
from rimward.rules.definitions.library import Library
from rimward.rules.limits import MAX_LIST
from rimward.rules.loot.goods import MOST_IN_A_PILE, added_weapons, loose_items, piled
from rimward.rules.loot.stash import Stash
from rimward.rules.trade.market import as_listed

_BODY_PARTS = frozenset(
    own_key(part + ending)
    for part in ("beak", "bite", "claw", "fang", "fist", "horn", "jaw", "stinger", "tail", "talon", "teeth")
    for ending in ("", "s")
)


def heads(sheet: Character) -> int:
    return sheet.group_size if sheet.kind is Kind.MINION else 1


def fallen(sheet: Character) -> int:
    return heads(sheet) - totals.standing(sheet)


def _is_of_the_body(item: Item, library: Library) -> bool:
    """A stat block does not mark claws and teeth. A Brawl weapon that nobody sells is taken for such."""
    if not item.weapon or as_listed(item, library).price:
        return False
    return item.weapon.skill == "BRAWL" or item.key in _BODY_PARTS


def carried_by(sheet: Character, library: Library) -> list[Item]:
    """What can be taken from somebody who has fallen."""
    return [each for each in loose_items(sheet.items) if each.carried and not _is_of_the_body(each, library)]


def left_by(sheets: Iterable[Character], library: Library) -> Stash:
    """The goods of all who fell among these. A group's sheet lists what each of its minions carries."""
    items: tuple[Item, ...] = ()
    credits = 0
    for sheet in sheets:
        if count := fallen(sheet):
            credits += max(sheet.credits, 0) * count
            for each in carried_by(sheet, library):
                pile = replace(each, count=min(each.count * count, MOST_IN_A_PILE))
                items, _ = piled(items, (pile, *added_weapons(sheet.items, each)), any_kind=True)
    return Stash(items[:MAX_LIST], min(credits, MAX_CREDITS))
