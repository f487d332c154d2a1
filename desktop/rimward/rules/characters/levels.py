"""Levels: the XP that gives them in the d20 game, and what each one opens."""

from bisect import bisect_right
from dataclasses import replace

from rimward.rules.characters import gate
from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import available
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted, listed

# The total XP for each level, from level 1.
LEVEL_XP = (
    *(0, 500, 1250, 2500, 4500, 7000, 10_000, 13_500, 17_500, 22_000),
    *(27_000, 32_750, 38_750, 45_500, 52_500, 60_000, 68_250, 77_000, 87_000, 100_000),
)


def level_for(xp: int) -> int:
    return max(bisect_right(LEVEL_XP, xp), 1)


def picks_used(character: Character) -> int:
    return sum(character.ranks.values())


def picks_allowed(character: Character) -> int:
    """How many expertise picks the character may make: those of the level, and any that the GM added."""
    return gate.expertise_picks(character.level) + character.extra_picks


def picks_left(character: Character) -> int:
    return picks_allowed(character) - picks_used(character)


def following_xp(character: Character, book: Rulebook, xp_before: int) -> Character:
    """Moves the level to follow a change in XP, in the d20 game.

    Less XP takes back only a level that XP gave, and never empties a bubble.
    """
    before, now = level_for(xp_before), level_for(available(character.ledger))
    if not book.game.has_expertise_picks or now == before:
        return character
    if now > before:
        return replace(character, level=max(character.level, now))
    if character.level == before:
        return replace(character, level=max(now, gate.level_needed(book, character.ranks)))
    return character


def gains(book: Rulebook, old: int, new: int) -> str:
    """What rising from level `old` to `new` opens, in words, or nothing.

    For example, `the bubble numbered 2 in every skill and 2 expertise picks`.
    """
    numbers = [str(number) for number in book.bubbles if book.gated and old < number <= new]
    bubbles = f"the bubble{'s' if len(numbers) > 1 else ''} numbered {listed(numbers)} in every skill"
    picks = gate.expertise_picks(new) - gate.expertise_picks(old) if book.game.has_expertise_picks else 0
    return listed([*([bubbles] if numbers else []), *([counted(picks, "expertise pick")] if picks else [])])


def level_up_words(book: Rulebook, character: Character, old: int) -> str:
    opened = gains(book, old, character.level)
    return f"{character.name} is now level {character.level}{f', which opens {opened}' if opened else ''}."
