"""A campaign's own lists and house rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rimward.errors import Refusal
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.games import GAMES, Game, GameKey
from rimward.rules.text import clean_name, folded, within

MAX_LEVEL = 20
MAX_CHARACTERISTICS = 10
MAX_SKILLS = 200


@dataclass(frozen=True)
class Characteristic:
    key: str
    name: str


@dataclass(frozen=True)
class Skill:
    """One of the campaign's skills. Rules find it by its `key`, so that a campaign can rename it."""

    key: str
    name: str
    characteristic: str
    group: str = "General"


@dataclass(frozen=True)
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
    return book


def _distinct(entries: Sequence[Characteristic | Skill], word: str) -> None:
    names = Counter(folded(entry.name) for entry in entries)
    keys = Counter(entry.key for entry in entries)
    for entry in entries:
        if names[folded(entry.name)] > 1 or keys[entry.key] > 1:
            raise Refusal(f"The {word} {entry.name} is already in the list.")
