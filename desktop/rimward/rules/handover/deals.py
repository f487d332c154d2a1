"""Keeping goods and their deals together in a merge.

A pile holds its opening count and what the merged ledger has dealt. Where that cannot be, one side's deals
give way: by a question, or without one if the GM has handed goods over, which cannot be called back.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

from rimward.rules.characters.credits import CreditEntry, ledger_sum
from rimward.rules.characters.figures import fitted
from rimward.rules.characters.item import Item
from rimward.rules.handover.both import SIDES, Both
from rimward.rules.handover.changes import entry_words
from rimward.rules.handover.piles import deals_in, net, opening, pile
from rimward.rules.handover.places import Place, place_of
from rimward.rules.handover.revisions import CREDIT_LEDGER
from rimward.rules.handover.side import Side, Tie
from rimward.rules.loot.goods import added_weapons
from rimward.rules.players.sheet import PlayerSheet
from rimward.rules.text import listed
from rimward.rules.trees.tree import COPIED


def _lacking(sheet: PlayerSheet, other: PlayerSheet, key: str) -> list[CreditEntry]:
    """The sheet's deals in a pile that the other sheet lacks."""
    shared = {(each.id, each.deal) for each in other.credit_ledger}
    return [each for each in deals_in(sheet, key) if (each.id, each.deal) not in shared]


def _dealt_apart(one: PlayerSheet, other: PlayerSheet) -> list[str]:
    """The ids of the piles in which the two ledgers differ."""
    ours, theirs = ({(e.id, e.deal) for e in each.credit_ledger} for each in (one, other))
    return sorted({deal.item for _, deal in ours ^ theirs if deal})


def givers(both: Both) -> dict[str, int]:
    """The side that has handed goods to or from a pile without the other's knowing, by the pile's id."""
    new = ((side, each.deal) for side in (0, 1) for each in both.unheard_of(side, CREDIT_LEDGER))
    return {deal.item: side for side, deal in new if deal and deal.is_handed}


def put_back(both: Both, handed: Collection[str]) -> set[str]:
    """Gives a side back, empty, each pile that it has finished but the other side's deals may refill."""
    piles = set()
    for side, other in SIDES:
        for item in both.removed_across(other, "items"):
            struck = (
                e for e in both.removed_across(side, CREDIT_LEDGER) if e.deal and e.deal.item == item.id
            )
            moves = [net([e]) for e in both.new_deals(other, item.id)] + [-net([e]) for e in struck]
            if item.id not in handed and (not any(moves) or sum(moves) < 0):
                continue
            count = 0
            if both.new_deals(side, item.id) and both.has_changed(other, Place("items", "count", item.id)):
                # The other side's count by hand stands, without a question.
                count = opening(both.sheets[other], item.id) - opening(both.sheets[side], item.id)
            for each in (replace(item, count=count), *added_weapons(both.sheets[other].items, item)):
                if not both.item(side, each.id):
                    both.add_item(side, each)
            piles.add(item.id)
    return piles


def _left(merged: PlayerSheet, sheets: Collection[PlayerSheet], key: str) -> int:
    """How many of a pile the merged ledger leaves, even if the pile has gone or that is less than none."""
    if item := pile(merged, key):
        return item.count
    by_side = {opening(each, key) + net(deals_in(merged, key)) for each in sheets if not pile(each, key)}
    # If the two differ, the rest was used up by hand.
    return by_side.pop() if len(by_side) == 1 else min(max(by_side, default=0), 0)


def tied_deals(
    we: Side, they: Side, merged: PlayerSheet, disputed: Collection[Place], handed: Collection[str]
) -> Iterator[Tie]:
    """`merged` is the sheet as its cells would merge one by one, of which the `disputed` are questions."""
    sides, sheets = (we, they), (we.sheet, they.sheet)
    for key in dict.fromkeys((*(each.id for each in we.sheet.items), *_dealt_apart(*sheets))):
        ours, theirs = (pile(each, key) for each in sheets)
        own = [_lacking(sheets[side], sheets[other], key) for side, other in SIDES]
        place = Place("items", key=key)
        if ours and theirs:
            yield from _of_attachments(sides, (ours, theirs), pile(merged, key), [*own[0], *own[1]])
            own = [[each for each in entries if net([each])] for entries in own]
        if key in handed or not (paid := _places([*own[0], *own[1]])):
            continue
        left, item = _left(merged, sheets, key), ours or theirs
        if item and not (ours and theirs):
            added = _added_weapons(sides, {each.id for each in item.attachments})
            yield Tie(place, frozenset((place, *paid, *added)))
        elif left < 0 or (left and not item) or not paid.isdisjoint(disputed):
            one, other = (listed([entry_words(e) for e in entries]) or "none" for entries in own)
            clash = (
                "Together you have parted with more than there was."
                if left < 0 and paid.isdisjoint(disputed)
                else "Each of you has undone a different deal in the same goods."
            )
            words = f"{clash} Which deals stand? The others are undone.", one, other
            yield Tie(min(paid), paid | {place._replace(part="count")}, words)


