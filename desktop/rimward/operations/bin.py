"""Bringing things back from the bin, and emptying it. Each kind's own operations put them there."""

from dataclasses import replace

from sqlmodel import Session, col, delete, select

from rimward.errors import Refusal
from rimward.operations.characters import places_of, set_in_scene, store_character
from rimward.operations.encounter_rows import store_encounter
from rimward.operations.library import save_library_entry
from rimward.operations.pages import uncover_links
from rimward.operations.vehicle_rows import store_vehicle
from rimward.queries.campaigns import rulebook
from rimward.queries.library import library
from rimward.rules.characters.character import Character, fitted
from rimward.rules.combat.encounter import Encounter
from rimward.rules.definitions.keys import own_key
from rimward.rules.definitions.library import Definition, address
from rimward.rules.vehicles.crew import seated_again
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.bin import contents_of, holders, is_there, move_to_bin, put_back, value_now, value_of
from rimward.storage.campaign import Campaign
from rimward.storage.tables.bin import BinRow
from rimward.storage.tables.cast import CharacterRow, VehicleRow
from rimward.storage.tables.encounters import EncounterRow
from rimward.upgrades.bin_contents import RawRow


def restore_from_bin(campaign: Campaign, bin_id: str) -> str:
    """Brings a thing back with all that went with it, and gives what to say of that.

    If the same thing has been imported again since, the two change places.
    """
    with campaign.reading() as session:
        name = _binned(session, bin_id).name
    with campaign.step(f"Bring back {name}") as session:
        row = _binned(session, bin_id)
        contents = contents_of(row)
        own, said = contents.rows[0], [f"“{name}” is back."]
        said += _restore_holders(campaign, session, own)
        said += _make_way(campaign, session, own, row.kind)
        put_back(session, contents)
        for each in contents.rows:
            said += _fit(campaign, session, value_of(each))
        if isinstance(sheet := value_of(own), Character):
            for place in contents.places:
                _take_place(campaign, session, sheet, value_of(place))
        uncover_links(campaign, row.thing_id)
        session.delete(_binned(session, bin_id))
    return " ".join(said)


def delete_for_good(campaign: Campaign, bin_id: str) -> None:
    with campaign.reading() as session:
        name = _binned(session, bin_id).name
    with campaign.step(f"Delete {name} for good") as session:
        session.delete(_binned(session, bin_id))


def empty_bin(campaign: Campaign) -> None:
    with campaign.step("Empty the bin") as session:
        session.connection().execute(delete(BinRow))


def _binned(session: Session, bin_id: str) -> BinRow:
    if row := session.get(BinRow, bin_id):
        return row
    raise Refusal("That is no longer in the bin.")


def _restore_holders(campaign: Campaign, session: Session, own: RawRow) -> list[str]:
    """Brings back what the thing belongs to, such as a copy's encounter, if that is in the bin too."""
    gone = [key[1] for _, key in holders(own) if not is_there(session, key)]
    found = session.exec(select(col(BinRow.id)).where(col(BinRow.thing_id).in_(gone))).first()
    return [restore_from_bin(campaign, found)] if found else []


def _make_way(campaign: Campaign, session: Session, own: RawRow, kind: str) -> list[str]:
    key = own[0], own[1]["id"]
    if not (present := value_now(session, key)):
        return []
    places = places_of(campaign, present.id) if isinstance(present, Character) else []
    move_to_bin(session, key, present.name, kind, campaign.clock(), places)
    return [f"The {present.name} that came in since is now in the bin."]


def _fit(campaign: Campaign, session: Session, value: object) -> list[str]:
    """Fits a value that is back to what has changed since, and gives what to say of that."""
    if isinstance(value, Character):
        book = rulebook(campaign)
        sheet = store_character(session, fitted(value, book), book)
        row = session.get_one(CharacterRow, sheet.id)
        if holder := row.encounter_id and session.get_one(EncounterRow, row.encounter_id):
            row.in_scene = row.in_scene and holder.running
        if sheet.level != value.level:
            return [f"{sheet.name} is now level {sheet.level}, to keep every filled bubble."]
    elif isinstance(value, Vehicle) and value.owner and not session.get_one(VehicleRow, value.id).owner:
        store_vehicle(session, replace(value, owner=None))
    elif isinstance(value, Encounter):
        # Or it would go again when it next ends.
        store_encounter(session, replace(value, improvised=False))
    elif isinstance(value, Definition):
        others = (each for each in library(campaign) if each.id != value.id)
        if address(value) in map(address, others):
            save_library_entry(campaign, replace(value, key=own_key(value.id)))
    return []


def _take_place(campaign: Campaign, session: Session, sheet: Character, then: object) -> None:
    """Gives a character back the place that they had in an encounter or a crew, as it was `then`."""
    if isinstance(then, Vehicle) and (ship := session.get(VehicleRow, then.id)):
        store_vehicle(session, seated_again(ship.vehicle, then, sheet.id))
    elif isinstance(then, Encounter) and (row := session.get(EncounterRow, then.id)):
        # The party joins each fight by itself, and has no place in one that is over.
        if sheet.is_pc and not row.running:
            return
        fight = store_encounter(session, row.encounter.rejoined_by(sheet.id, then))
        if fight.running and any(each.id == sheet.id and not each.has_left for each in fight.combatants):
            set_in_scene(campaign, sheet.id, not sheet.is_pc)
