"""Where a vehicle can be hit, and its harm in words."""

from rimward.rules.combat.ranges import Range
from rimward.rules.vehicles.critical_hits import current, why_out
from rimward.rules.vehicles.piloting import chooses_zone
from rimward.rules.vehicles.vehicle import Vehicle, Zone


def band_name(band: Range) -> str:
    return "close" if band is Range.ENGAGED else band


def zones(vehicle: Vehicle) -> list[Zone]:
    """The zones where a vehicle can be hit. Only a large one has flanks, unless it is given defence there."""
    ends = Zone.FORE, Zone.AFT
    return [zone for zone in Zone if zone in ends or not chooses_zone(vehicle) or vehicle.defence.get(zone)]


def damage_words(before: Vehicle, after: Vehicle) -> str:
    taken = {
        "hull trauma": after.hull_trauma - before.hull_trauma,
        "system strain": after.system_strain - before.system_strain,
    }
    return ", ".join(f"{amount} {name}" for name, amount in taken.items() if amount) or "no damage"


def harm_words(before: Vehicle, after: Vehicle) -> str:
    return damage_words(before, after) + ", out of action" * (bool(why_out(after)) and not why_out(before))


def state_words(vehicle: Vehicle) -> str:
    now = current(vehicle)
    if why_out(vehicle):
        return "out of action"
    return f"hull {now.hull_trauma}/{now.hull_threshold} · strain {now.system_strain}/{now.strain_threshold}"
