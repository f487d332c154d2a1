"""Writing a vehicle's row, which both the vehicles' and the races' operations do."""

from sqlmodel import Session

from rimward.rules.bestiary.card import vehicle_card
from rimward.rules.limits import checked
from rimward.rules.text import folded
from rimward.rules.vehicles.components import without_stale_failures
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.tables.bestiary import BestiaryRow
from rimward.storage.tables.cast import VehicleRow


def store_vehicle(session: Session, vehicle: Vehicle) -> Vehicle:
    vehicle = checked(without_stale_failures(vehicle))
    session.merge(
        VehicleRow(
            id=vehicle.id,
            search=folded(vehicle.name),
            owner=vehicle.owner,
            vehicle=vehicle,
            stock=vehicle.stock,
        )
    )
    if vehicle.stock:
        session.merge(BestiaryRow(id=vehicle.id, vehicle_id=vehicle.id, card=vehicle_card(vehicle)))
    elif card := session.get(BestiaryRow, vehicle.id):
        session.delete(card)
    return vehicle
