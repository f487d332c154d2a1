"""What a rolled attack still offers: its hit, and whatever its symbols can pay for."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.item import Quality, QualityKey
from rimward.rules.checks.record import Attempt
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind, AttackRecord, WeaponRecord
from rimward.rules.combat.hit import SOAK_PER_ARMOUR, Hit, weapon_hit
from rimward.rules.definitions.stock import stock_qualities

_QUALITY_COST = 2
_LABELS = {
    AttackEffectKind.HIT: "Hit",
    AttackEffectKind.LINKED: "Linked hit",
    AttackEffectKind.AUTOFIRE: "Auto-fire hit",
    AttackEffectKind.SECOND: "Second weapon",
    AttackEffectKind.BLAST: "Blast",
    AttackEffectKind.CRITICAL: "Critical injury",
}


def price(unspent: str, advantage: int, times: int = 1) -> str | None:
    """The symbols that pay for something, each time with Advantage or else a Triumph. None if they lack."""
    by_advantage = min(unspent.count("a") // advantage, times) if advantage else 0
    triumphs = times - by_advantage
    return "a" * advantage * by_advantage + "x" * triumphs if triumphs <= unspent.count("x") else None


def _is_activated(quality: Quality) -> bool:
    """Whether symbols activate a quality.

    One that Rimward does not know is offered too, for the GM to tell.
    """
    known = stock_qualities().get(quality.key)
    return known is None or known.activated


@dataclass(frozen=True)
class RolledAttack:
    """An attack's roll as it now stands, so that what it offers follows a changed die."""

    entry_id: str
    attempt: Attempt
    attack: AttackRecord

    @property
    def strays(self) -> bool:
        """Whether a Despair turns a shot into a melee on the ally."""
        return self.attack.ally is not None and self.attempt.roll.tally.despair > 0

    @property
    def victim(self) -> str:
        return self.attack.struck or (self.strays and self.attack.ally) or self.attack.target

    def weapon(self, effect: AttackEffect) -> WeaponRecord:
        return self.attack.weapons[effect.weapon]

    def quality(self, effect: AttackEffect) -> Quality:
        return next(each for each in self.weapon(effect).qualities if each.key == effect.quality)

    def base_damage(self, effect: AttackEffect) -> int:
        weapon = self.weapon(effect)
        return weapon.rating(QualityKey.BLAST) if effect.kind is AttackEffectKind.BLAST else weapon.damage

    @property
    def scale(self) -> int:
        """What each point of damage is worth, which is more when a vehicle's weapon hits a person."""
        return SOAK_PER_ARMOUR if self.attack.weapons[0].is_mounted and not self.attack.zone else 1

    def label(self, effect: AttackEffect) -> str:
        if effect.kind is AttackEffectKind.QUALITY:
            return str(self.quality(effect))
        return (
            "Critical hit"
            if effect.kind is AttackEffectKind.CRITICAL and self.attack.zone
            else _LABELS[effect.kind]
        )

    def hit(self, effect: AttackEffect) -> Hit:
        damage = (self.base_damage(effect) + self.attempt.roll.tally.success) * self.scale
        return weapon_hit(self.weapon(effect), damage, set_to_stun=self.attack.stun)

    def cost(self, effect: AttackEffect, times: int = 1) -> str | None:
        """The symbols that would pay for it, or None if too few are left."""
        unspent = self.attempt.unspent
        if effect.kind is AttackEffectKind.HIT:
            return "d" if self.strays and "d" in unspent else ""
        each = self.weapon(effect).critical if effect.kind is AttackEffectKind.CRITICAL else _QUALITY_COST
        return price(unspent, each, times)

    def in_blast(self, people: Iterable[Character]) -> list[Character]:
        """Those of them whom a Blast may catch: all who stand but the one hit, whose fellow minions count."""
        standing = {each.id: each for each in people if totals.standing(each)}
        return [each for each in standing.values() if each.id != self.victim or each.kind is Kind.MINION]

    @property
    def effects(self) -> tuple[AttackEffect, ...]:
        """What can be dealt now. The hit comes first, and the rest only once it has been dealt."""
        dealt = self.attack.dealt
        if self.attempt.roll.tally.success < 1:
            return ()
        if not dealt:
            return (AttackEffect(AttackEffectKind.HIT),)
        landed = sorted({each.weapon for each in dealt})
        effects = [effect for place in landed for effect in self._follow_ups(place)]
        if len(landed) < len(self.attack.weapons):
            effects.append(AttackEffect(AttackEffectKind.SECOND, 1))
        return tuple(each for each in effects if self.cost(each) is not None)

    def _follow_ups(self, place: int) -> list[AttackEffect]:
        weapon = self.attack.weapons[place]
        dealt = [each for each in self.attack.dealt if each.weapon == place]
        kinds = Counter(each.kind for each in dealt)
        open_to = {
            # One for each hit that got past soak.
            AttackEffectKind.CRITICAL: kinds[AttackEffectKind.CRITICAL] < sum(each.hurt for each in dealt),
            AttackEffectKind.LINKED: kinds[AttackEffectKind.LINKED] < weapon.rating(QualityKey.LINKED),
            AttackEffectKind.AUTOFIRE: self.attack.autofire and place == 0,
            AttackEffectKind.BLAST: weapon.rating(QualityKey.BLAST)
            and not kinds[AttackEffectKind.BLAST]
            and not self.attack.zone,
        }
        keys = dict.fromkeys(each.key for each in weapon.qualities if _is_activated(each))
        qualities = (AttackEffect(AttackEffectKind.QUALITY, place, key) for key in keys)
        opened = (AttackEffect(kind, place) for kind, is_open in open_to.items() if is_open)
        return [*opened, *(each for each in qualities if each not in dealt)]
