"""Moving entries into the bestiary and out of it, filing them, and making NPCs from them."""

from collections.abc import Iterable
from dataclasses import replace

from sqlmodel import Session

from rimward.errors import Refusal
from rimward.operations.characters import (
    add_character,
    edit_character,
    set_portrait,
    store_character,
    write_character,
)
from rimward.operations.vehicle_rows import store_vehicle
from rimward.operations.vehicles import edit_vehicle
from rimward.queries.bestiary import find_stock
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character, find_character, portrait
from rimward.queries.loot import goods_of
from rimward.queries.unused_imports import taking_part, unused_imports
from rimward.queries.vehicles import vehicle
from rimward.rules.bestiary.copies import copy_named
from rimward.rules.bestiary.filing import as_stock, distinct
from rimward.rules.characters.character import Character
from rimward.rules.combat.encounter import unhurt
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import clean_name, counted
from rimward.rules.vehicles.crew import reseated, undamaged
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


def _shelve(session: Session, entry: Character | Vehicle, book: Rulebook) -> None:
    if isinstance(entry, Vehicle):
        store_vehicle(session, as_stock(reseated(undamaged(entry), {})))
    else:
        write_character(session, as_stock(unhurt(entry)), book)


def move_to_bestiary(campaign: Campaign, entry_id: str) -> None:
    """Makes one of the campaign's NPCs or vehicles stock. It is healed, and leaves the scene or its crew."""
    entry = find_character(campaign, entry_id) or vehicle(campaign, entry_id)
    if isinstance(entry, Character) and entry.is_pc:
        raise Refusal(f"{entry.name} is a player character, and stays in the cast.")
    if entry.stock:
        raise Refusal(f"{entry.name} is in the bestiary already.")
    if entry_id in taking_part(campaign) or (isinstance(entry, Vehicle) and entry.owner):
        raise Refusal(
            f"{entry.name} has a place in an encounter, a crew, the chase or the race. "
            "Take them out of it first, or move a duplicate."
        )
    if isinstance(entry, Vehicle) and goods_of(campaign, entry_id):
        raise Refusal(f"There are goods in the hold of {entry.name}. Unload them first.")
    with campaign.step(f"Move {entry.name} to the bestiary") as session:
        _shelve(session, entry, rulebook(campaign))


def move_unused_imports(campaign: Campaign, keep: Iterable[str] = ()) -> int:
    """Moves all the unused imports but those to `keep`, as one step. Gives their number."""
    kept, book = set(keep), rulebook(campaign)
    moved = [each for each in unused_imports(campaign) if each.id not in kept]
    with (
        campaign.step(f"Move {counted(len(moved), 'import')} to the bestiary") as session,
        session.no_autoflush,
    ):
        for each in moved:
            _shelve(session, each, book)
    return len(moved)


def move_out_of_bestiary(campaign: Campaign, entry_id: str) -> None:
    """Makes a stock entry one of the cast, or one of the campaign's own vehicles."""
    if not (entry := find_stock(campaign, entry_id)):
        raise Refusal("That entry is no longer in the bestiary.")
    with campaign.step(f"Move {entry.name} out of the bestiary") as session:
        if isinstance(entry, Vehicle):
            store_vehicle(session, replace(entry, stock=False))
        else:
            store_character(session, replace(entry, stock=False), rulebook(campaign))


def file_under(campaign: Campaign, entry_id: str, tags: Iterable[str], sources: Iterable[str]) -> None:
    """Sets the tags and sources of an adversary or a vehicle."""
    tags, sources = distinct(tags), distinct(sources)
    if find_character(campaign, entry_id):
        edit_character(campaign, entry_id, "tags", lambda old: replace(old, tags=tags, sources=sources))
    else:
        edit_vehicle(campaign, entry_id, "tags", lambda old: replace(old, tags=tags, sources=sources))


def make_named_npc(campaign: Campaign, original_id: str, name: str) -> Character:
    """Adds somebody to the cast with an adversary's stat block, whose name becomes their concept."""
    original, name = character(campaign, original_id), clean_name(name)
    if original.is_pc:
        raise Refusal(f"{original.name} is a player character.")
    with campaign.step(f"Add {name}"):
        made = add_character(
            campaign, replace(copy_named(original, name, 1), concept=original.concept or original.name)
        )
        set_portrait(campaign, made.id, portrait(campaign, original_id))
    return made
