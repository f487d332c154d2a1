"""Adding and changing vehicles."""

from sqlmodel import Session

from rimward.rules.limits import checked
from rimward.rules.text import folded
from rimward.rules.vehicle import Vehicle
from rimward.storage.tables import VehicleRow


def store_vehicle(session: Session, vehicle: Vehicle) -> Vehicle:
    vehicle = checked(vehicle)
    session.merge(VehicleRow(id=vehicle.id, search=folded(vehicle.name), vehicle=vehicle))
    return vehicle
