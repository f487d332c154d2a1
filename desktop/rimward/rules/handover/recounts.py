"""Goods that one side has moved by the ledger, while the other counted them by hand."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.characters.credits import CreditEntry
from rimward.rules.characters.item import Item
from rimward.rules.definitions.keys import points_to
from rimward.rules.handover.both import SIDES, Both
from rimward.rules.handover.piles import net, opening
from rimward.rules.handover.places import Place


@frozen
class Recount:
    """A pile that one side has counted by hand, perhaps for the other side's `deals`.

    `once` and `both` are how many there are by either answer. `is_once` is the likelier.
    """

    place: Place
    item: Item
    deals: tuple[CreditEntry, ...]
    is_ours: bool
    once: int
    both: int
    is_once: bool


def _counted_by_hand(both: Both, side: int) -> Iterator[tuple[Item, int]]:
    """The side's piles whose counts it has changed outside the ledger, each with the difference."""
    new = {each.id for each in both.unheard_of(side, "items")}
    for item in sorted(both.sheets[side].items, key=lambda each: each.id):
        twin = both.item(1 - side, item.id)
        if twin and both.has_changed(side, Place("items", "count", item.id)):
            yield item, opening(both.sheets[side], item.id) - opening(both.sheets[1 - side], item.id)
        elif not twin and item.id in new and not both.new_deals(side, item.id):
            yield item, item.count


def recount(both: Both, taken: Collection[Place]) -> list[Recount]:
    """Asks about each count that went the same way as the other side's deals, and follows the answers.

    A place that is `taken` has the less likely answer.
    """
    questions = []
    for side, other in SIDES:
        spoken_for: set[str] = set()
        for item, by_hand in list(_counted_by_hand(both, side)):
            piles = [
                each
                for each in both.sheets[other].items
                if each.id not in spoken_for
                and (each.id == item.id or (by_hand > 0 and (points_to(each, item) or points_to(item, each))))
            ]
            deals = [e for pile in piles for e in both.new_deals(other, pile.id) if net([e])]
            moved = net(deals)
            if moved * by_hand <= 0:
                continue
            spoken_for |= {each.id for each in piles}
            # Things get used up: a count that fell is seldom the deal, and one that rose may be short.
            is_once = by_hand == moved if moved < 0 else 2 * by_hand >= moved
            is_once &= not both.has_changed(other, Place("items", "count", item.id))
            is_own_pile = all(each.id == item.id for each in piles)
            twice = moved if is_own_pile else min(moved, by_hand)
            alike = {item.id, *(each.id for each in piles)}
            total = moved + sum(each.count for each in both.sheets[side].items if each.id in alike)
            place = Place("items", "recount", item.id)
            questions.append(
                Recount(place, item, tuple(deals), not side, max(total - twice, 0), max(total, 0), is_once)
            )
            if is_once != (place in taken):
                left = replace(item, count=item.count - twice)
                is_kept = left.count or both.item(other, item.id)
                both.swap(side, (("items", item.id),), left if is_kept else None)
    return questions
