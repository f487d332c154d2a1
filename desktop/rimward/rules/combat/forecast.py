"""What an attack's first hit would do, before anything is rolled or dealt."""

from bisect import bisect_left
from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.stats import Stat
from rimward.rules.checks import recording
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.combat import harm
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.combat.hit import Hit
from rimward.rules.combat.rolled_attack import RolledAttack
from rimward.rules.rolling.arrays import np
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.distribution import by_triumphs
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.roll import Roll
from rimward.rules.vehicles.vehicle import Vehicle

_HIT, _CRITICAL = AttackEffect(AttackEffectKind.HIT), AttackEffect(AttackEffectKind.CRITICAL)


@frozen
class AttackOdds:
    """The chances of a hit and of a critical to buy, and the mean damage past soak, with misses as 0.

    `fell` is the chance that the hit alone takes the target out of the fight, or one of a group.
    """

    hit: float
    mean_damage: float
    critical: float
    fell: float


class Forecast:
    def __init__(self, check: ReadyCheck, target: Character | Vehicle) -> None:
        self._pool, self._attempt, self._target = check.pools[0].pool, recording.attempts(check)[0], target

    def _rolled(self, roll: Roll) -> RolledAttack:
        assert self._attempt.attack
        return RolledAttack("", replace(self._attempt, roll=roll), self._attempt.attack)

    def _hit(self, rolled: RolledAttack) -> Hit:
        return harm.defended(self._target, rolled.hit(_HIT), rolled.occasion)

    def _through(self, roll: Roll) -> int:
        hit = self._hit(self._rolled(roll))
        return harm.through(self._target, hit) if harm.hurts(self._target, hit) else 0

    def struck(self, roll: Roll) -> Character | Vehicle | None:
        """The target after the first hit of this roll, or None for a miss."""
        rolled = self._rolled(roll)
        return harm.struck(self._target, self._hit(rolled)) if rolled.has_hit else None

    def critical(self, roll: Roll) -> int | None:
        """What would be added to the d100, or None if this roll can buy no critical."""
        rolled = self._rolled(roll)
        if not (rolled.has_hit and self._through(roll)) or rolled.cost(_CRITICAL) is None:
            return None
        return sum(rolled.critical_additions(_CRITICAL, self._target).values())

    def _outcomes(self, most: int) -> tuple[list[int], int]:
        """The damage past soak with 1 to the `most` successes, and the fewest that fell the target."""
        rolled = self._rolled(Roll(Pool(fixed="s"), ()))
        first, base = self._hit(rolled), rolled.base_damage(_HIT) + sum(rolled.added_damage(_HIT).values())
        hits = [replace(first, damage=max(base + n, 0) * rolled.scale) for n in range(1, most + 1)]
        if not hits or not harm.hurts(self._target, hits[-1]):
            return [0] * most, most + 1
        if isinstance(self._target, Vehicle):
            through = [harm.through(self._target, each) for each in hits]
        else:
            soak = totals.stat(self._target, Stat.SOAK).value
            through = [each.past_soak(soak) for each in hits]
        return through, bisect_left(through, harm.enough_to_fell(self._target, first)) + 1

    def odds(self) -> AttackOdds:
        # Every face of a Force die has a pip.
        if self._rolled(Roll(Pool(), ())).owes_a_pip and Die.FORCE not in self._pool.dice:
            return AttackOdds(0, 0, 0, 0)
        joint = by_triumphs(self._pool)
        triumphs, successes, advantage = np.ix_(*map(joint.values, range(3)))
        through, felling = self._outcomes(max(int(successes.max()), 0))
        damage = np.array([0, *through])[np.maximum(successes, 0)]
        rating = self._rolled(Roll(Pool(), ())).weapon(_HIT).critical
        can_pay = (triumphs > 0) | ((advantage >= rating) & (rating > 0))
        counted = (successes > 0, damage, (damage > 0) & can_pay, successes >= felling)
        return AttackOdds(*(float((joint.chances * each).sum()) for each in counted))
