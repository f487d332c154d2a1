"""What a rolled attack still offers: its hit, and whatever its symbols can pay for."""

from collections import Counter
from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.characters.character import Character
from rimward.rules.characters.weapon import Quality, QualityKey
from rimward.rules.checks.record import Attempt
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind, AttackRecord, WeaponRecord
from rimward.rules.combat.health import when_hit
from rimward.rules.combat.hit import SOAK_PER_ARMOUR, Hit, critical_additions, weapon_hit
from rimward.rules.combat.injuries import injury_additions
from rimward.rules.definitions.stock import stock_qualities
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.holdings import of_qualities
from rimward.rules.mechanisms.occasion import Occasion
from rimward.rules.mechanisms.offers import Measures, Offer, Result
from rimward.rules.mechanisms.when import Fact, Moment
from rimward.rules.vehicles.critical_hits import critical_bonus
from rimward.rules.vehicles.vehicle import Vehicle

_USUAL_COST = 2
# The qualities that are effects of their own kind.
_KINDS = {
    QualityKey.LINKED: AttackEffectKind.LINKED,
    QualityKey.AUTOFIRE: AttackEffectKind.AUTOFIRE,
    QualityKey.BLAST: AttackEffectKind.BLAST,
    QualityKey.GUIDED: AttackEffectKind.GUIDED,
    QualityKey.SUNDER: AttackEffectKind.SUNDER,
}
_QUALITY_OF: dict[AttackEffectKind, str] = {kind: key for key, kind in _KINDS.items()}
_LABELS = {
    AttackEffectKind.HIT: "Hit",
    AttackEffectKind.LINKED: "Linked hit",
    AttackEffectKind.AUTOFIRE: "Auto-fire hit",
    AttackEffectKind.SECOND: "Second weapon",
    AttackEffectKind.BLAST: "Blast",
    AttackEffectKind.CRITICAL: "Critical injury",
    AttackEffectKind.GUIDED: "Guided",
    AttackEffectKind.SUNDER: "Sunder",
}


