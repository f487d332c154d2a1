"""A vehicle as stored."""

from dataclasses import dataclass, field
from enum import StrEnum

from rimward.rules.characters.weapon import Weapon
from rimward.rules.limits import identity, number, one_line


class Zone(StrEnum):
    FORE = "fore"
    AFT = "aft"
    PORT = "port"
    STARBOARD = "starboard"


class Stance(StrEnum):
    TARGET = "target"
    EVASIVE = "evasive"

    @property
    def label(self) -> str:
        return "Stay on Target" if self is Stance.TARGET else "Evasive"


@dataclass(frozen=True)
class Mount:
    """A vehicle's weapon. Its range is on the vehicles' scale, where the nearest band is called close."""

    name: str
    weapon: Weapon
    id: str = identity()
    text: str = ""
    gunner: str | None = None


@dataclass(frozen=True)
class CriticalHit:
    """An unrepaired hit, by its `total` on the table. It is `unshielded` if it found no defence to lower."""

    total: int = number(1, 1, 99_999)
    zone: Zone = Zone.FORE
    unshielded: bool = False


@dataclass(frozen=True)
class Vehicle:
    """A vehicle's sheet.

    `defence` has only the zones that the vehicle has. The numbers are those before critical hits.
    """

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
    # Attackers' critical ratings are this much higher.
    massive: int = number(0, 0, 20)
    hull_trauma: int = number(0, 0, 99_999)
    system_strain: int = number(0, 0, 99_999)
    mounts: tuple[Mount, ...] = ()
    notes: str = ""
    source_key: str = ""
    # What an import did not understand, which is for the GM alone.
    import_notes: str = ""
    criticals: tuple[CriticalHit, ...] = ()
    pilot: str | None = None
    planetary: bool = False
    # None is flat out.
    present_speed: int | None = field(default=None, metadata={"range": (0, 20)})
    stance: Stance | None = None
    # The copy of an adversary that it was made for, and goes with.
    owner: str | None = None
