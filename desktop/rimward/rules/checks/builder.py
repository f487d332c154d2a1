"""The one builder of narrative pools."""

from collections import defaultdict

from rimward.rules.checks.check import BuiltPool, Check, Ratings
from rimward.rules.checks.modifier import ADDED_DIE, FIXED_SYMBOL, Change, Modifier
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import Pool

DIFFICULTIES = {"Simple": 0, "Easy": 1, "Average": 2, "Hard": 3, "Daunting": 4, "Formidable": 5}
# In a plan, in place of a number of dice: the vehicle's speed and silhouette set the difficulty.
TERRAIN = -100
_DIFFICULTY_NAMES = {dice: name for name, dice in DIFFICULTIES.items()} | {TERRAIN: "Terrain"}
_ORDER = tuple(die for die in Die if die.is_narrative)

# For each kind of die, where each one of that kind came from.
Hand = defaultdict[Die, list[str]]


def difficulty_name(dice: int) -> str:
    return _DIFFICULTY_NAMES.get(dice, f"Difficulty {dice}")


def build_pool(check: Check) -> BuiltPool:
    """Turns a check into its dice: Brawn 3, Resilience 1 on a Hard check is `yggppp`."""
    hand: Hand = defaultdict(list)
    _add_ratings(hand, check.ratings, Die.ABILITY, Die.PROFICIENCY)
    if check.opponent:
        _add_ratings(hand, check.opponent, Die.DIFFICULTY, Die.CHALLENGE)
    else:
        hand[Die.DIFFICULTY] += [f"{difficulty_name(check.difficulty)} check"] * check.difficulty

    fixed, notes = "", []
    for modifier in sorted(check.modifiers, key=_precedence):
        if modifier.change in ADDED_DIE and modifier.amount > 0:
            hand[ADDED_DIE[modifier.change]] += [modifier.source.label] * modifier.amount
        elif modifier.amount and modifier.change is not Change.BONUS:
            fixed += FIXED_SYMBOL.get(modifier.change, "") * modifier.amount
            _alter(hand, modifier)
            notes.append(f"{modifier.source.label}: {modifier}")

    dice = tuple(die for die in _ORDER for _ in hand[die])
    return BuiltPool(Pool(dice, fixed), tuple(why for die in _ORDER for why in hand[die]), tuple(notes))


def _add_ratings(hand: Hand, ratings: Ratings, plain: Die, upgraded: Die) -> None:
    low, high = sorted((ratings.characteristic, ratings.rank))
    higher = ratings.rank_words if ratings.rank > ratings.characteristic else ratings.characteristic_words
    whose = f"{ratings.name}: " if ratings.name else ""
    hand[upgraded] += [whose + ratings.words] * low
    hand[plain] += [whose + higher] * (high - low)


_UPGRADES = {
    Change.UPGRADE: (Die.ABILITY, Die.PROFICIENCY),
    Change.UPGRADE_DIFFICULTY: (Die.DIFFICULTY, Die.CHALLENGE),
}
_DOWNGRADES = {
    Change.DOWNGRADE: (Die.ABILITY, Die.PROFICIENCY),
    Change.DOWNGRADE_DIFFICULTY: (Die.DIFFICULTY, Die.CHALLENGE),
}
_REMOVALS = {Change.REMOVE_BOOST: Die.BOOST, Change.REMOVE_SETBACK: Die.SETBACK}
_PRECEDENCE = dict.fromkeys(_UPGRADES, 2) | dict.fromkeys(_DOWNGRADES, 3) | dict.fromkeys(_REMOVALS, 4)


def _precedence(modifier: Modifier) -> int:
    """When a modifier applies, as a sort key, whatever order they were named in.

    Add dice, lower the difficulty, upgrade, downgrade, remove.
    """
    return 1 if modifier.amount < 0 else _PRECEDENCE.get(modifier.change, 0)


def _alter(hand: Hand, modifier: Modifier) -> None:
    change, source = modifier.change, modifier.source.label
    if change in _UPGRADES:
        plain, upgraded = (hand[die] for die in _UPGRADES[change])
        for _ in range(modifier.amount):
            if plain:
                upgraded.append(f"{plain.pop()}, upgraded ({source})")
            else:
                plain.append(f"An upgrade with no die to turn ({source})")
    elif change in _DOWNGRADES:
        plain, upgraded = (hand[die] for die in _DOWNGRADES[change])
        for _ in range(min(modifier.amount, len(upgraded))):
            plain.append(f"{upgraded.pop()}, downgraded ({source})")
    elif change in _REMOVALS or change is Change.DIFFICULTY:
        del hand[_REMOVALS.get(change, Die.DIFFICULTY)][-abs(modifier.amount) :]
