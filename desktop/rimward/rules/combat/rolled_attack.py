"""What a rolled attack still offers: its hit, and whatever its symbols can pay for."""

from dataclasses import dataclass

from rimward.rules.characters.item import Weapon
from rimward.rules.checks.record import Attempt
from rimward.rules.combat.attack import Attack, AttackEffect, AttackEffectKind
from rimward.rules.combat.hit import SOAK_PER_ARMOUR, Hit, weapon_hit

_QUALITY_COST = 2
# These cost nothing, or have a blow of their own. Any other quality is offered by its name.
_NOT_BY_NAME = frozenset(
    {"accurate", "inaccurate", "pierce", "breach", "vicious", "stundamage", "stunsetting", "ion"}
    | {"cortosis", "cumbersome", "unwieldy", "defensive", "deflection", "inferior", "superior"}
    | {"limitedammo", "prepare", "slowfiring", "tractor", "guided", "linked", "autofire", "blast"}
)


def price(unspent: str, advantage: int, times: int = 1) -> str | None:
    """The symbols that pay for something, each time with Advantage or else a Triumph. None if they lack."""
    by_advantage = min(unspent.count("a") // advantage, times) if advantage else 0
    triumphs = times - by_advantage
    return "a" * advantage * by_advantage + "x" * triumphs if triumphs <= unspent.count("x") else None


@dataclass(frozen=True)
class RolledAttack:
    """Worked out from the roll as it now stands, so it follows an amendment."""

    entry_id: str
    attempt: Attempt
    attack: Attack
    target: str

    @property
    def strays(self) -> bool:
        """A Despair turns a shot into a melee on the ally."""
        return self.attack.ally is not None and self.attempt.roll.tally.despair > 0

    @property
    def victim(self) -> str:
        return self.attempt.struck or (self.strays and self.attack.ally) or self.target

    def weapon(self, blow: AttackEffect) -> Weapon:
        return self.attack.arms[blow.arm].weapon

    def base_damage(self, blow: AttackEffect) -> int:
        weapon = self.weapon(blow)
        return weapon.rating("blast") if blow.kind is AttackEffectKind.BLAST else weapon.damage

    @property
    def scale(self) -> int:
        """What each point of damage is worth, which is more when a vehicle's weapon hits a person."""
        return SOAK_PER_ARMOUR if self.attack.arms[0].vehicle and not self.attack.zone else 1

    def label(self, blow: AttackEffect) -> str:
        return (
            "Critical hit"
            if blow.kind is AttackEffectKind.CRITICAL and self.attack.zone
            else blow.quality or blow.kind
        )

    def hit(self, blow: AttackEffect) -> Hit:
        damage = (self.base_damage(blow) + self.attempt.roll.tally.success) * self.scale
        return weapon_hit(self.weapon(blow), damage, set_to_stun=self.attack.stun)

    def cost(self, blow: AttackEffect, times: int = 1) -> str | None:
        unspent = self.attempt.unspent
        if blow.kind is AttackEffectKind.HIT:
            return "d" if self.strays and "d" in unspent else ""
        each = self.weapon(blow).critical if blow.kind is AttackEffectKind.CRITICAL else _QUALITY_COST
        return price(unspent, each, times)

    @property
    def blows(self) -> tuple[AttackEffect, ...]:
        """The hit comes first, and the rest only once it has been dealt."""
        dealt = self.attempt.blows
        if self.attempt.roll.tally.success < 1:
            return ()
        if not dealt:
            return (AttackEffect(AttackEffectKind.HIT),)
        landed = sorted({each.arm for each in dealt})
        blows = [blow for arm in landed for blow in self._follow_ups(arm)]
        if len(landed) < len(self.attack.arms):
            blows.append(AttackEffect(AttackEffectKind.SECOND, 1))
        return tuple(blow for blow in blows if self.cost(blow) is not None)

    def _follow_ups(self, arm: int) -> list[AttackEffect]:
        weapon = self.attack.arms[arm].weapon
        dealt = [each for each in self.attempt.blows if each.arm == arm]
        kinds = [each.kind for each in dealt]
        open_to = {
            # One for each hit that got past soak.
            AttackEffectKind.CRITICAL: kinds.count(AttackEffectKind.CRITICAL)
            < sum(each.hurt for each in dealt),
            AttackEffectKind.LINKED: kinds.count(AttackEffectKind.LINKED) < weapon.rating("linked"),
            AttackEffectKind.AUTOFIRE: self.attack.autofire and arm == 0,
            AttackEffectKind.BLAST: weapon.rating("blast")
            and AttackEffectKind.BLAST not in kinds
            and not self.attack.zone,
        }
        named = [
            AttackEffect(AttackEffectKind.QUALITY, arm, str(each))
            for each in weapon.qualities
            if each.key not in _NOT_BY_NAME
        ]
        return [AttackEffect(kind, arm) for kind, is_open in open_to.items() if is_open] + [
            blow for blow in named if blow not in dealt
        ]
