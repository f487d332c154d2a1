"""The campaign's vehicles."""

from collections.abc import Iterable

from sqlmodel import col, select

from rimward.errors import Refusal
from rimward.queries.characters import find_character
from rimward.queries.encounters import running_encounter
from rimward.queries.remembered import remembered
from rimward.rules.vehicles.crew import crew, reseated
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign
from rimward.storage.tables import VehicleRow


@remembered
def fleet(campaign: Campaign) -> tuple[Vehicle, ...]:
    """All vehicles, with those that belong to copies of adversaries. A deleted character's seat is empty."""
    with campaign.reading() as session:
        stored = session.exec(
            select(col(VehicleRow.vehicle)).order_by(VehicleRow.search, VehicleRow.id)
        ).all()
    return tuple(
        reseated(each, {who: who for who in crew(each) if find_character(campaign, who)}) for each in stored
    )


def vehicles(campaign: Campaign) -> tuple[Vehicle, ...]:
    return tuple(each for each in fleet(campaign) if not each.owner)


def vehicles_in_play(campaign: Campaign) -> tuple[Vehicle, ...]:
    """The campaign's own vehicles, and those of the copies in the running encounter."""
    fight = running_encounter(campaign)
    owners = {None, *(each.id for each in (fight.combatants if fight else ()))}
    return tuple(each for each in fleet(campaign) if each.owner in owners)


def find_vehicle(campaign: Campaign, vehicle_id: str | None) -> Vehicle | None:
    return next((each for each in fleet(campaign) if each.id == vehicle_id), None)


def vehicle(campaign: Campaign, vehicle_id: str) -> Vehicle:
    if found := find_vehicle(campaign, vehicle_id):
        return found
    raise Refusal("That vehicle is no longer in the campaign.")


def crewed_by(campaign: Campaign, people: Iterable[str]) -> list[Vehicle]:
    """The vehicles that these people crew, in the order of the people."""
    return list({each.id: each for who in people for each in fleet(campaign) if who in crew(each)}.values())
