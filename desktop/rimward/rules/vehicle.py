"""A vehicle as stored."""

from dataclasses import dataclass, field
from enum import StrEnum

from rimward.rules.item import Weapon
from rimward.rules.limits import identity, number, one_line


class Zone(StrEnum):
    FORE = "fore"
    AFT = "aft"
    PORT = "port"
    STARBOARD = "starboard"


@dataclass(frozen=True)
class Mount:
    """A vehicle's weapon. Its range is on the vehicles' scale, where the nearest band is called close."""

    name: str
    weapon: Weapon
    id: str = identity()
    text: str = ""


@dataclass(frozen=True)
class CriticalHit:
    """An unrepaired hit, by its `total` on the table. It is `unshielded` if it found no defence to lower."""

    total: int = number(1, 1, 99_999)
    zone: Zone = Zone.FORE
    unshielded: bool = False


@dataclass(frozen=True)
class Vehicle:
    """`defence` has only the zones that the vehicle has. The numbers are those before critical hits."""

    name: str
    id: str = identity()
    model: str = one_line()
    silhouette: int = number(3, 0, 30)
    speed: int = number(3, 0, 20)
    handling: int = number(0, -10, 10)
    defence: dict[Zone, int] = field(
        default_factory=lambda: {Zone.FORE: 0, Zone.AFT: 0}, metadata={"range": (0, 20)}
    )
    armour: int = number()
    hull_threshold: int = number(10, 0, 9999)
    strain_threshold: int = number(10, 0, 9999)
    hull_trauma: int = number(0, 0, 99_999)
    system_strain: int = number(0, 0, 99_999)
    mounts: tuple[Mount, ...] = ()
    notes: str = ""
    source_key: str = ""
    criticals: tuple[CriticalHit, ...] = ()
