"""The arithmetic of a hit, which is the same for people and vehicles, in a fight and in a race."""

from rimward.frozen import frozen
from rimward.rules.characters.weapon import QualityKey
from rimward.rules.combat.attack_record import WeaponRecord

# One point of a vehicle's armour, and so of Breach, is worth this much soak.
SOAK_PER_ARMOUR = 10


@frozen
class Hit:
    """Damage on its way to a target. `turned` is what Parry or Reflect takes off before soak.

    `more_soak` and `less_strain` are what the target's talents do about it.
    """

    damage: int
    pierce: int = 0
    breach: int = 0
    stun: bool = False
    ion: bool = False
    turned: int = 0
    more_soak: int = 0
    less_strain: int = 0
    droids_only: bool = False
    # Only against a vehicle does it matter: a person's weapon needs ten points of damage for each one.
    is_personal: bool = True

    def soak_left(self, soak: int) -> int:
        return max(soak + self.more_soak - self.pierce - self.breach * SOAK_PER_ARMOUR, 0)

    def past_soak(self, soak: int) -> int:
        return max(self.damage - self.turned - self.soak_left(soak), 0)

    def past_armour(self, armour: int) -> int:
        damage = self.damage // SOAK_PER_ARMOUR if self.is_personal else self.damage
        return max(damage - max(armour - self.breach, 0), 0)

    def soak_working(self, soak: int) -> str:
        """What soak takes off, in words to follow the damage: `− soak 3 (5 less Pierce 2)`."""
        cuts = [f"{name} {n}" for name, n in (("Pierce", self.pierce), ("Breach", self.breach)) if n]
        left, full = self.soak_left(soak), soak + self.more_soak
        turned = f"− {self.turned} turned aside " if self.turned else ""
        return f"{turned}− soak {left}" + (f" ({full} less {' and '.join(cuts)})" if cuts and full else "")

    def armour_working(self, armour: int) -> str:
        """What armour takes off, in words to follow the damage: `− armour 1 (2 less Breach 1)`."""
        scale = f"at {SOAK_PER_ARMOUR} to 1, " if self.is_personal else ""
        breach = f" ({armour} less Breach {self.breach})" if self.breach and armour else ""
        return f"{scale}− armour {max(armour - self.breach, 0)}{breach}"


def weapon_hit(weapon: WeaponRecord, damage: int, *, set_to_stun: bool = False) -> Hit:
    """A hit of so much damage, with what the weapon's qualities do to it."""
    stun = weapon.rating(QualityKey.STUN_DAMAGE) or (set_to_stun and weapon.rating(QualityKey.STUN_SETTING))
    droids_only = weapon.rating(QualityKey.ION) or weapon.rating(QualityKey.STUNS_DROIDS)
    return Hit(
        damage,
        weapon.rating(QualityKey.PIERCE),
        weapon.rating(QualityKey.BREACH),
        stun=bool(stun or droids_only),
        ion=bool(weapon.rating(QualityKey.ION)),
        droids_only=bool(droids_only),
        is_personal=not weapon.is_mounted,
    )


def critical_additions(
    weapon: WeaponRecord, triggers: int = 1, *, at_vehicle: bool = False
) -> dict[str, int]:
    """What a weapon adds to the d100 of its critical, by source. Vicious does nothing to a vehicle."""
    vicious = 0 if at_vehicle else 10 * weapon.rating(QualityKey.VICIOUS)
    return {"Vicious": vicious, "further triggers": 10 * (triggers - 1)}
