"""Taking items and credits from a sheet or a stash, and adding them to one.

An item that comes or goes is a `Deal` in the ledger, so that a merge adds it to what the player did.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, TypeVar, cast

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.characters.character import Character
from rimward.rules.characters.credits import MAX_CREDITS, CreditEntry, Deal
from rimward.rules.characters.item import Item
from rimward.rules.limits import new_id
from rimward.rules.loot.stash import Stash
from rimward.rules.trade.market import piles_up
from rimward.rules.trees.tree import COPIED

Owner = TypeVar("Owner", bound=Character | Stash)
MOST_IN_A_PILE = 99_999


@frozen
class Goods:
    """So many of an item, or without one so many credits. `giver` holds them, unless they are new."""

    count: int
    item: Item | None = None
    giver: str | None = None

    @property
    def name(self) -> str:
        return self.item.name if self.item else "Credits"

    def __str__(self) -> str:
        if not self.item:
            return f"{self.count:,} credit{'s' * (self.count != 1)}"
        return self.item.name if self.count == 1 else f"{self.count:,} × {self.item.name}"


@frozen
class Transfer:
    """Goods on their way to a character, the stash or a hold. Without a `taker` they are gone."""

    goods: Goods
    taker: str | None


def split(goods: Goods, takers: Sequence[str]) -> list[Transfer]:
    """Even shares. What is left over goes one each to the first: 10 among three is 4, 3 and 3."""
    if not takers:
        raise Refusal("There is nobody to split it among.")
    each, over = divmod(goods.count, len(takers))
    shares = ((who, each + (at < over)) for at, who in enumerate(takers))
    return [Transfer(replace(goods, count=count), who) for who, count in shares if count]


def added_weapons(items: Iterable[Item], item: Item) -> tuple[Item, ...]:
    """The weapons, such as a bayonet, that the item's attachments bring."""
    sources = {COPIED + each.id for each in item.attachments}
    return tuple(each for each in items if each.source_key in sources)


def loose_items(items: Sequence[Item]) -> list[Item]:
    """Those that can change hands: not a part of their owner or of another item, and not used up."""
    parts = {COPIED + part.id for each in items for part in each.attachments}
    return [each for each in items if each.count and not each.is_natural and each.source_key not in parts]


def _written(owner: Owner, items: tuple[Item, ...], entry: CreditEntry) -> Owner:
    changes = {"credits": owner.credits + entry.amount, "credit_ledger": (*owner.credit_ledger, entry)}
    return cast(Owner, replace(cast(Any, owner), items=items, **changes))


def with_more_credits(owner: Owner, name: str, amount: int, reason: str, on: date) -> Owner:
    """Adds credits, or below 0 takes them. Nobody gives more than they have."""
    if -amount > max(owner.credits, 0):
        raise Refusal(f"{name} has only {max(owner.credits, 0):,} credits, not {-amount:,}.")
    if owner.credits + amount > MAX_CREDITS:
        raise Refusal(f"{name} can have at most {MAX_CREDITS:,} credits.")
    return _written(owner, owner.items, CreditEntry(on, amount, reason))


def without_item(
    owner: Owner, name: str, wanted: Item, count: int, reason: str, on: date, *, is_handed: bool
) -> tuple[Owner, tuple[Item, ...]]:
    """Takes so many off a pile. Gives the owner, and what was taken with the weapons that it brings."""
    item = next((each for each in owner.items if each.id == wanted.id), None)
    if not item:
        raise Refusal(f"{name} no longer has {wanted.name}.")
    if count > item.count:
        raise Refusal(f"{name} has only {item.count:,} × {item.name}, not {count:,}.")
    if item not in loose_items(owner.items):
        raise Refusal(f"{item.name} cannot be given by itself.")
    added = added_weapons(owner.items, item)
    if count < item.count:
        items = (replace(e, count=e.count - count) if e is item else e for e in owner.items)
    else:
        items = (each for each in owner.items if each is not item and each not in added)
    entry = CreditEntry(on, 0, reason, deal=Deal(item.id, item.key, -count, is_handed=is_handed))
    return _written(owner, tuple(items), entry), (replace(item, count=count), *added)


def _as_goods(item: Item) -> Item:
    """An item without what is its owner's business, or the listing that a typed one of its kind lacks."""
    unowned = replace(
        item, id="", name=item.name.casefold(), count=1, carried=True, equipped=True, source_key=""
    )
    return replace(unowned, price=0, rarity=0, is_restricted=False, tags=(), source="", text="")


def _is_alike(pile: Item, item: Item, is_plain: bool) -> bool:
    has_a_note = pile.text.startswith(item.text + "\n")
    is_told_alike = item.text in ("", pile.text) or (is_plain and not has_a_note)
    return pile.key == item.key and _as_goods(pile) == _as_goods(item) and is_told_alike


def piled(
    items: tuple[Item, ...], new: Sequence[Item], *, any_kind: bool, is_plain: bool = False
) -> tuple[tuple[Item, ...], Item]:
    """Adds an item and the weapons that it brings, under new ids. Gives the items, and the item's entry.

    Gear and grenades join a pile that is in the same state; with `any_kind`, weapons and armour do too.
    One that `is_plain` has only the library's text, which on a player's computer may be another.
    """
    item, added = new[0], new[1:]
    if (any_kind or piles_up(item)) and not item.attachments:
        for pile in (each for each in items if each.carried and _is_alike(each, item, is_plain)):
            if pile.count + item.count <= MOST_IN_A_PILE:
                more = replace(pile, count=pile.count + item.count)
                return tuple(more if each is pile else each for each in items), more
    ids = {each.id: new_id() for each in item.attachments}
    own = replace(
        item,
        id=new_id(),
        carried=True,
        attachments=tuple(replace(each, id=ids[each.id]) for each in item.attachments),
        # Or importing the giver's file again would take it for one of that file's own.
        source_key=item.source_key if item.source_key.startswith(COPIED) else "",
    )
    brought = (
        replace(each, id=new_id(), source_key=COPIED + ids[each.source_key.removeprefix(COPIED)])
        for each in added
    )
    return (*items, own, *brought), own


def with_new_item(
    owner: Owner, new: Sequence[Item], reason: str, on: date, *, is_plain: bool = False
) -> Owner:
    """Adds an item and the weapons that it brings. Armour arrives packed, so no total changes unasked."""
    item = replace(new[0], equipped=new[0].equipped and not replace(new[0], carried=True).is_worn)
    items, own = piled(owner.items, (item, *new[1:]), any_kind=isinstance(owner, Stash), is_plain=is_plain)
    entry = CreditEntry(on, 0, reason, deal=Deal(own.id, own.key, item.count, is_handed=True))
    return _written(owner, items, entry)
