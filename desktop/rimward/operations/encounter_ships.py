"""Changing which vehicles are in an encounter, and who is at their helms."""

from dataclasses import replace
from functools import partial

from rimward.errors import Refusal
from rimward.operations.encounter_rows import store_encounter
from rimward.operations.encounters import add_in_person, announce
from rimward.operations.stand_ins import copy_to_hangar
from rimward.operations.vehicle_rows import store_vehicle
from rimward.operations.vehicles import delete_vehicle, edit_vehicle, unused_vehicle_name
from rimward.queries.characters import character
from rimward.queries.encounters import encounter, fighter
from rimward.queries.ground import ships_in
from rimward.queries.vehicles import vehicle
from rimward.rules.combat.ground import Place
from rimward.rules.vehicles.crew import crew, reseated, sister_ship
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


def add_ship(campaign: Campaign, encounter_id: str, vehicle_id: str, *, hidden: bool = False) -> None:
    """Adds one of the campaign's vehicles, or one that left, and in person any NPCs who crew it.

    For a stock vehicle, it is a new one like it that joins.
    """
    fight, ship = encounter(campaign, encounter_id), vehicle(campaign, vehicle_id)
    if ship.stock:
        with campaign.step(f"Add {ship.name}"):
            add_ship(campaign, encounter_id, copy_to_hangar(campaign, ship).id, hidden=hidden)
        return
    if ship in ships_in(campaign, fight) or (ship.owner and not fight.part(ship.owner)):
        raise Refusal(f"{ship.name} is in an encounter already.")
    npcs = [who for who in crew(ship) if not fight.part(who) and not character(campaign, who).is_pc]
    if hidden and (not npcs or len(npcs) < len(crew(ship))):
        raise Refusal(f"A vehicle is hidden with its crew. Add a hidden NPC, and put them into {ship.name}.")
    listed = tuple(dict.fromkeys((*fight.vehicles, *[ship.id] * (not ship.owner))))
    gone = tuple(each for each in fight.vehicles_gone if each != ship.id)
    with campaign.step(f"Add {ship.name}") as session:
        store_encounter(session, replace(fight, vehicles=listed, vehicles_gone=gone))
        for who in npcs:
            add_in_person(campaign, encounter_id, who, hidden=hidden)


def give_ship(campaign: Campaign, encounter_id: str, who: str, model: Vehicle) -> None:
    """Puts an NPC at the helm of a new vehicle like this one, in place of any that was made for them.

    That of a copy goes with the copy, and is mended with it.
    """
    fight = encounter(campaign, encounter_id)
    pilot = fighter(campaign, fight, who)
    with campaign.step(f"Put {pilot.sheet.name} into {model.name}") as session:
        for old in (each for each in ships_in(campaign, fight) if who in crew(each)):
            edit_vehicle(campaign, old.id, "crew", partial(without_crew, who))
            if old.owner == who:
                delete_vehicle(campaign, old.id)
        name = unused_vehicle_name(campaign, model.name, first=1)
        ship = replace(sister_ship(model, name, {}), pilot=who, owner=who if pilot.part.is_copy else None)
        store_vehicle(session, ship)
        places = fight.ground.places | (
            {ship.id: Place(fight.ground.place(who).spot)} if who in fight.ground.places else {}
        )
        listed = (*fight.vehicles, *[ship.id] * (not ship.owner))
        store_encounter(
            session, replace(fight.with_ground(replace(fight.ground, places=places)), vehicles=listed)
        )


def board(campaign: Campaign, encounter_id: str, who: str, vehicle_id: str) -> None:
    """Takes somebody aboard, at the helm if that is free.

    A copy who boards an empty vehicle gets one of its own in that one's place.
    """
    fight, ship = encounter(campaign, encounter_id), vehicle(campaign, vehicle_id)
    with campaign.step(f"Board {ship.name}"):
        if fighter(campaign, fight, who).part.is_copy and not (crew(ship) or ship.owner):
            remove_ship(campaign, encounter_id, ship.id)
            give_ship(campaign, encounter_id, who, ship)
        elif who not in crew(ship):
            seated = replace(ship, hands=(*ship.hands, who)) if ship.pilot else replace(ship, pilot=who)
            edit_vehicle(campaign, ship.id, "crew", lambda _: seated)


def without_crew(who: str, ship: Vehicle) -> Vehicle:
    return reseated(ship, {each: each for each in crew(ship) if each != who})


def remove_ship(campaign: Campaign, encounter_id: str, vehicle_id: str) -> None:
    """Takes a vehicle out, and leaves its crew where it was.

    One that leaves a running fight is back the next time. Otherwise a copy's own goes to the bin.
    """
    fight, ship = encounter(campaign, encounter_id), vehicle(campaign, vehicle_id)
    if ship not in ships_in(campaign, fight):
        raise Refusal(f"{ship.name} is not in this encounter.")
    if spot := fight.ground.places.get(ship.id):
        fight = fight.with_ground(
            replace(fight.ground, places=fight.ground.places | dict.fromkeys(crew(ship), spot))
        )
    with campaign.step(f"Remove {ship.name}") as session:
        if fight.running:
            store_encounter(session, replace(fight, vehicles_gone=(*fight.vehicles_gone, ship.id)))
            announce(
                campaign, fight, f"{ship.name} leaves the fight.", *filter(None, map(fight.part, crew(ship)))
            )
            return
        store_encounter(session, replace(fight, vehicles=tuple(e for e in fight.vehicles if e != ship.id)))
        if ship.owner:
            delete_vehicle(campaign, ship.id)
