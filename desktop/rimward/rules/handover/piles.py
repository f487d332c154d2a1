"""How many of an item there are, as an opening count and the deals in the shop since."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from rimward.rules.characters.credits import CreditEntry
from rimward.rules.players.sheet import PlayerSheet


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


def without_sold_out(merged: PlayerSheet, ours: PlayerSheet, theirs: PlayerSheet) -> PlayerSheet:
    """Drops the items of which each side had some left, and the two together have none."""
    left = set.intersection(*({e.id for e in side.items if e.count > 0} for side in (ours, theirs)))
    kept = (each for each in merged.items if each.count > 0 or each.id not in left)
    return replace(merged, items=tuple(replace(e, count=0) if e.count < 0 else e for e in kept))
