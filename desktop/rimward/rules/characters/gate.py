"""The level gate: a bubble can be filled only if its number is at most the character's level."""

from collections.abc import Mapping

from rimward.rules.checks.check import MAX_RATING
from rimward.rules.rulebook import Rulebook


def opens_at(book: Rulebook, rank: int) -> int:
    """The level that a rank needs. Bubbles past the last number share it."""
    if not book.gated or rank < 1:
        return 1
    return book.bubbles[min(rank, len(book.bubbles)) - 1]


def highest_rank(book: Rulebook, level: int) -> int:
    return sum(opens_at(book, rank) <= level for rank in range(1, MAX_RATING + 1))


def level_needed(book: Rulebook, ranks: Mapping[str, int]) -> int:
    return opens_at(book, max(ranks.values(), default=0))


def emptied_at(book: Rulebook, ranks: Mapping[str, int], level: int) -> dict[str, tuple[int, ...]]:
    """The numbers of the bubbles that would be emptied at this level, for each skill that loses any."""
    kept = highest_rank(book, level)
    return {
        skill: tuple(opens_at(book, lost) for lost in range(kept + 1, rank + 1))
        for skill, rank in ranks.items()
        if rank > kept
    }


def expertise_picks(book: Rulebook, level: int) -> int:
    """How many expertise picks a character has in all at a level."""
    return sum(book.level_picks[:level])
