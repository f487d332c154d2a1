"""Where a vehicle can be hit, and what a hit does to it."""

from dataclasses import replace

from rimward.rules.characters.item import Range
from rimward.rules.combat.attack import AttackWeapon
from rimward.rules.combat.hit import SOAK_PER_ARMOUR, Hit
from rimward.rules.vehicles.critical_hits import current, why_out
from rimward.rules.vehicles.piloting import chooses_zone, damaged, hull_trauma
from rimward.rules.vehicles.vehicle import Vehicle, Zone


def band_name(band: Range) -> str:
    return "close" if band is Range.ENGAGED else band


def zones(vehicle: Vehicle) -> list[Zone]:
    """Only a large vehicle has flanks, unless it is given defence there."""
    ends = Zone.FORE, Zone.AFT
    return [zone for zone in Zone if zone in ends or not chooses_zone(vehicle) or vehicle.defence.get(zone)]


def struck(vehicle: Vehicle, arm: AttackWeapon, hit: Hit) -> Vehicle:
    """An ion weapon deals system strain, and any other stunning one nothing."""
    through = hull_trauma(replace(arm.weapon, damage=hit.damage), 0, vehicle, personal=not arm.vehicle)
    if arm.weapon.rating("ion"):
        return damaged(vehicle, strain=through)
    return vehicle if hit.stun else damaged(vehicle, hull=through)


def working(vehicle: Vehicle, arm: AttackWeapon, hit: Hit) -> str:
    """`− armour 1 (2 less Breach 1)`, to follow the damage."""
    armour = current(vehicle).armour
    scale = "" if arm.vehicle else f"at {SOAK_PER_ARMOUR} to 1, "
    breach = f" ({armour} less Breach {hit.breach})" if hit.breach and armour else ""
    return f"{scale}− armour {max(armour - hit.breach, 0)}{breach}"


def harm_words(before: Vehicle, after: Vehicle) -> str:
    taken = {
        "hull trauma": after.hull_trauma - before.hull_trauma,
        "system strain": after.system_strain - before.system_strain,
    }
    words = [f"{amount} {name}" for name, amount in taken.items() if amount] or ["no damage"]
    return ", ".join(words + ["out of action"] * (bool(why_out(after)) and not why_out(before)))


def condition(vehicle: Vehicle) -> str:
    now = current(vehicle)
    if why_out(vehicle):
        return "out of action"
    return f"hull {now.hull_trauma}/{now.hull_threshold} · strain {now.system_strain}/{now.strain_threshold}"
