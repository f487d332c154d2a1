"""Who flies and fires a vehicle, and how fast it goes."""

from collections.abc import Sequence
from dataclasses import replace

from rimward.rules.characters.weapon import QualityKey
from rimward.rules.combat.attack import AttackWeapon
from rimward.rules.limits import new_id
from rimward.rules.rulebook import Rulebook
from rimward.rules.vehicles.critical_hits import current, why_out
from rimward.rules.vehicles.vehicle import Mount, Vehicle

PILOTING = SPACE, PLANETARY = "PILOTSP", "PILOTPL"
GUNNERY = "GUNN"


def piloting_skill(vehicle: Vehicle) -> str:
    return PLANETARY if vehicle.planetary else SPACE


def speed_now(vehicle: Vehicle) -> int:
    top = current(vehicle).speed
    return top if vehicle.present_speed is None else min(vehicle.present_speed, top)


def crew(vehicle: Vehicle) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys(
            filter(None, (vehicle.pilot, *(each.gunner for each in vehicle.mounts), *vehicle.hands))
        )
    )


def flown_by(who: object, fleet: Sequence[Vehicle]) -> list[Vehicle]:
    return [each for each in fleet if each.pilot == who and not why_out(each)]


def mounted_weapon(vehicle: Vehicle, mount: Mount, book: Rulebook) -> AttackWeapon:
    skill = mount.weapon.skill if mount.weapon.skill in book.skill else GUNNERY
    return AttackWeapon(
        f"{vehicle.id} {mount.id}", mount.name, replace(mount.weapon, skill=skill), vehicle.id, mount.arcs
    )


def mounted_weapons(who: str, fleet: Sequence[Vehicle], book: Rulebook) -> tuple[AttackWeapon, ...]:
    """The vehicles' weapons that are this character's to fire. The pilot fires whatever has no gunner."""
    weapons = (
        mounted_weapon(vehicle, mount, book)
        for vehicle in fleet
        for mount in vehicle.mounts
        if (mount.gunner or vehicle.pilot) == who and not why_out(vehicle)
    )
    return tuple(weapon for weapon in weapons if weapon.stats.skill in book.skill)


def reseated(vehicle: Vehicle, seats: dict[str, str]) -> Vehicle:
    """Replaces each of the crew with the one that `seats` names, or else leaves the seat empty."""
    mounts = tuple(replace(each, gunner=seats.get(each.gunner or "")) for each in vehicle.mounts)
    hands = tuple(seats[each] for each in vehicle.hands if each in seats)
    return replace(vehicle, pilot=seats.get(vehicle.pilot or ""), mounts=mounts, hands=hands)


def without_crew(who: str, ship: Vehicle) -> Vehicle:
    return reseated(ship, {each: each for each in crew(ship) if each != who})


def seated_again(vehicle: Vehicle, earlier: Vehicle, who: str) -> Vehicle:
    """Gives somebody the seats that they had earlier, but for those that another has taken."""
    guns = {each.id for each in earlier.mounts if each.gunner == who}
    mounts = (
        replace(each, gunner=each.gunner or who) if each.id in guns else each for each in vehicle.mounts
    )
    pilot = vehicle.pilot or (who if earlier.pilot == who else None)
    hands = tuple(dict.fromkeys((*vehicle.hands, *(each for each in earlier.hands if each == who))))
    return replace(vehicle, pilot=pilot, mounts=tuple(mounts), hands=hands)


def undamaged(vehicle: Vehicle) -> Vehicle:
    mounts = tuple(replace(each, fired=0) for each in vehicle.mounts)
    return replace(
        vehicle, hull_trauma=0, system_strain=0, criticals=(), stance=None, effects=(), mounts=mounts
    )


def sister_ship(vehicle: Vehicle, name: str, seats: dict[str, str]) -> Vehicle:
    """An undamaged copy of a vehicle, with a new id and name, and the crew that `seats` gives."""
    ship = reseated(undamaged(vehicle), seats)
    return replace(ship, id=new_id(), name=name, source_key="", owner=None, stock=False, copy_of="")


def mount_of(vehicle: Vehicle, weapon_id: str) -> Mount | None:
    return next((each for each in vehicle.mounts if weapon_id == f"{vehicle.id} {each.id}"), None)


def shots_left(mount: Mount) -> int | None:
    shots = mount.weapon.rating(QualityKey.LIMITED_AMMO)
    return max(shots - mount.fired, 0) if shots else None


def with_shots_fired(vehicle: Vehicle, mount: Mount, fired: int) -> Vehicle:
    fired = min(fired, mount.weapon.rating(QualityKey.LIMITED_AMMO))
    return replace(
        vehicle, mounts=tuple(replace(e, fired=fired) if e.id == mount.id else e for e in vehicle.mounts)
    )
