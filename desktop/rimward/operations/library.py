"""The campaign's library. A sheet holds copies, so a change here never alters a character."""

from dataclasses import replace
from typing import Any, cast

from rimward.queries.campaigns import rulebook
from rimward.queries.library import catalogue, library
from rimward.rules.characters.item import Item, Repair, Service, usual_service
from rimward.rules.characters.learned import as_a_definition
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.keys import own_key
from rimward.rules.definitions.library import Definition, address, kind_name, valid_definition
from rimward.rules.definitions.renaming import renamed
from rimward.rules.limits import new_id
from rimward.rules.text import folded
from rimward.rules.trees.tree import Tree
from rimward.storage.bin import is_there, move_to_bin
from rimward.storage.campaign import Campaign
from rimward.storage.tables.library import LIBRARY_ROWS


def library_row(entry: Definition) -> Any:
    """The row of an entry that has been checked."""
    kind = type(entry)
    return LIBRARY_ROWS[kind](id=entry.id, search=folded(entry.name), **{kind.__name__.lower(): entry})


def save_library_entry(campaign: Campaign, entry: Definition) -> None:
    """Adds an entry to the library, or replaces the one with its id."""
    entry = valid_definition(entry)
    with campaign.step(f"Keep {entry.name} in the library", f"library {entry.id}") as session:
        session.merge(library_row(entry))


def edit_library_entry(campaign: Campaign, entry: Definition) -> None:
    """Stores an edit. The entry keeps its key, which copies point to, unless it is given a stock name."""
    old: Any = next((each for each in library(campaign) if each.id == entry.id), entry)
    new = entry
    if isinstance(entry, Talent | Item):
        new = renamed(old, cast(Any, entry), [old])
    elif old.key == own_key(old.id) and entry.name != old.name:
        # Its first name gives it the key that a typed entry of that name has.
        named = replace(entry, key="" if hasattr(entry, "__post_init__") else own_key(entry.name))
        new = entry if address(named) in library(campaign).by_address else named
    if isinstance(new, Item) and new.name != old.name and new.serves_as is Service.NONE:
        new = replace(new, serves_as=usual_service(new.name))
    # `Stalker 2` names Stalker, and ranks are an owner's affair.
    save_library_entry(campaign, replace(new, ranks=1) if isinstance(new, Talent) else new)


def add_library_entry(campaign: Campaign, entry: Definition) -> None:
    """Adds an entry that has yet to be named, so its key comes from its id."""
    save_library_entry(campaign, replace(entry, key=own_key(entry.id)))


def copy_to_library(campaign: Campaign, entry: Talent | Item | Tree) -> None:
    """Copies a sheet's talent, item or tree to the library, without what is its owner's affair.

    It takes the place of an entry of the same name.
    """
    if isinstance(entry, Talent):
        entry = as_a_definition(entry, rulebook(campaign))
    elif isinstance(entry, Item):
        entry = replace(entry, count=1, carried=True, equipped=True, fired=0, repair=Repair.SOUND)
    else:
        entry = entry.as_a_definition()
    alike = (each for each in library(campaign) if address(each)[0] == address(entry)[0])
    if twin := next((each for each in alike if folded(each.name) == folded(entry.name)), None):
        entry = replace(entry, id=twin.id, key=twin.key, source_key=twin.source_key)
    else:
        # A renamed copy becomes a definition of its own.
        other = catalogue(campaign).by_address.get(address(entry))
        is_taken = address(entry) in library(campaign).by_address or (
            other and not isinstance(entry, Talent) and folded(other.name) != folded(entry.name)
        )
        entry = replace(entry, id=new_id(), key=own_key(entry.name) if is_taken else entry.key, source_key="")
    save_library_entry(campaign, entry)


def remove_from_library(campaign: Campaign, entry: Definition) -> None:
    """Moves an entry of the library to the bin."""
    row, kind = (LIBRARY_ROWS[type(entry)].__tablename__, entry.id), kind_name(entry)
    with campaign.step(f"Remove {entry.name} from the library") as session:
        if is_there(session, row):
            move_to_bin(
                session,
                row,
                entry.name,
                f"Library {kind.lower().replace('force', 'Force')}",
                campaign.clock(),
            )
