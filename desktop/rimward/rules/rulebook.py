"""A campaign's own lists and house rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.checks.spends import STOCK_SPENDS, Setting, Spend, SpendList, valid_lists
from rimward.rules.games import GAMES, Game, GameKey
from rimward.rules.text import clean_name, folded, within

MAX_LEVEL = 20
MAX_CHARACTERISTICS = 10
MAX_SKILLS = 200
MAX_LEVEL_XP = 9_999_999
USUAL_LEVEL_XP = (
    *(0, 500, 1250, 2500, 4500, 7000, 10_000, 13_500, 17_500, 22_000),
    *(27_000, 32_750, 38_750, 45_500, 52_500, 60_000, 68_250, 77_000, 87_000, 100_000),
)
# Two at level 1, and two more at each even level.
USUAL_LEVEL_PICKS = (2, *(0 if level % 2 else 2 for level in range(2, MAX_LEVEL + 1)))


@frozen
class Characteristic:
    key: str
    name: str


@frozen
class Skill:
    """One of the campaign's skills. Rules find it by its `key`, so that a campaign can rename it."""

    key: str
    name: str
    characteristic: str
    group: str = "General"


@frozen
class Rulebook:
    """A campaign's game, characteristics, skills and house rules.

    `bubbles` has the level at which each of a skill's bubbles opens, if the campaign is `gated`.
    """

    game_key: GameKey
    characteristics: tuple[Characteristic, ...]
    skills: tuple[Skill, ...]
    bubbles: tuple[int, ...]
    gated: bool
    lend_both: bool = False
    # In a game with expertise picks, from level 1: the total XP for each level, and the picks that it adds.
    level_xp: tuple[int, ...] = USUAL_LEVEL_XP
    level_picks: tuple[int, ...] = USUAL_LEVEL_PICKS
    # Only the lists that the GM has changed, so that the others follow those that ship.
    own_spends: tuple[SpendList, ...] = ()

    def __hash__(self) -> int:
        # Caches are asked by the book for each word of an import, and hashing every skill is slow.
        return hash((self.game_key, len(self.skills)))

    def spends(self, setting: Setting) -> tuple[Spend, ...]:
        own = (each.spends for each in self.own_spends if each.setting is setting)
        return next(own, STOCK_SPENDS[setting])

    @property
    def game(self) -> Game:
        return GAMES[self.game_key]

    @cached_property
    def skill(self) -> dict[str, Skill]:
        return {skill.key: skill for skill in self.skills}

    @cached_property
    def characteristic(self) -> dict[str, Characteristic]:
        return {characteristic.key: characteristic for characteristic in self.characteristics}


def valid_rulebook(book: Rulebook) -> Rulebook:
    """The rulebook with its names tidied, or a refusal."""
    word = book.game.characteristic_word
    within(len(book.characteristics), 1, MAX_CHARACTERISTICS, f"The number of {word}s")
    within(len(book.skills), 1, MAX_SKILLS, "The number of skills")
    book = replace(
        book,
        characteristics=tuple(replace(each, name=clean_name(each.name)) for each in book.characteristics),
        skills=tuple(replace(each, name=clean_name(each.name, "A skill's name")) for each in book.skills),
        own_spends=valid_lists(book.own_spends),
    )
    _distinct(book.characteristics, word)
    _distinct(book.skills, "skill")
    for skill in book.skills:
        if skill.characteristic not in book.characteristic:
            raise Refusal(f"{skill.name} needs another {word} first.")
    within(len(book.bubbles), 1, MAX_RATING, "The number of bubbles")
    for number in book.bubbles:
        within(number, 1, MAX_LEVEL, "A bubble's number")
    if list(book.bubbles) != sorted(book.bubbles):
        raise Refusal("Bubbles fill from the left, so their numbers cannot go down.")
    if book.game.has_expertise_picks and not book.gated:
        raise Refusal(f"{book.game.name} always gates expertise by level.")
    _check_levels(book)
    return book


def _check_levels(book: Rulebook) -> None:
    if {len(book.level_xp), len(book.level_picks)} != {MAX_LEVEL} or book.level_xp[0]:
        raise Refusal(f"The table of levels must have {MAX_LEVEL} levels, and start at 0 XP.")
    for level, (lower, xp) in enumerate(pairwise(book.level_xp), 2):
        if within(xp, 0, MAX_LEVEL_XP, f"The XP for level {level}") <= lower:
            raise Refusal(f"Level {level} must take more XP than level {level - 1}, which takes {lower:,}.")
    for picks in book.level_picks:
        within(picks, 0, 99, "The picks of a level")


def _distinct(entries: Sequence[Characteristic | Skill], word: str) -> None:
    names = Counter(folded(entry.name) for entry in entries)
    keys = Counter(entry.key for entry in entries)
    for entry in entries:
        if names[folded(entry.name)] > 1 or keys[entry.key] > 1:
            raise Refusal(f"The {word} {entry.name} is already in the list.")
