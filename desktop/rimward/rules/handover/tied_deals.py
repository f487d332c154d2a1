"""Deals in the shop that cannot both stand, or whose goods are in question. Credits follow the goods."""

from collections.abc import Iterator

from rimward.rules.characters.credits import CreditEntry
from rimward.rules.characters.figures import fitted
from rimward.rules.characters.item import Item
from rimward.rules.handover.changes import entry_words
from rimward.rules.handover.places import Place, place_of
from rimward.rules.handover.revisions import CREDIT_LEDGER
from rimward.rules.handover.side import Side, Tie
from rimward.rules.players.sheet import PlayerSheet
from rimward.rules.text import listed
from rimward.rules.trees.tree import COPIED


def tied_deals(we: Side, they: Side, merged: PlayerSheet) -> Iterator[Tie]:
    """`merged` is the sheet as its cells would merge one by one."""
    sides, deals = (we, they), (_unheard_of(we, they), _unheard_of(they, we))
    items = [{each.id: each for each in sheet.items} for sheet in (we.sheet, they.sheet, merged)]
    for key in dict.fromkeys((*items[0], *(e.deal.item for own in deals for e in own if e.deal))):
        ours, theirs, both = (each.get(key) for each in items)
        own = [[e for e in each if e.deal and e.deal.item == key] for each in deals]
        paid, place = _places([*own[0], *own[1]]), Place("items", key=key)
        is_given = any(e.deal and e.deal.is_handed and e.deal.count < 0 for each in own for e in each)
        if ours and theirs:
            if both and both.count < 0:
                count = place._replace(part="count")
                yield Tie(count, frozenset((count, *paid)))
            yield from _of_attachments(sides, (ours, theirs), both, [*own[0], *own[1]])
        elif (only := ours or theirs) and paid:
            added = _added_weapons(sides, {each.id for each in only.attachments})
            yield Tie(place, frozenset((place, *paid, *added)))
        elif all(own) and not is_given:
            one, other = (listed([entry_words(each) for each in entries]) for entries in own)
            words = "You have both parted with the same thing. Which counts?", one, other
            yield Tie(min(paid), paid, words)


def _unheard_of(side: Side, other: Side) -> list[CreditEntry]:
    deals = ((Place(CREDIT_LEDGER, key=each.id), each) for each in side.sheet.credit_ledger if each.deal)
    return [each for place, each in deals if place not in other.entries and side.is_news_to(other, [place])]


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
