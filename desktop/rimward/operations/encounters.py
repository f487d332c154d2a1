"""Preparing an encounter, and changing who is in it."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.operations.characters import (
    add_character,
    delete_character,
    edit_character,
    set_in_scene,
    set_portrait,
    unused_name,
)
from rimward.operations.encounter_rows import store_encounter
from rimward.operations.log import write_entry
from rimward.operations.pages import cover_links, keep_links
from rimward.operations.vehicles import copy_vehicles
from rimward.queries.characters import character, portrait
from rimward.queries.encounters import encounter, fighter, fighters, public_name
from rimward.rules.bestiary.copies import copy_named
from rimward.rules.combat.encounter import MAX_COMBATANTS, Combatant, Encounter
from rimward.rules.log import Audience, Entry, EntryKind
from rimward.storage.bin import move_to_bin
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic
from rimward.storage.tables.cast import CharacterRow
from rimward.storage.tables.encounters import EncounterRow


def announce(campaign: Campaign, fight: Encounter, text: str, *about: Combatant) -> Entry:
    """Logs a line about an encounter. What concerns a hidden combatant is for the GM."""
    title = public_name(campaign, fight) or "Encounter"
    audience = Audience.GM if any(each.is_unseen for each in about) else Audience.EVERYONE
    ids = tuple(each.id for each in about)
    return write_entry(
        campaign, Entry(EntryKind.ENCOUNTER, campaign.clock(), title, text, about=ids, audience=audience)
    )


def add_encounter(campaign: Campaign, name: str, notes: str = "") -> Encounter:
    with campaign.step("Add an encounter") as session:
        return store_encounter(session, Encounter(name, notes=notes))


def rename_encounter(campaign: Campaign, encounter_id: str, name: str) -> None:
    with campaign.step("Rename an encounter") as session:
        old = encounter(campaign, encounter_id)
        keep_links(campaign, old.name, name)
        store_encounter(session, replace(old, name=name))


def set_encounter_notes(campaign: Campaign, encounter_id: str, notes: str) -> None:
    with campaign.step("Change an encounter's notes", f"notes {encounter_id}") as session:
        store_encounter(session, replace(encounter(campaign, encounter_id), notes=notes))


def delete_encounter(campaign: Campaign, encounter_id: str) -> None:
    """Moves an encounter that is not running to the bin, and its copies with it.

    A fight on the spot goes there only if it has notes or copies, since it is nothing but a list otherwise.
    """
    old = encounter(campaign, encounter_id)
    if old.running:
        raise Refusal(f"End {old.name} before deleting it.")
    with campaign.step(f"Delete {old.name}") as session:
        if old.improvised and not old.notes and not any(each.is_copy for each in old.combatants):
            session.delete(session.get_one(EncounterRow, encounter_id))
        else:
            cover_links(campaign, old.id, old.name, "")
            for sheet in (character(campaign, each.id) for each in old.combatants if each.is_copy):
                if sheet.alias:
                    cover_links(campaign, old.id, sheet.name, sheet.alias)
            move_to_bin(session, (Topic.ENCOUNTERS, old.id), old.name, "Encounter", campaign.clock())


def add_copy(
    campaign: Campaign,
    encounter_id: str,
    original_id: str,
    *,
    hidden: bool = False,
    size: int | None = None,
    aboard: bool = False,
) -> str:
    """Adds an unhurt, numbered copy of an adversary, and gives its id.

    `size` is that of a minion group. One who is `aboard` brings copies of the vehicles that they crew.
    """
    original = character(campaign, original_id)
    if original.is_pc:
        raise Refusal(f"{original.name} is a player character, and takes part in person.")
    taken = [each.sheet.name for each in fighters(campaign, encounter(campaign, encounter_id).rewound())]
    name = unused_name(campaign, original.name, also=[*taken, original.name], first=1)
    copy = copy_named(original, name, size)
    with campaign.step(f"Add {name}") as session:
        add_character(campaign, copy)
        session.get_one(CharacterRow, copy.id).encounter_id = encounter_id
        set_portrait(campaign, copy.id, portrait(campaign, original_id))
        if aboard:
            copy_vehicles(campaign, original_id, copy.id)
        _enter(campaign, encounter_id, Combatant(copy.id, is_copy=True, hidden=hidden))
    return copy.id


def add_in_person(campaign: Campaign, encounter_id: str, who: str, *, hidden: bool = False) -> None:
    """Adds a character to an encounter, with their own wounds. One who left the fight has their slot back.

    For a stock entry, it is a copy who joins.
    """
    fight, sheet = encounter(campaign, encounter_id), character(campaign, who)
    if sheet.stock:
        add_copy(campaign, encounter_id, who, hidden=hidden)
        return
    old = next((each for each in fight.combatants if each.id == who), None)
    if old and not old.has_left:
        raise Refusal(f"{sheet.name} is already in this encounter.")
    new = replace(old, has_left=False) if old else Combatant(who)
    hidden = hidden or (fight.running and sheet.is_hidden)
    _enter(campaign, encounter_id, replace(new, hidden=True, revealed=False) if hidden else new)


def _enter(campaign: Campaign, encounter_id: str, new: Combatant) -> None:
    fight, name = encounter(campaign, encounter_id).with_combatant(new), character(campaign, new.id).name
    if len(fighters(campaign, fight)) > MAX_COMBATANTS:
        raise Refusal(f"An encounter takes at most {MAX_COMBATANTS} combatants; a minion group is one.")
    with campaign.step(f"Add {name}") as session:
        store_encounter(session, fight)
        if fight.running:
            set_in_scene(campaign, new.id, True)
            announce(campaign, fight, f"{name} joins the fight.", new)


def remove_combatant(campaign: Campaign, encounter_id: str, who: str) -> None:
    """Takes a combatant out of an encounter.

    One who leaves a running fight is back the next time that it is run.
    """
    fight = encounter(campaign, encounter_id)
    leaver = fighter(campaign, fight, who)
    with campaign.step(f"Remove {leaver.sheet.name}") as session:
        if fight.running:
            store_encounter(session, fight.with_combatant(replace(leaver.part, has_left=True)))
            set_in_scene(campaign, who, False)
            announce(campaign, fight, f"{leaver.sheet.name} leaves the fight.", leaver.part)
        else:
            # First, so that the bin has the copy's place.
            if leaver.part.is_copy:
                delete_character(campaign, who)
            store_encounter(session, fight.without(who))


def set_hidden(campaign: Campaign, encounter_id: str, who: str, hidden: bool) -> None:
    """Hides a combatant from the players, or reveals one.

    One revealed during the fight is hidden again the next time that it is run.
    """
    fight = encounter(campaign, encounter_id)
    old = fighter(campaign, fight, who)
    revealed = fight.running and not hidden
    new = replace(old.part, revealed=True) if revealed else replace(old.part, hidden=hidden, revealed=False)
    with campaign.step(f"{'Hide' if hidden else 'Reveal'} {old.sheet.name}") as session:
        fight = store_encounter(session, fight.with_combatant(new))
        if revealed:
            announce(campaign, fight, f"{old.sheet.name} comes into view.", new)


def set_ally(campaign: Campaign, encounter_id: str, who: str, is_ally: bool) -> None:
    fight = encounter(campaign, encounter_id)
    old = fighter(campaign, fight, who)
    if old.part.has_slot:
        raise Refusal(f"{old.sheet.name} has rolled initiative for a side already.")
    with campaign.step(f"Change {old.sheet.name}'s side") as session:
        store_encounter(session, fight.with_combatant(replace(old.part, is_ally=is_ally)))


def set_group_size(campaign: Campaign, who: str, size: int) -> None:
    edit_character(campaign, who, "group size", lambda old: replace(old, group_size=size), merge=True)
