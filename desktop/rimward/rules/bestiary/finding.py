"""Filtering and sorting the bestiary."""

from collections import Counter
from collections.abc import Callable, Iterable
from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.bestiary.card import VEHICLE, StockCard
from rimward.rules.characters.character import Kind
from rimward.rules.text import folded

_TIERS = {spelling: tier for tier in (Kind.MINION, Kind.RIVAL, VEHICLE) for spelling in (tier, f"{tier}s")}
_TIERS |= dict.fromkeys(("nemesis", "nemeses"), Kind.NEMESIS)


class Order(StrEnum):
    NAME = "name"
    SOAK = "soak"
    WOUNDS = "wounds"
    ATTACK = "attack"


# Vehicles come last, as their figures are on another scale.
_HIGHEST_FIRST: dict[Order, Callable[[StockCard], tuple[int, ...]]] = {
    Order.SOAK: lambda card: (card.is_vehicle, -card.soak, -card.wounds),
    Order.WOUNDS: lambda card: (card.is_vehicle, -card.wounds, -card.soak),
    Order.ATTACK: lambda card: (card.is_vehicle, -card.damage, -card.dice),
}


@frozen
class Wanted:
    """What to list. An empty part lets everything through."""

    words: str = ""
    tier: str = ""
    tag: str = ""
    source: str = ""
    skill: str = ""
    order: Order = Order.NAME


def found(cards: Iterable[StockCard], wanted: Wanted) -> list[StockCard]:
    """The cards that match, from some that are in order of name.

    Each typed word must be in the name, tier, tags, sources or skills: `rival underworld`. A tier's word
    means that tier, or a name that has it. By name, those with all the words in their names come first.
    """
    kept, words = list(cards), folded(wanted.words).replace(",", " ").split()
    for word in words:
        if tier := _TIERS.get(word):
            kept = [each for each in kept if each.tier == tier or word in folded(each.name).split()]
        else:
            kept = [each for each in kept if word in each.words]
    if wanted.tier:
        kept = [each for each in kept if each.tier == wanted.tier]
    for field, label in (("tags", wanted.tag), ("sources", wanted.source), ("skills", wanted.skill)):
        if label := folded(label):
            kept = [e for e in kept if label in e.words and label in map(folded, getattr(e, field))]
    if wanted.order is not Order.NAME:
        kept.sort(key=_HIGHEST_FIRST[wanted.order])
    elif words:
        kept.sort(key=lambda each: not all(map(folded(each.name).__contains__, words)))
    return kept


def labels_of(cards: Iterable[StockCard], field: str) -> list[tuple[str, int]]:
    """The cards' `tags`, `sources` or `skills` in order, each with how many have it."""
    spellings: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for label, times in Counter(label for each in cards for label in getattr(each, field)).most_common():
        counts[spellings.setdefault(folded(label), label)] += times
    return [(label, counts[label]) for _, label in sorted(spellings.items())]
