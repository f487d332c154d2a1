"""An attack as it is declared, and what came of it. Both are stored with its roll."""

from dataclasses import dataclass
from enum import StrEnum

from rimward.rules.characters.item import Range, Weapon
from rimward.rules.vehicles.vehicle import Zone


@dataclass(frozen=True)
class AttackWeapon:
    """A weapon as it was when the attack was made, with any Brawn counted into its damage."""

    id: str
    name: str
    weapon: Weapon
    # The id of the vehicle that it is mounted on.
    vehicle: str | None = None


@dataclass(frozen=True)
class Attack:
    """`arms` has one weapon or two. `ally` is the attacker's friend who is engaged with the target."""

    arms: tuple[AttackWeapon, ...]
    range: Range = Range.ENGAGED
    cover: bool = False
    aim: int = 0
    autofire: bool = False
    stun: bool = False
    ally: str | None = None
    # Where it strikes, if the target is a vehicle.
    zone: Zone | None = None


class AttackEffectKind(StrEnum):
    HIT = "Hit"
    LINKED = "Linked hit"
    AUTOFIRE = "Auto-fire hit"
    SECOND = "Second weapon"
    BLAST = "Blast"
    CRITICAL = "Critical injury"
    QUALITY = "Quality"


@dataclass(frozen=True)
class AttackEffect:
    """One thing that an attack does, with the weapon at place `arm`. Once dealt, a hit may have `hurt`."""

    kind: AttackEffectKind
    arm: int = 0
    quality: str = ""
    hurt: bool = False
