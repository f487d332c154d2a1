"""How many of an item there are, as an opening count and the deals in the shop since."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from rimward.rules.characters.credits import CreditEntry
from rimward.rules.characters.item import Item
from rimward.rules.players.sheet import PlayerSheet


def pile(sheet: PlayerSheet, item_id: str) -> Item | None:
    return next((each for each in sheet.items if each.id == item_id), None)


def deals_in(sheet: PlayerSheet, item_id: str) -> list[CreditEntry]:
    return [each for each in sheet.credit_ledger if each.deal and each.deal.item == item_id]


def net(entries: Iterable[CreditEntry]) -> int:
    """How many the deals bring, less those that they take."""
    return sum(each.deal.count for each in entries if each.deal)


def opening(sheet: PlayerSheet, item_id: str) -> int:
    """A pile's count without its deals. One that has gone counts as empty."""
    item = pile(sheet, item_id)
    return (item.count if item else 0) - net(deals_in(sheet, item_id))


def dealt(sheet: PlayerSheet) -> Counter[str]:
    """How many of each item the ledger has bought, less those that it has sold."""
    counts: Counter[str] = Counter()
    for deal in (each.deal for each in sheet.credit_ledger if each.deal):
        counts[deal.item] += deal.count
    return counts


def with_more(sheet: PlayerSheet, more: Mapping[str, int]) -> PlayerSheet:
    """Changes the counts of items by their ids, even to less than none."""
    items = (replace(e, count=e.count + more[e.id]) if more.get(e.id) else e for e in sheet.items)
    return replace(sheet, items=tuple(items))


def before_its_deals(sheet: PlayerSheet) -> PlayerSheet:
    """The sheet with its opening counts, in which two sides' deals do not get in each other's way."""
    return with_more(sheet, {item: -n for item, n in dealt(sheet).items()})


def with_deals_moved(sheet: PlayerSheet, old: str, new: str | None) -> PlayerSheet:
    """Makes the deals in one item or attachment those of another, or with None plain sums of credits."""

    def moved(entry: CreditEntry) -> CreditEntry:
        if not (deal := entry.deal) or old not in (deal.item, deal.part):
            return entry
        if new is None:
            return replace(entry, deal=None)
        return replace(entry, deal=replace(deal, item=new) if deal.item == old else replace(deal, part=new))

    return replace(sheet, credit_ledger=tuple(map(moved, sheet.credit_ledger)))
