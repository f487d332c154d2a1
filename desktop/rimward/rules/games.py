"""The seam between the two games: each one's dice, reading, ranking and odds."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Protocol

from rimward.rules.checks import builder
from rimward.rules.checks.check import MAX_RATING, BuiltPool, Check, Ratings
from rimward.rules.checks.modifier import Change, Modifier
from rimward.rules.rolling import odds
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.odds import Odds, Prospects
from rimward.rules.rolling.pool import MAX_DICE, Pool
from rimward.rules.rolling.tally import Tally
from rimward.rules.text import signed


class GameKey(StrEnum):
    NARRATIVE = "narrative"
    D20 = "d20"


class Game(Protocol):
    """A game's dice and words, and what it has. Ask for one of these, not for the `key`."""

    key: GameKey
    name: str
    characteristic_word: str
    rank_word: str
    lowest_characteristic: int
    usual_characteristic: int
    difficulties: Mapping[str, int]
    usual_difficulty: int
    hardest_difficulty: int
    # The die that stands for the game on a button.
    die: Die
    # Its dice show symbols and its difficulties are dice. Otherwise they show numbers, to meet a target.
    has_symbols: bool
    has_assistance: bool
    has_destiny: bool
    # Attacks, soak, defence, critical injuries, conditions and recovery. Without them there is only health.
    has_combat_rules: bool
    has_strain: bool
    has_encumbrance: bool
    has_talents: bool
    has_force: bool
    has_vehicles: bool
    has_chases: bool
    # Obligation and Duty.
    has_obligation: bool
    # Minions, rivals and nemeses.
    has_tiers: bool
    # XP gives levels and levels give picks, so the gate is always on. Otherwise XP is spent.
    has_expertise_picks: bool
    # The rules are written around them, so a campaign can only rename them.
    has_fixed_characteristics: bool
    # Anybody on its side may take an initiative slot.
    has_shared_slots: bool
    # What a contest is decided by, in order; `standing` gives a number for each.
    steps: tuple[str, ...]

    def pools(self, check: Check) -> tuple[BuiltPool, ...]:
        """The actor's pool, and the opponent's if the opponent rolls too."""

    def odds(self, *pools: Pool) -> Odds:
        """The odds of the check that has these pools."""

    def prospects(self, pool: Pool) -> Prospects: ...

    def succeeds(self, pool: Pool, tally: Tally) -> bool: ...

    def standing(self, tally: Tally) -> tuple[int, ...]: ...

    def difficulty_name(self, difficulty: int) -> str: ...

    def written(self, characteristic: int) -> str:
        """A characteristic as the game's sheets show it."""


class Narrative:
    key = GameKey.NARRATIVE
    name = "Narrative dice"
    characteristic_word = "characteristic"
    rank_word = "rank"
    lowest_characteristic = 0
    usual_characteristic = 2
    difficulties: Mapping[str, int] = builder.DIFFICULTIES
    usual_difficulty = 2
    hardest_difficulty = MAX_DICE
    die = Die.PROFICIENCY
    has_symbols = True
    has_assistance = True
    has_destiny = True
    has_combat_rules = True
    has_strain = True
    has_encumbrance = True
    has_talents = True
    has_force = True
    has_vehicles = True
    has_chases = True
    has_obligation = True
    has_tiers = True
    has_expertise_picks = False
    has_fixed_characteristics = True
    has_shared_slots = True
    steps: tuple[str, ...] = ("success", "triumph", "advantage")

    def pools(self, check: Check) -> tuple[BuiltPool, ...]:
        return (builder.build_pool(check),)

    def odds(self, *pools: Pool) -> Odds:
        return odds.symbol_odds(*pools)

    def prospects(self, pool: Pool) -> Prospects:
        return odds.symbol_prospects(pool)

    def succeeds(self, pool: Pool, tally: Tally) -> bool:
        return tally.success > 0

    def standing(self, tally: Tally) -> tuple[int, ...]:
        return tally.success, tally.triumph, max(tally.advantage, 0)

    def difficulty_name(self, difficulty: int) -> str:
        return builder.difficulty_name(difficulty)

    def written(self, characteristic: int) -> str:
        return str(characteristic)


_TARGETS = {
    "Trivial": 6,
    "Easy": 10,
    "Moderate": 14,
    "Difficult": 18,
    "Very Difficult": 22,
    "Extremely Difficult": 26,
}


class GalacticAdventures:
    key = GameKey.D20
    name = "Galactic Adventures"
    characteristic_word = "attribute"
    rank_word = "expertise"
    lowest_characteristic = -MAX_RATING
    usual_characteristic = 0
    difficulties: Mapping[str, int] = _TARGETS
    usual_difficulty = 14
    hardest_difficulty = 999
    die = Die.D20
    has_symbols = False
    has_assistance = False
    has_destiny = False
    has_combat_rules = False
    has_strain = False
    has_encumbrance = False
    has_talents = False
    has_force = False
    has_vehicles = False
    has_chases = False
    has_obligation = False
    has_tiers = False
    has_expertise_picks = True
    has_fixed_characteristics = False
    has_shared_slots = False
    steps: tuple[str, ...] = ("total",)

    def pools(self, check: Check) -> tuple[BuiltPool, ...]:
        if check.opponent:
            return _d20(check.ratings, check.modifiers), _d20(check.opponent, check.opposing)
        return (_d20(check.ratings, check.modifiers, check.difficulty),)

    def odds(self, *pools: Pool) -> Odds:
        return odds.opposed_odds(*pools) if len(pools) == 2 else odds.total_odds(*pools)

    def prospects(self, pool: Pool) -> Prospects:
        return odds.total_prospects(pool)

    def succeeds(self, pool: Pool, tally: Tally) -> bool:
        return pool.target is None or tally.total >= pool.target

    def standing(self, tally: Tally) -> tuple[int, ...]:
        return (tally.total,)

    def difficulty_name(self, difficulty: int) -> str:
        names = [name for name, target in _TARGETS.items() if target == difficulty]
        return f"{names[0]} ({difficulty})" if names else f"Difficulty {difficulty}"

    def written(self, characteristic: int) -> str:
        return signed(characteristic)


def _d20(ratings: Ratings, modifiers: tuple[Modifier, ...], target: int | None = None) -> BuiltPool:
    parts = [(ratings.characteristic_name, ratings.characteristic)]
    parts += [(ratings.skill_name, ratings.rank)] if ratings.skill_name else []
    parts += [(each.source.label, each.amount) for each in modifiers if each.change is Change.BONUS]
    pool = Pool((Die.D20,), bonus=sum(amount for _, amount in parts), target=target)
    return BuiltPool(pool, (ratings.name,), tuple(f"{name} {signed(amount)}" for name, amount in parts))


NARRATIVE: Game = Narrative()
D20: Game = GalacticAdventures()
GAMES = {game.key: game for game in (NARRATIVE, D20)}
