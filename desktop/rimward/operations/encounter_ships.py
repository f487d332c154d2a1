"""Changing which vehicles are in an encounter, and who is at their helms."""

from dataclasses import replace
from functools import partial

from rimward.errors import Refusal
from rimward.operations.encounter_rows import store_encounter
from rimward.operations.encounters import add_in_person, announce
from rimward.operations.stand_ins import copy_to_hangar
from rimward.operations.vehicle_rows import store_vehicle
from rimward.operations.vehicles import delete_vehicle, edit_vehicle, name_for_a_sister_ship
from rimward.queries.characters import character
from rimward.queries.encounters import encounter, fighter
from rimward.queries.ground import ships_in
from rimward.queries.vehicles import vehicle
from rimward.rules.combat.encounter import Combatant, Encounter
from rimward.rules.combat.ground import Place
from rimward.rules.vehicles.crew import crew, sister_ship, without_crew
from rimward.rules.vehicles.squadron import is_a_squadron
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
        name = name_for_a_sister_ship(campaign, model, who)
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

    A copy who boards an empty vehicle gets one of its own in that one's place. In mid-fight only minions do,
    who fly one each; another copy borrows the seat until the fight ends.
    """
    fight, ship = encounter(campaign, encounter_id), vehicle(campaign, vehicle_id)
    boarder = fighter(campaign, fight, who)
    if who in crew(ship):
        return
    is_replaced = boarder.part.is_copy and (not fight.running or is_a_squadron(boarder.sheet))
    with campaign.step(f"Board {ship.name}") as session:
        if fight.running:
            announce(
                campaign,
                fight,
                f"{boarder.sheet.name} boards {ship.name}.",
                boarder.part,
                *_seated(fight, ship),
            )
        fight = _beside(fight, ship, who)
        if is_replaced and not (crew(ship) or ship.owner):
            store_encounter(session, _without_ship(fight, ship))
            give_ship(campaign, encounter_id, who, ship)
            return
        if fight.running and boarder.part.is_copy:
            fight = fight.with_combatant(replace(boarder.part, borrowed=(*boarder.part.borrowed, ship.id)))
        store_encounter(session, fight)
        seated = replace(ship, hands=(*ship.hands, who)) if ship.pilot else replace(ship, pilot=who)
        edit_vehicle(campaign, ship.id, "crew", lambda _: seated)


def disembark(campaign: Campaign, encounter_id: str, who: str, vehicle_id: str) -> None:
    """Takes somebody off a vehicle, to stand where it is."""
    fight, ship = encounter(campaign, encounter_id), vehicle(campaign, vehicle_id)
    with campaign.step(f"Leave {ship.name}") as session:
        store_encounter(session, _beside(fight, ship, who))
        edit_vehicle(campaign, ship.id, "crew", partial(without_crew, who))


def _seated(fight: Encounter, ship: Vehicle) -> list[Combatant]:
    return list(filter(None, map(fight.part, crew(ship))))


def _beside(fight: Encounter, ship: Vehicle, *people: str) -> Encounter:
    """Puts people on a vehicle's spot, if the ground is laid out."""
    for who in people if fight.ground.places else ():
        fight = fight.with_ground(fight.ground.moved(who, fight.ground.place(ship.id).spot))
    return fight


def _without_ship(fight: Encounter, ship: Vehicle) -> Encounter:
    if fight.running:
        return replace(fight, vehicles_gone=(*fight.vehicles_gone, ship.id))
    return replace(fight, vehicles=tuple(each for each in fight.vehicles if each != ship.id))


def remove_ship(campaign: Campaign, encounter_id: str, vehicle_id: str) -> None:
    """Takes a vehicle out, and leaves its crew where it was.

    One that leaves a running fight is back the next time. Otherwise a copy's own goes to the bin.
    """
    fight, ship = encounter(campaign, encounter_id), vehicle(campaign, vehicle_id)
    if ship not in ships_in(campaign, fight):
        raise Refusal(f"{ship.name} is not in this encounter.")
    with campaign.step(f"Remove {ship.name}") as session:
        store_encounter(session, _without_ship(_beside(fight, ship, *crew(ship)), ship))
        if fight.running:
            announce(campaign, fight, f"{ship.name} leaves the fight.", *_seated(fight, ship))
        elif ship.owner:
            delete_vehicle(campaign, ship.id)
