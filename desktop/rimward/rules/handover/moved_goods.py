"""Goods that one side has moved by the ledger, while the other sold them or counted them by hand."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.characters.credits import CreditEntry
from rimward.rules.characters.item import Item
from rimward.rules.definitions.keys import points_to
from rimward.rules.handover.both import SIDES, Both
from rimward.rules.handover.piles import dealt, with_more
from rimward.rules.handover.places import Place
from rimward.rules.handover.revisions import CREDIT_LEDGER
from rimward.rules.loot.goods import added_weapons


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


def _net(entries: Iterable[CreditEntry]) -> int:
    return sum(each.deal.count for each in entries if each.deal)


def follow_joined_deals(both: Both) -> None:
    """A deal that the other side has made one with its own gives way to that, which is then no new deal."""
    for side, other in SIDES:
        for old in (each for each in both.removed_across(side, CREDIT_LEDGER) if each.deal):
            new = both.unheard_of(other, CREDIT_LEDGER)
            if twin := next((e for e in new if (e.amount, e.deal) == (old.amount, old.deal)), None):
                both.swap(side, ((CREDIT_LEDGER, old.id),), twin)


def _gifts(both: Both) -> Iterator[tuple[int, str]]:
    """Each side that has given from a pile to somebody else, with the pile's id."""
    for side in (0, 1):
        deals = (each.deal for each in both.unheard_of(side, CREDIT_LEDGER) if each.deal)
        yield from ((side, key) for key in sorted({e.item for e in deals if e.is_handed and e.count < 0}))


def _opening(both: Both, side: int, item: Item) -> int:
    return item.count - dealt(both.sheets[side])[item.id]


def keep_given_piles(both: Both) -> None:
    """Puts back, empty, a pile that was given from and that one side's deals have finished."""
    for _, key in list(_gifts(both)):
        for side, other in SIDES:
            item = both.item(other, key)
            if item and not both.item(side, key) and both.new_deals(side, key):
                # The other side's count by hand stands, without a question.
                is_counted = both.has_changed(other, Place("items", "count", key))
                count = _opening(both, other, item) + dealt(both.sheets[side])[key] if is_counted else 0
                for each in (replace(item, count=count), *added_weapons(both.sheets[other].items, item)):
                    if not both.item(side, each.id):
                        both.add_item(side, each)


def _left(both: Both, giver: int, key: str) -> int:
    """How many there are when both sides' deals count."""
    other = 1 - giver
    is_givers = both.item(giver, key) and not both.has_changed(other, Place("items", "count", key))
    side = giver if is_givers else other
    item = both.item(side, key)
    struck = (e for e in both.removed_across(side, CREDIT_LEDGER) if e.deal and e.deal.item == key)
    return (item.count if item else 0) - _net(struck) + _net(both.new_deals(1 - side, key))


def honour_gifts(both: Both) -> list[CreditEntry]:
    """What one side gave to somebody else is theirs, whatever the other side has done with it.

    Gives the deals that this calls off: sales of more than was left, and work on an item that has gone.
    """
    undone = []

    def call_off(side: int, key: str, entry: CreditEntry) -> None:
        both.swap(side, ((CREDIT_LEDGER, entry.id),), None)
        both.sheets[side] = with_more(both.sheets[side], {key: -_net([entry])})
        undone.append(entry)

    for giver, key in list(_gifts(both)):
        other = 1 - giver
        had = len(undone)
        is_anywhere = both.item(other, key) or both.item(giver, key)
        left = _left(both, giver, key)
        sales = [each for each in reversed(both.new_deals(other, key)) if _net([each]) < 0]
        for sale in sorted(sales, key=lambda each: _net([each]) != left):
            if left - _net(undone[had:]) < 0:
                call_off(other, key, sale)
        if not is_anywhere:
            # Neither sheet has the item to hold what is over, or to carry any work.
            is_over = left - _net(undone[had:]) > 0
            for entry in (e for e in both.new_deals(other, key) if is_over or not _net([e])):
                call_off(other, key, entry)
        if (item := both.item(other, key)) and _left(both, giver, key) <= 0:
            for work in (each for each in both.new_deals(other, key) if each.deal and each.deal.part):
                call_off(other, key, work)
            for side in (0, 1):
                for gone in (item, *added_weapons(both.sheets[side].items, item)):
                    both.swap(side, (("items", gone.id),), None)
    return undone


def restock(both: Both) -> None:
    """A pile that one side has finished and the other has added to goes on with what was added."""
    for side, other in SIDES:
        new = {each.id for each in both.unheard_of(side, "items")}
        for item in both.sheets[side].items:
            is_gone = item.id not in new and not both.item(other, item.id)
            if is_gone and _net(both.new_deals(side, item.id)) > 0:
                both.add_item(other, replace(item, count=0))


def _counted_by_hand(both: Both, side: int) -> Iterator[tuple[Item, int]]:
    """The side's piles whose counts it has changed outside the ledger, each with the difference."""
    new = {each.id for each in both.unheard_of(side, "items")}
    for item in sorted(both.sheets[side].items, key=lambda each: each.id):
        twin = both.item(1 - side, item.id)
        if twin and both.has_changed(side, Place("items", "count", item.id)):
            yield item, _opening(both, side, item) - _opening(both, 1 - side, twin)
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
            deals = [e for pile in piles for e in both.new_deals(other, pile.id) if _net([e])]
            moved = _net(deals)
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
