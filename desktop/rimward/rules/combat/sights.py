"""The sizes and the defence in an attack, and the dice for a talent that changes them."""

from collections.abc import Sequence

from rimward.frozen import frozen
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.modifier import Change, Modifier, Source, modifier_of
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.occasion import Occasion
from rimward.rules.mechanisms.offers import Measures, Result, gather
from rimward.rules.mechanisms.rule import Whom
from rimward.rules.mechanisms.when import Fact, Moment
from rimward.rules.vehicles.crew import GUNNERY
from rimward.rules.vehicles.critical_hits import raised_defence
from rimward.rules.vehicles.piloting import gunnery_difficulty
from rimward.rules.vehicles.vehicle import Vehicle

# The ids of the sources that make up a target's defence.
DEFENCE_SOURCES = ("defence", "cover")


def silhouette(one: Character | Vehicle | None) -> int:
    if isinstance(one, Vehicle):
        return one.silhouette
    return totals.stat(one, Stat.SILHOUETTE).value if one else 1


def protection(pilot: Character) -> Sequence[Result]:
    """What a pilot's talents always do to a shot at their vehicle."""
    shot = Occasion(GUNNERY, facts=(Fact.ATTACK, Fact.RANGED, Fact.MOUNTED, Fact.AT_VEHICLE))
    return gather(Measures(pilot), Moment.AGAINST, shot).counted


@frozen
class Sights:
    """The two silhouettes, and the target's defence."""

    attacker: int = 1
    target: int = 1
    is_mounted: bool = False
    defence: int = 0

    def size_dice(self, larger: int = 0) -> int:
        """The Difficulty dice that come of the silhouettes, if the target's were so much `larger`.

        For a vehicle's weapon they are the whole difficulty.
        """
        target = max(self.target + larger, 0)
        if self.is_mounted:
            return gunnery_difficulty(self.attacker, target)
        return (self.attacker - target >= 2) - (target - self.attacker >= 2)

    def modifier(self, result: Result) -> Modifier | None:
        """What a rule does to the pool, if anything."""
        is_ours = result.rule.whom is Whom.OWNER
        return self.changed(result.does, result.amount, result.source) if is_ours else None

    def changed(self, does: Change | Does, amount: int, source: Source) -> Modifier | None:
        if does is Does.TARGET_SILHOUETTE:
            does, amount = Change.DIFFICULTY, self.size_dice(amount) - self.size_dice()
        elif does is Does.TARGET_DEFENCE:
            amount = raised_defence(self.defence, amount) - self.defence
            does, amount = (Change.SETBACK, amount) if amount > 0 else (Change.REMOVE_SETBACK, -amount)
        return modifier_of(does, amount, source) if isinstance(does, Change) and amount else None
