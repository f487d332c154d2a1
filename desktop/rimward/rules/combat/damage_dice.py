"""The damage dice of a weapon in the d20 game."""

from rimward.errors import Refusal
from rimward.rules.rolling.pool import Pool, parse_pool


def damage_pool(text: str) -> Pool:
    pool = parse_pool(text) if text.strip() else Pool()
    if not pool.dice or any(each.is_narrative for each in pool.dice):
        raise Refusal("Write the damage as numbered dice, such as 2d6+1.")
    return pool