def price(unspent: str, advantage: int, times: int = 1) -> str | None:
    """The symbols that pay for something, each time with Advantage or else a Triumph. None if they lack."""
    by_advantage = min(unspent.count("a") // advantage, times) if advantage else 0
    triumphs = times - by_advantage
    return "a" * advantage * by_advantage + "x" * triumphs if triumphs <= unspent.count("x") else None


@frozen
class RolledAttack:
    """An attack's roll as it now stands, so that what it offers follows a changed die."""

    entry_id: str
    attempt: Attempt
    attack: AttackRecord

    @property
    def has_hit(self) -> bool:
        return self.attempt.roll.tally.success > 0 and not self.falls_short

    @property
    def owes_a_pip(self) -> bool:
        """Whether it is a throw for which the pip that it needs has not been spent."""
        return self.attack.weapons[0].needs_a_pip and not self.attempt.bonuses_to(Does.REACHES)

    @property
    def falls_short(self) -> bool:
        return self.owes_a_pip and set("ln").isdisjoint(self.attempt.unspent)

    @property
    def occasion(self) -> Occasion:
        """That of the roll. One from before rules were data knows only what its weapon says."""
        kind = Fact.MELEE if self.attack.weapons[0].is_melee else Fact.RANGED
        return self.attempt.occasion or Occasion(facts=(Fact.ATTACK, kind))

    @property
    def strays(self) -> bool:
        """Whether a Despair turns a shot into a melee on the ally."""
        return self.has_hit and self.attack.ally is not None and self.attempt.roll.tally.despair > 0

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

    def added_damage(self, effect: AttackEffect) -> dict[str, int]:
        """What talents add, by name. That goes to the first hit alone."""
        return self.attempt.bonuses_to(Does.DAMAGE) if effect.kind is AttackEffectKind.HIT else {}

    def hit(self, effect: AttackEffect) -> Hit:
        added = self.attempt.roll.tally.success * self.has_hit + sum(self.added_damage(effect).values())
        damage = max(self.base_damage(effect) + added, 0) * self.scale
        return weapon_hit(self.weapon(effect), damage, set_to_stun=self.attack.stun)

    def cost(self, effect: AttackEffect, times: int = 1) -> str | None:
        """The symbols that would pay for it, or None if too few are left."""
        unspent = self.attempt.unspent
        if effect.kind is AttackEffectKind.HIT:
            return "d" if self.strays and "d" in unspent else ""
        if (each := self._advantage(effect)) is None:
            return None
        return price(unspent, each, times) if each or effect.kind is AttackEffectKind.CRITICAL else ""

    def _advantage(self, effect: AttackEffect) -> int | None:
        """The Advantage that an effect costs now, or None if it cannot be bought."""
        if effect.kind is AttackEffectKind.CRITICAL:
            return self.weapon(effect).critical
        # One that Rimward does not know is offered too, for the GM to tell.
        key = _QUALITY_OF.get(effect.kind, effect.quality)
        if not (known := stock_qualities().get(key)):
            return _USUAL_COST if self.has_hit else None
        cost = known.cost if self.has_hit else known.miss_cost
        cheaper = sum(each.cheaper for each in self.weapon(effect).qualities if each.key == key)
        return cost and max(cost + known.by_silhouette * max(self.attack.silhouette - 1, 0) - cheaper, 1)

    def critical_additions(
        self, effect: AttackEffect, victim: Character | Vehicle, triggers: int = 1
    ) -> dict[str, int]:
        """All that is added to the d100 of a critical, by source."""
        if isinstance(victim, Vehicle):
            own = {"earlier hits": critical_bonus(victim)}
        else:
            own = injury_additions(victim, self.occasion)
        weapon = critical_additions(self.weapon(effect), triggers, at_vehicle=isinstance(victim, Vehicle))
        found = own | weapon | self.attempt.bonuses_to(Does.CRITICAL_ROLL)
        return {source: amount for source, amount in found.items() if amount}

    def results(self, effect: AttackEffect) -> tuple[Result, ...]:
        """What an activated quality does to its victim, by its rules."""
        weapon = self.weapon(effect)
        measures = Measures(None, weapon_damage=weapon.damage * self.scale)
        target = Fact.AT_VEHICLE if self.attack.zone else Fact.AT_PERSON
        held = (
            each
            for each in of_qualities([self.quality(effect)], weapon.name)
            if each.rule.when.moment is Moment.AFTER
        )
        return tuple(measures.result(each) for each in held if target in each.rule.when.needs)

    def reactions(self, victim: Character | Vehicle) -> tuple[Offer, ...]:
        """What the victim can pay for as a hit lands, such as Parry."""
        if isinstance(victim, Vehicle):
            return ()
        return when_hit(victim, replace(self.occasion, joined=())).offers

    def blast_on(self, victim: Character | Vehicle, hit: Hit) -> Hit:
        """A Blast's hit for one who is caught. Aimed at a vehicle, a vehicle's weapon has that scale."""
        is_scaled = isinstance(victim, Character) and self.attack.zone and not hit.is_personal
        return replace(hit, damage=hit.damage * SOAK_PER_ARMOUR) if is_scaled else hit

    @property
    def effects(self) -> tuple[AttackEffect, ...]:
        """What can be dealt now. The hit comes first, and the rest only once it has been dealt."""
        dealt = self.attack.dealt
        if self.has_hit and not dealt:
            return (AttackEffect(AttackEffectKind.HIT),)
        landed = sorted({0, *(each.weapon for each in dealt)})
        effects = [effect for place in landed for effect in self._follow_ups(place)]
        is_carried = not self.attack.weapons[-1].needs_a_pip or self.attempt.bonuses_to(Does.REACHES)
        if len(landed) < len(self.attack.weapons) and is_carried:
            effects.append(AttackEffect(AttackEffectKind.SECOND, 1))
        return tuple(each for each in effects if self.cost(each) is not None)

    @property
    def within_reach(self) -> tuple[AttackEffect, ...]:
        """What the symbols could buy, supposing that the hit gets past soak."""
        hit = (AttackEffect(AttackEffectKind.HIT, hurt=True),) * self.has_hit
        return replace(self, attack=replace(self.attack, dealt=hit)).effects

    def _follow_ups(self, place: int) -> list[AttackEffect]:
        weapon = self.attack.weapons[place]
        dealt = [each for each in self.attack.dealt if each.weapon == place]
        kinds = Counter(each.kind for each in dealt)
        open_to = {
            # One for each hit that got past soak.
            AttackEffectKind.CRITICAL: self.has_hit
            and kinds[AttackEffectKind.CRITICAL] < sum(each.hurt for each in dealt),
            AttackEffectKind.LINKED: kinds[AttackEffectKind.LINKED] < weapon.rating(QualityKey.LINKED),
            AttackEffectKind.AUTOFIRE: self.attack.autofire and place == 0,
            AttackEffectKind.BLAST: weapon.rating(QualityKey.BLAST) and not kinds[AttackEffectKind.BLAST],
            AttackEffectKind.GUIDED: weapon.rating(QualityKey.GUIDED) and not kinds[AttackEffectKind.GUIDED],
            AttackEffectKind.SUNDER: weapon.rating(QualityKey.SUNDER) and not self.attack.zone,
        }
        keys = dict.fromkeys(each.key for each in weapon.qualities if each.key not in _KINDS)
        qualities = (AttackEffect(AttackEffectKind.QUALITY, place, key) for key in keys)
        opened = (AttackEffect(kind, place) for kind, is_open in open_to.items() if is_open)
        return [*opened, *(each for each in qualities if each not in dealt)]
