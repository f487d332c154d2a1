"""The campaign's vehicles."""

from collections.abc import Iterable, Sequence

from sqlmodel import col, select

from rimward.errors import Refusal
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import find_character
from rimward.queries.encounters import running_encounter
from rimward.queries.game_data import game_data_vehicles
from rimward.rules.vehicles.crew import crew, reseated
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic
from rimward.storage.tables.cast import CharacterRow, VehicleRow


def fleet(campaign: Campaign) -> tuple[Vehicle, ...]:
    """All vehicles outside the bestiary, with those that belong to copies of adversaries.

    A deleted character's seat is empty.
    """

    def read() -> tuple[Vehicle, ...]:
        stored = _stored(campaign, stock=False)
        seated = {who for each in stored for who in crew(each)}
        with campaign.reading() as session:
            found = session.exec(select(CharacterRow.id).where(col(CharacterRow.id).in_(seated))).all()
        return tuple(reseated(each, {who: who for who in crew(each) if who in found}) for each in stored)

    return campaign.keep(fleet, (Topic.VEHICLES, Topic.CHARACTERS), read)


def _stored(campaign: Campaign, *, stock: bool) -> Sequence[Vehicle]:
    query = select(col(VehicleRow.vehicle)).where(col(VehicleRow.stock).is_(stock))
    with campaign.reading() as session:
        return session.exec(query.order_by(VehicleRow.search, VehicleRow.id)).all()


def all_vehicles(campaign: Campaign) -> tuple[Vehicle, ...]:
    """The campaign's own vehicles, and then its stock ones. It reads them all."""
    return (*vehicles(campaign), *_stored(campaign, stock=True))


def find_stock_vehicle(campaign: Campaign, vehicle_id: str) -> Vehicle | None:
    """A vehicle of the bestiary: the campaign's, or else that of the computer's game data."""
    with campaign.reading() as session:
        row = session.get(VehicleRow, vehicle_id)
        if row:
            return row.vehicle if row.stock else None
    return game_data_vehicles(rulebook(campaign).game).get(vehicle_id)


def vehicles(campaign: Campaign) -> tuple[Vehicle, ...]:
    return tuple(each for each in fleet(campaign) if not each.owner)


def vehicles_in_play(campaign: Campaign) -> tuple[Vehicle, ...]:
    """The campaign's own vehicles, and those of the copies in the running encounter."""
    fight = running_encounter(campaign)
    owners = {None, *(each.id for each in (fight.combatants if fight else ()))}
    return tuple(each for each in fleet(campaign) if each.owner in owners)


def find_vehicle(campaign: Campaign, vehicle_id: str | None) -> Vehicle | None:
    if ours := next((each for each in fleet(campaign) if each.id == vehicle_id), None):
        return ours
    if not vehicle_id or find_character(campaign, vehicle_id):
        return None
    return find_stock_vehicle(campaign, vehicle_id)


def vehicle(campaign: Campaign, vehicle_id: str) -> Vehicle:
    if found := find_vehicle(campaign, vehicle_id):
        return found
    raise Refusal("That vehicle is no longer in the campaign.")


def crewed_by(campaign: Campaign, people: Iterable[str]) -> list[Vehicle]:
    """The vehicles that these people crew, in the order of the people."""
    return list({each.id: each for who in people for each in fleet(campaign) if who in crew(each)}.values())
