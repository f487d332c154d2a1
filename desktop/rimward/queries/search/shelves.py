"""Searching what the campaign's file has no index of: the library, the game data's vehicles and stashes."""

import sqlite3
import weakref
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rimward.queries.bestiary import from_bestiary
from rimward.queries.campaigns import rulebook
from rimward.queries.game_data import game_data_vehicles
from rimward.queries.library import catalogue
from rimward.queries.loot import holder, stashes
from rimward.queries.search.hits import Hit
from rimward.queries.search.texts import Texts
from rimward.rules.bestiary.card import StockCard
from rimward.rules.characters.item import Attachment, Item
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.library import Definition, Library, kind_name
from rimward.rules.definitions.species import Species
from rimward.rules.loot.goods import Goods, loose_items
from rimward.rules.things import ThingKind
from rimward.rules.trees.tree import Tree
from rimward.rules.trees.words import without_pages
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage import search_index
from rimward.storage.campaign import Campaign
from rimward.storage.notice import LIBRARY_TOPICS, Topic


def _indexed(rows: Iterable[tuple[ThingKind, int | str, bool, str, str]]) -> Texts:
    texts = Texts(database := sqlite3.connect(":memory:", check_same_thread=False))
    weakref.finalize(texts, database.close)
    with database:
        for statement in search_index.TABLES:
            database.execute(statement)
        database.executemany(f"{search_index.INSERT} VALUES (?, ?, ?, ?, ?)", rows)
        database.execute(search_index.REBUILD)
    return texts


class Shelves:
    """The index of one library, in which an entry goes by its place."""

    def __init__(self, library: Library) -> None:
        # Held, so that no other can come to have its id.
        self._library, self._entries = library, list(library)
        rows = (
            (ThingKind.LIBRARY, at, True, each.name, "\n".join(filter(None, _lines(each))))
            for at, each in enumerate(self._entries)
        )
        self.texts = _indexed(rows)

    def with_its_entry(self, hit: Hit) -> Hit:
        entry = self._entries[int(hit.thing.id)]
        return replace(hit, thing=replace(hit.thing, id=entry.id), label=kind_name(entry), definition=entry)


def shelves(campaign: Campaign) -> Shelves:
    """The index of all that is on offer in the campaign, kept until that changes."""
    offered = catalogue(campaign)
    return campaign.keep((Shelves, id(offered)), LIBRARY_TOPICS, lambda: Shelves(offered))


def shipyard(campaign: Campaign) -> Texts | None:
    """The index of those vehicles in the bestiary that only the computer's game data has."""
    if not (ships := game_data_vehicles(rulebook(campaign).game)):
        return None

    def index(cards: Iterable[StockCard]) -> Texts:
        listed = (ships[each.id] for each in cards if each.id in ships)
        return _indexed((ThingKind.VEHICLE, e.id, True, e.name, _ship_text(e)) for e in listed)

    return from_bestiary(campaign, shipyard, index)


def stores(campaign: Campaign) -> Texts:
    """The index of the goods that nobody carries, by the stash, hold or spoils that they are in."""

    def rows() -> Iterator[tuple[ThingKind, str, bool, str, str]]:
        for key, stash in stashes(campaign).items():
            goods = [Goods(stash.credits)] * bool(stash.credits)
            goods += [Goods(each.count, each) for each in loose_items(stash.items)]
            notes = (each.item.text for each in goods if each.item)
            if goods:
                text = "\n".join(filter(None, [*map(str, goods), *notes]))
                yield ThingKind.STASH, key, False, holder(campaign, key).title, text

    return campaign.keep(stores, (Topic.STASHES, Topic.VEHICLES), lambda: _indexed(rows()))


def _ship_text(ship: Vehicle) -> str:
    return "\n".join(filter(None, [ship.model, ship.notes, *ship.tags, *(each.name for each in ship.mounts)]))


def _lines(entry: Definition) -> Iterator[str]:
    text = entry.description if isinstance(entry, Talent) else entry.text
    yield without_pages(text.removeprefix(f"{entry.name}\n"))
    if isinstance(entry, Item):
        yield ", ".join(map(str, entry.all_qualities))
        yield ", ".join(entry.tags)
    elif isinstance(entry, Attachment):
        yield from (line for each in entry.mods for line in (each.name, each.text))
    elif isinstance(entry, Species):
        yield from (line for each in entry.traits for line in (each.name, each.text))
    elif isinstance(entry, Tree):
        yield ", ".join(dict.fromkeys(each.name for each in entry.cells))
        # A specialization's talents are entries themselves, and a power's upgrades are not.
        yield from () if entry.is_specialization else dict.fromkeys(each.talent.text for each in entry.cells)
    yield from (entry.source, kind_name(entry))