def settle_piles(
    merged: PlayerSheet, sheets: list[PlayerSheet], handed: dict[str, int], used_up: Collection[str]
) -> tuple[PlayerSheet, list[CreditEntry]]:
    """Makes each pile what the merged ledger says. Gives the sheet, and the deals that this calls off.

    An empty pile goes, unless a side has kept it as `used_up`.
    """
    called_off = []
    for key in _dealt_apart(*sheets):
        holder = next((each for each in (merged, *sheets) if pile(each, key)), merged)
        item, left = pile(holder, key), _left(merged, sheets, key)
        if key in handed and (left <= 0 or not item):
            giver = sheets[handed[key]]
            restored = _lacking(giver, merged, key) if left else []
            undone = _giving_way(_lacking(merged, giver, key), left + net(restored), can_hold=bool(item))
            left += net(restored) - net(undone)
            gone = {each.id for each in (*undone, *restored)}
            merged = replace(
                merged,
                credit_ledger=(ledger := (*(e for e in merged.credit_ledger if e.id not in gone), *restored)),
                credits=merged.credits - ledger_sum(merged.credit_ledger) + ledger_sum(ledger),
            )
            called_off += undone
        if item:
            whole = {e.id: e for e in (replace(item, count=max(left, 0)), *added_weapons(holder.items, item))}
            items = {each.id: each for each in merged.items} | whole
            is_kept = left > 0 or (key in used_up and pile(merged, key))
            merged = replace(merged, items=tuple(e for e in items.values() if is_kept or e.id not in whole))
    return merged, called_off


def _giving_way(deals: list[CreditEntry], left: int, *, can_hold: bool) -> list[CreditEntry]:
    """Those of one side's deals that what the other has handed over leaves no room for.

    They are the sales of more than was `left`, and work on an item that has gone. Both sides choose alike:
    a sale of just what is missing, or else the latest. Without a pile that `can_hold` a rest, all must go.
    """
    undone: list[CreditEntry] = []
    for sale in sorted((e for e in reversed(deals) if net([e]) < 0), key=lambda each: net([each]) != left):
        if left < net(undone):
            undone.append(sale)
    if left > net(undone):
        return undone if can_hold else deals
    return [each for each in deals if each in undone or not net([each])]


def _places(entries: list[CreditEntry]) -> frozenset[Place]:
    return frozenset(Place(CREDIT_LEDGER, key=each.id) for each in entries)


def _added_weapons(sides: tuple[Side, Side], parts: set[str]) -> set[Place]:
    """The weapons, such as a bayonet, that came with these attachments and that only one side has."""
    sources = {COPIED + each for each in parts}
    one, other = ({e.id for e in side.sheet.items if e.source_key in sources} for side in sides)
    return {Place("items", key=each) for each in one ^ other}


def _is_overfull(item: Item) -> bool:
    return item.hard_points_used > fitted(item).hard_points


def _of_attachments(
    sides: tuple[Side, Side], copies: tuple[Item, Item], merged: Item | None, deals: list[CreditEntry]
) -> Iterator[Tie]:
    ours, theirs = ({part.id for part in each.attachments} for each in copies)

    def place(part: str) -> Place:
        return place_of((("items", copies[0].id), ("attachments", part)))

    def with_its_deals(parts: set[str]) -> frozenset[Place]:
        paid = _places([each for each in deals if each.deal and each.deal.part in parts])
        return paid | {*map(place, parts), *_added_weapons(sides, parts)}

    lone = ours ^ theirs
    if merged and lone and _is_overfull(merged) and not any(map(_is_overfull, copies)):
        one, other = (listed([e.name for e in each.attachments if e.id in lone]) or "none" for each in copies)
        question = f"{merged.name} has too few hard points for all that you have both fitted. What stays?"
        yield Tie(place(min(lone)), with_its_deals(lone), (question, one, other))
    else:
        yield from (Tie(place(each), with_its_deals({each})) for each in sorted(lone))
