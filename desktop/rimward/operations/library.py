"""The campaign's library. A sheet holds copies, so a change here never alters a character."""

from dataclasses import replace
from typing import Any, cast

from rimward.queries.campaigns import rulebook
from rimward.queries.library import library_entries, library_items, library_talents
from rimward.rules.characters.item import Item, Repair, Service, usual_service
from rimward.rules.characters.learned import as_a_definition
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.keys import own_key
from rimward.rules.definitions.renaming import renamed
from rimward.rules.limits import checked, new_id
from rimward.rules.text import folded
from rimward.storage.bin import is_there, move_to_bin
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic
from rimward.storage.tables import ItemRow, TalentRow


def save_library_entry(campaign: Campaign, entry: Talent | Item) -> None:
    """Adds an entry to the library, or replaces the one with its id."""
    entry = checked(entry)
    with campaign.step(f"Keep {entry.name} in the library", f"library {entry.id}") as session:
        if isinstance(entry, Talent):
            session.merge(
                TalentRow(id=entry.id, search=folded(entry.name), talent=replace(entry, used=0, committed=0))
            )
        else:
            session.merge(ItemRow(id=entry.id, search=folded(entry.name), item=entry))


def edit_library_entry(campaign: Campaign, entry: Talent | Item) -> None:
    """Stores an edit. The entry keeps its key, which copies point to, unless it is given a stock name."""
    old: Any = next((each for each in library_entries(campaign) if each.id == entry.id), entry)
    new: Talent | Item = renamed(old, cast(Any, entry), [old])
    if isinstance(new, Item) and new.name != old.name and new.serves_as is Service.NONE:
        new = replace(new, serves_as=usual_service(new.name))
    # `Stalker 2` names Stalker, and ranks are an owner's affair.
    save_library_entry(campaign, replace(new, ranks=1) if isinstance(new, Talent) else new)


def add_library_entry(campaign: Campaign, entry: Talent | Item) -> None:
    """Adds an entry that has yet to be named, so its key comes from its id."""
    save_library_entry(campaign, replace(entry, key=own_key(entry.id)))


def copy_to_library(campaign: Campaign, entry: Talent | Item) -> None:
    """Copies a sheet's talent or item to the library, without what is its owner's affair.

    It takes the place of an entry of the same name.
    """
    if isinstance(entry, Talent):
        entry = as_a_definition(entry, rulebook(campaign))
    kept = library_talents(campaign) if isinstance(entry, Talent) else library_items(campaign)
    twin = next((each for each in kept if folded(each.name) == folded(entry.name)), None)
    if twin:
        entry = replace(entry, id=twin.id, key=twin.key, source_key=twin.source_key)
    else:
        # A renamed copy becomes a definition of its own.
        is_taken = any(each.key == entry.key for each in kept)
        entry = replace(entry, id=new_id(), key=own_key(entry.name) if is_taken else entry.key, source_key="")
    if isinstance(entry, Talent):
        save_library_entry(campaign, entry)
    else:
        save_library_entry(
            campaign, replace(entry, count=1, carried=True, equipped=True, fired=0, repair=Repair.SOUND)
        )


def remove_from_library(campaign: Campaign, entry: Talent | Item) -> None:
    """Moves an entry of the library to the bin."""
    topic, kind = (Topic.TALENTS, "talent") if isinstance(entry, Talent) else (Topic.ITEMS, entry.kind.value)
    with campaign.step(f"Remove {entry.name} from the library") as session:
        if is_there(session, (topic, entry.id)):
            move_to_bin(session, (topic, entry.id), entry.name, f"Library {kind}", campaign.clock())
