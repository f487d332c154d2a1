"""A vehicle as stored."""

from dataclasses import field
from enum import StrEnum

from rimward.frozen import frozen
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


@frozen
class Mount:
    """A vehicle's weapon. Its range is on the vehicles' scale, where the nearest band is called close."""

    name: str
    weapon: Weapon
    id: str = identity()
    text: str = ""
    gunner: str | None = None
    # With none, it fires all the way round.
    arcs: tuple[Zone, ...] = ()
    # For Limited Ammo, the shots since it was loaded.
    fired: int = number()


class Part(StrEnum):
    """The components that are no weapon."""

    SHIELDS = ""
    ENGINES = "engines"
    SENSORS = "sensors"
    COMMS = "comms"
    HYPERDRIVE = "hyperdrive"
    ANOTHER = "another"

    @property
    def label(self) -> str:
        return "Another component" if self is Part.ANOTHER else self.name.capitalize()


class Affects(StrEnum):
    SHIELDS = "shields"
    TOP_SPEED = "top_speed"
    STANCE = "stance"
    ADVANTAGE = "advantage"
    SPOOFING = "spoofing"
    JAMMED = "jammed"
    PATCHED = "patched"
    OFFLINE = "offline"
    BREAKING_UP = "breaking_up"
    # A component is off for a round, and the GM has yet to say which.
    FAILING = "failing"
    # A component is off until the critical hit is repaired, so this one outlasts the fight.
    FAILED = "failed"


@frozen
class ShipEffect:
    """Something that holds for a vehicle in one fight.

    Its `rounds` count down as the turns of its `giver` end, or without one as rounds do. With none it lasts
    the fight. An advantage is over the vehicle `other`, and its `amount` is how often that has been gained.
    What is offline or has failed is the weapon or the `Part` with the id `other`.
    """

    affects: Affects
    rounds: int = number()
    giver: str = ""
    zone: Zone = Zone.FORE
    amount: int = number(0, -99, 99)
    other: str = ""


@frozen
class CriticalHit:
    """An unrepaired hit, by its `total` on the table. It is `unshielded` if it found no defence to lower."""

    total: int = number(1, 1, 99_999)
    zone: Zone = Zone.FORE
    unshielded: bool = False


@frozen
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
    # Those of the crew who have neither the helm nor a gun.
    hands: tuple[str, ...] = ()
    effects: tuple[ShipEffect, ...] = ()
    planetary: bool = False
    # None is flat out.
    present_speed: int | None = field(default=None, metadata={"range": (0, 20)})
    stance: Stance | None = None
    # The copy of an adversary that it was made for, and goes with.
    owner: str | None = None
    # An entry of the bestiary, and what it is filed under. Only copies of one play, and `copy_of` has its id.
    stock: bool = False
    tags: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    copy_of: str = ""

    def affected(self, how: Affects) -> list[ShipEffect]:
        return [each for each in self.effects if each.affects is how]

    def is_offline(self, part: str = Part.SHIELDS) -> bool:
        """Whether a `Part`, or the weapon with this id, is switched off."""
        return any(
            each.other == part for each in self.effects if each.affects in (Affects.OFFLINE, Affects.FAILED)
        )
