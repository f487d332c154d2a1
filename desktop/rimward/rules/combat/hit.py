"""The arithmetic of a hit, which is the same for people and vehicles."""

from dataclasses import dataclass

from rimward.rules.characters.item import Weapon

# One point of a vehicle's armour, and so of Breach, is worth this much soak.
SOAK_PER_ARMOUR = 10


@dataclass(frozen=True)
class Hit:
    """`turned` is what Parry or Reflect takes off before soak."""

    damage: int
    pierce: int = 0
    breach: int = 0
    stun: bool = False
    turned: int = 0

    def soak_left(self, soak: int) -> int:
        return max(soak - self.pierce - self.breach * SOAK_PER_ARMOUR, 0)

    def through(self, soak: int) -> int:
        return max(self.damage - self.turned - self.soak_left(soak), 0)

    def working(self, soak: int) -> str:
        """`− soak 3 (5 less Pierce 2)`, to follow the damage."""
        cuts = [f"{name} {n}" for name, n in (("Pierce", self.pierce), ("Breach", self.breach)) if n]
        left = self.soak_left(soak)
        turned = f"− {self.turned} turned aside " if self.turned else ""
        return f"{turned}− soak {left}" + (f" ({soak} less {' and '.join(cuts)})" if cuts and soak else "")


def weapon_hit(weapon: Weapon, damage: int, *, set_to_stun: bool = False) -> Hit:
    stun = weapon.rating("stundamage") or (set_to_stun and weapon.rating("stunsetting"))
    return Hit(damage, weapon.rating("pierce"), weapon.rating("breach"), bool(stun))
