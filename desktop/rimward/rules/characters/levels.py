"""Levels: the XP that gives them in the d20 game, and what each one opens."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace

from rimward.rules.characters import gate
from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import available
from rimward.rules.rulebook import USUAL_LEVEL_XP, Rulebook
from rimward.rules.text import counted, listed


def level_for(book: Rulebook, xp: int) -> int:
    return max(bisect_right(book.level_xp, xp), 1)


def picks_used(character: Character) -> int:
    return sum(character.ranks.values())


def picks_allowed(character: Character, book: Rulebook) -> int:
    """How many expertise picks the character may make: those of the level, and any that the GM added."""
    return gate.expertise_picks(book, character.level) + character.extra_picks


def picks_left(character: Character, book: Rulebook) -> int:
    return picks_allowed(character, book) - picks_used(character)


def following_xp(character: Character, book: Rulebook, xp_before: int) -> Character:
    """Moves the level to follow a change in XP, in the d20 game.

    Less XP takes back only a level that XP gave, and never empties a bubble.
    """
    before, now = level_for(book, xp_before), level_for(book, available(character.ledger))
    xp = available(character.ledger)
    if not book.game.has_expertise_picks or xp == xp_before:
        return character
    # After a change to the table, the level may lag behind XP that gives more.
    if now > before or (xp > xp_before and book.level_xp != USUAL_LEVEL_XP):
        return replace(character, level=max(character.level, now))
    if character.level == before > now:
        return replace(character, level=max(now, gate.level_needed(book, character.ranks)))
    return character


def gains(book: Rulebook, old: int, new: int) -> str:
    """What rising from level `old` to `new` opens, in words, or nothing.

    For example, `the bubble numbered 2 in every skill and 2 expertise picks`.
    """
    numbers = [str(number) for number in book.bubbles if book.gated and old < number <= new]
    bubbles = f"the bubble{'s' if len(numbers) > 1 else ''} numbered {listed(numbers)} in every skill"
    picks = (
        gate.expertise_picks(book, new) - gate.expertise_picks(book, old)
        if book.game.has_expertise_picks
        else 0
    )
    return listed([*([bubbles] if numbers else []), *([counted(picks, "expertise pick")] if picks else [])])


def level_up_words(book: Rulebook, character: Character, old: int) -> str:
    return group_level_words(book, [(character, old)])


def group_level_words(book: Rulebook, risen: Iterable[tuple[Character, int]]) -> str:
    """What these have gained since their old levels. Those who gain the same share a sentence."""
    groups: dict[tuple[int, str], list[str]] = {}
    for each, old in risen:
        groups.setdefault((each.level, gains(book, old, each.level)), []).append(each.name)
    return " ".join(
        f"{listed(names)} {'are' if names[1:] else 'is'} now level {level}"
        + (f", which opens {opened}." if opened else ".")
        for (level, opened), names in groups.items()
    )
