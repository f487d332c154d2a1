"""The campaign's vehicles."""

from sqlmodel import col, select

from rimward.queries.remembered import remembered
from rimward.rules.vehicle import Vehicle
from rimward.storage.campaign import Campaign
from rimward.storage.tables import VehicleRow


@remembered
def vehicles(campaign: Campaign) -> tuple[Vehicle, ...]:
    with campaign.reading() as session:
        return tuple(session.exec(select(col(VehicleRow.vehicle)).order_by(VehicleRow.search, VehicleRow.id)))
