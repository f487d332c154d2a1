"""A check's chances, as `odds` and `check` give them."""

from collections.abc import Mapping, Sequence

from rimward.commands.output import columns
from rimward.rules.games import Game
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.distribution import distribution
from rimward.rules.rolling.pool import Pool


def chances_of(game: Game, pools: Sequence[Pool]) -> dict[str, float]:
    odds = game.odds(*pools)
    chances = {"success": odds.success} | {each.name.lower(): chance for each, chance in odds.symbols.items()}
    if Die.FORCE in pools[0].dice:
        chances["light"] = distribution(pools[0], "light").at_least(1)
        chances["dark"] = distribution(pools[0], "dark").at_least(1)
    return chances


def chance_lines(chances: Mapping[str, float]) -> list[str]:
    return columns([(f"  {name.capitalize()}", exact_percent(chance)) for name, chance in chances.items()])


def exact_percent(chance: float) -> str:
    """A chance as a percentage with two decimals.

    The unlikely is never shown as impossible, nor the likely as sure.
    """
    if 0 < chance < 0.0001:
        return " <0.01%"
    return ">99.99%" if 0.9999 < chance < 1 else f"{chance:7.2%}"
