"""An attack as the log keeps it: enough to deal its hits, and nothing of how its pool was made."""

from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.characters.weapon import Quality, rating_of
from rimward.rules.vehicles.vehicle import Zone


@frozen
class WeaponRecord:
    """A weapon's figures when the attack was rolled, with any Brawn counted into its damage."""

    name: str
    damage: int = 0
    critical: int = 0
    qualities: tuple[Quality, ...] = ()
    is_melee: bool = False
    is_mounted: bool = False
    needs_a_pip: bool = False

    def rating(self, key: str) -> int:
        return rating_of(self.qualities, key)


class AttackEffectKind(StrEnum):
    HIT = "hit"
    LINKED = "linked"
    AUTOFIRE = "autofire"
    SECOND = "second"
    BLAST = "blast"
    CRITICAL = "critical"
    QUALITY = "quality"
    GUIDED = "guided"
    SUNDER = "sunder"


@frozen
class AttackEffect:
    """One thing that an attack does: a hit, a critical or a quality. Once dealt, a hit may have `hurt`."""

    kind: AttackEffectKind
    # The weapon's place among the attack's weapons, and a quality's key.
    weapon: int = 0
    quality: str = ""
    hurt: bool = False
    # Of a hit: its damage before soak, and the ids of the talents that were used against it.
    damage: int = 0
    reactions: tuple[str, ...] = ()


@frozen
class AttackRecord:
    """An attack on a character or a vehicle, with what it has `dealt` so far and whom it `struck`.

    One without a `target` only tells its damage and what its symbols could buy.
    """

    target: str
    weapons: tuple[WeaponRecord, ...]
    autofire: bool = False
    stun: bool = False
    ally: str | None = None
    zone: Zone | None = None
    dealt: tuple[AttackEffect, ...] = ()
    struck: str | None = None
    silhouette: int = 1
