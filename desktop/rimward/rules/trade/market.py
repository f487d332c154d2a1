"""The checks to find and to sell goods, and buying and selling them."""

from dataclasses import replace
from datetime import date

from rimward.errors import Refusal
from rimward.rules.characters.character import Character, with_credit_ledger, with_item
from rimward.rules.characters.credits import MAX_CREDITS, CreditEntry, Deal
from rimward.rules.characters.item import Attachment, Item, ItemKind, Repair
from rimward.rules.characters.weapon import QualityKey, rating_of
from rimward.rules.checks.modifier import Change, Modifier, Source
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.definitions.keys import own_key
from rimward.rules.definitions.library import Library
from rimward.rules.limits import new_id
from rimward.rules.text import within
from rimward.rules.trees.tree import COPIED

# What each kind of world adds to a rarity.
MARKETS = {
    "A chief Core world": -2,
    "The Core, or a main trade lane": -1,
    "The Colonies or the Inner Rim": 0,
    "The Mid Rim, or a backwater": 1,
    "The Outer Rim, or a frontier": 2,
    "Wild Space": 3,
    "An uncivilised world": 4,
}
HARDEST = 5
MOST_AT_ONCE = 999


def at_most_formidable(plan: CheckPlan, dice: int, upgrades: int, why: str) -> CheckPlan:
    more = (Modifier(Change.UPGRADE_DIFFICULTY, upgrades, Source(why)),) if upgrades > 0 else ()
    return replace(plan, difficulty=min(dice, HARDEST), modifiers=more)


def trade_check(who: str, goods: Item | Attachment, market: int = 0) -> CheckPlan:
    """The check to find a seller or a buyer: rarity 7 is Hard Negotiation, or Streetwise if restricted."""
    rarity = max(goods.rarity + market, 0)
    plan = CheckPlan(Approach(who, "SW" if goods.is_restricted else "NEG"))
    return at_most_formidable(plan, rarity // 2, rarity - 2 * HARDEST, "Rarity above 10")


def as_listed(item: Item, library: Library) -> Item:
    """The item, or for one that was typed without a price, the library's item of that name."""
    known = (
        None if item.price else library.find("items", item.key) or library.find("items", own_key(item.name))
    )
    return known or item


def as_traded(item: Item, library: Library) -> Item:
    """One of an item as a buyer sees it, with the attachments that were bought for it.

    Their prices add to its own. It is as rare as its rarest part, and restricted if any is.
    """
    known = library.find("items", item.key)
    built_in = {each.key for each in known.attachments} if known else set()
    fitted = (
        each if each.price else library.find("attachments", each.key) or each
        for each in item.attachments
        if each.key not in built_in
    )
    parts: list[Item | Attachment] = [as_listed(item, library), *fitted]
    return replace(
        item,
        price=min(sum(each.price for each in parts), MAX_CREDITS),
        rarity=max(each.rarity for each in parts),
        is_restricted=item.is_restricted or any(each.is_restricted for each in parts),
    )


def price_paid(character: Character, item: Item, count: int) -> int:
    """What so many of an item have cost by the ledger, with their attachments and mods."""
    deals = [(each.deal, -each.amount) for each in character.credit_ledger if each.deal]
    parts = {each.id for each in item.attachments}
    own = [(deal.count, paid) for deal, paid in deals if deal.item == item.id and not deal.part]
    if sum(n for n, _ in own) != item.count:
        # Fitting an attachment has split the entry that was bought.
        own = [(deal.count, paid) for deal, paid in deals if deal.key == item.key and deal.count > 0]
    goods = sum(paid for _, paid in own) * count // max(sum(n for n, _ in own), 1)
    return max(goods, 0) + sum(paid for deal, paid in deals if deal.part in parts)


def selling_price(price: int, successes: int) -> int:
    """A quarter of the price for each success, up to three."""
    return price * min(max(successes, 0), 3) // 4


def with_credits(
    character: Character, amount: int, reason: str, on: date, deal: Deal | None = None
) -> Character:
    """Writes a gain, a payment or a gift in the ledger. Nobody pays more than they have."""
    if -amount > max(character.credits, 0):
        raise Refusal(f"That costs {-amount:,} credits, and {character.name} has {character.credits:,}.")
    entry = CreditEntry(on, amount, reason, deal=deal)
    return with_credit_ledger(character, (*character.credit_ledger, entry)) if amount or deal else character


def own_copy(character: Character, definition: Item) -> Item:
    """A copy of a definition for a sheet. Spare armour is not put on."""
    spare = definition.is_worn and any(each.is_worn for each in character.items)
    return replace(
        definition,
        id=new_id(),
        source_key=COPIED + definition.key,
        equipped=definition.equipped and not spare,
    )


def _times(count: int, name: str) -> str:
    return name if count == 1 else f"{count} × {name}"


def piles_up(item: Item) -> bool:
    return item.kind is ItemKind.GEAR or rating_of(item.all_qualities, QualityKey.LIMITED_AMMO) == 1


def buy_item(character: Character, definition: Item, count: int, price: int, on: date) -> Character:
    """Buys so many for this `price` in all. Gear and grenades join those of their kind."""
    within(count, 1, MOST_AT_ONCE, "The number to buy")
    alike = (
        each
        for each in character.items
        if (each.key, each.attachments, each.repair) == (definition.key, definition.attachments, Repair.SOUND)
    )
    pile = next(alike, None) if piles_up(definition) else None
    item = (
        replace(pile, count=pile.count + count)
        if pile
        else replace(own_copy(character, definition), count=count)
    )
    reason = f"Bought {_times(count, definition.name)}"
    character = with_credits(character, -price, reason, on, Deal(item.id, item.key, count))
    return with_item(character, item) if pile else replace(character, items=(*character.items, item))


def owned_item(character: Character, item_id: str) -> Item:
    if item := next((each for each in character.items if each.id == item_id), None):
        return item
    raise Refusal(f"{character.name} no longer has that item.")


def sell_item(character: Character, item_id: str, count: int, price: int, on: date) -> Character:
    """Sells so many for this `price` in all. The weapons that its attachments added go with the last."""
    item = owned_item(character, item_id)
    if item.is_natural:
        raise Refusal(f"{item.name} cannot be sold by itself.")
    within(count, 1, max(item.count, 1), "The number to sell")
    character = with_credits(
        character, price, f"Sold {_times(count, item.name)}", on, Deal(item.id, item.key, -count)
    )
    if count < item.count:
        return with_item(character, replace(item, count=item.count - count))
    parts = {COPIED + each.id for each in item.attachments}
    return replace(
        character, items=tuple(e for e in character.items if e is not item and e.source_key not in parts)
    )
