"""The campaign's library. A sheet holds copies, so a change here never alters a character."""

from dataclasses import replace

from rimward.queries.library import library_items, library_talents
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Talent
from rimward.rules.limits import checked, new_id
from rimward.rules.text import folded
from rimward.storage.campaign import Campaign
from rimward.storage.tables import ItemRow, TalentRow


def save_library_entry(campaign: Campaign, entry: Talent | Item) -> None:
    """Adds it, or replaces the one with its id."""
    entry = checked(entry)
    with campaign.step(f"Keep {entry.name} in the library", f"library {entry.id}") as session:
        if isinstance(entry, Talent):
            session.merge(
                TalentRow(id=entry.id, search=folded(entry.name), talent=replace(entry, used=False))
            )
        else:
            session.merge(ItemRow(id=entry.id, search=folded(entry.name), item=entry))


def copy_to_library(campaign: Campaign, entry: Talent | Item) -> None:
    """From a sheet, without what is its owner's affair. It takes the place of an entry of the same name."""
    kept = library_talents(campaign) if isinstance(entry, Talent) else library_items(campaign)
    twin = next((each for each in kept if folded(each.name) == folded(entry.name)), None)
    entry = replace(entry, id=twin.id if twin else new_id(), source_key=twin.source_key if twin else "")
    if isinstance(entry, Talent):
        save_library_entry(campaign, replace(entry, ranks=1))
    else:
        save_library_entry(campaign, replace(entry, count=1, carried=True, equipped=True))


def remove_from_library(campaign: Campaign, entry: Talent | Item) -> None:
    with campaign.step(f"Remove {entry.name} from the library") as session:
        if row := session.get(TalentRow if isinstance(entry, Talent) else ItemRow, entry.id):
            session.delete(row)
