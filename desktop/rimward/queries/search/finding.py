"""Searching everything, and putting the results in order."""

from collections import Counter
from collections.abc import Callable

from rimward.frozen import frozen
from rimward.queries.search.entries import entry_hits
from rimward.queries.search.hits import Band, Hit
from rimward.queries.search.matching import all_terms, any_term, database_of
from rimward.queries.search.shelves import shelves, shipyard, stores
from rimward.queries.search.texts import Texts
from rimward.rules.search.terms import Wanted, bare, wanted
from rimward.rules.text import spelling
from rimward.rules.things import ThingKind
from rimward.storage.campaign import Campaign

# How many of the newest notes with any of a sentence's words are compared.
_NOTES_COMPARED = 100


@frozen
class Found:
    """The hits, best first. With `has_more` some were left out, and with `is_partial` some lack a word."""

    hits: tuple[Hit, ...] = ()
    has_more: bool = False
    is_partial: bool = False


def search(campaign: Campaign, typed: str, kind: ThingKind | None = None, most: int = 50) -> Found:
    """Finds what has all the words, for the GM's eyes, up to `most` of each `Band`.

    A sentence that finds no name and nothing of the campaign's own is answered with what has most of them.
    """
    asked = wanted(typed)
    if not asked.terms:
        return Found()
    hits = _with_all(campaign, asked, kind, most + 1)
    is_partial = asked.is_sentence and all(each.band >= Band.STOCK_TEXT for each in hits)
    if is_partial:
        nearest = _with_most(campaign, asked, kind, most + 1)
        hits, is_partial = [*nearest, *(each for each in hits if each.band is Band.PLAY)], bool(nearest)
    taken: Counter[Band] = Counter()
    kept = []
    for each in hits:
        taken[each.band] += 1
        kept += [each] * (taken[each.band] <= most)
    return Found(tuple(kept), len(kept) < len(hits), is_partial)


def _with_all(campaign: Campaign, asked: Wanted, kind: ThingKind | None, most: int) -> list[Hit]:
    hits = _in_texts(campaign, kind, lambda texts: texts.with_all(asked, kind, most))
    if kind is ThingKind.LOG or not (kind or asked.is_short):
        match = all_terms(asked.terms)
        with database_of(campaign) as database:
            hits += (notes := entry_hits(database, match, asked.terms, most, notes=True))
            # A word that so many notes have is slow to look up again, for the last band of all.
            if kind or len(notes) < most:
                hits += entry_hits(database, match, asked.terms, most, notes=False)
    typed = spelling(asked.typed)

    def rank(hit: Hit) -> tuple[Band, bool, int]:
        # The bestiary and the library share a band, in which the closer name comes first.
        closeness = len(hit.thing.name) if hit.band is Band.STOCK_NAME else 0
        return hit.band, spelling(hit.thing.name) != typed, closeness

    return sorted(hits, key=rank)


def _with_most(campaign: Campaign, asked: Wanted, kind: ThingKind | None, most: int) -> list[Hit]:
    hits = _in_texts(campaign, kind, lambda texts: texts.with_most(asked, kind, most))
    if kind in (None, ThingKind.LOG):
        with database_of(campaign) as database:
            hits += entry_hits(database, any_term(asked.terms), asked.terms, _NOTES_COMPARED, notes=True)

    def rank(hit: Hit) -> tuple[bool, int, Band]:
        text = bare(f"{hit.thing.name}\n{hit.text}")
        return hit.band is Band.STOCK_TEXT, sum(not each.pattern.search(text) for each in hit.terms), hit.band

    return sorted(hits, key=rank)


def _in_texts(campaign: Campaign, kind: ThingKind | None, find: Callable[[Texts], list[Hit]]) -> list[Hit]:
    hits: list[Hit] = []
    if kind not in (ThingKind.LIBRARY, ThingKind.STASH, ThingKind.LOG):
        with database_of(campaign) as database:
            hits += find(Texts(database))
    if kind in (None, ThingKind.VEHICLE) and (ships := shipyard(campaign)):
        hits += find(ships)
    if kind in (None, ThingKind.STASH):
        hits += find(stores(campaign))
    if kind in (None, ThingKind.LIBRARY):
        library = shelves(campaign)
        hits += map(library.with_its_entry, find(library.texts))
    return hits
