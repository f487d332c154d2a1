"""What a talent, an item or an effect does to its owner."""

from dataclasses import dataclass, field
from enum import StrEnum

from rimward.rules.checks.modifier import BY_HAND, MAX_AMOUNT, Change, Modifier, Source
from rimward.rules.rolling.pool import MAX_DICE
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import listed, signed

# As an amount to remove: all that a pool can have.
EVERY_DIE = MAX_DICE


class Stat(StrEnum):
    """A total on the sheet. In the d20 game the wound threshold is a character's health."""

    WOUND_THRESHOLD = "wound_threshold"
    STRAIN_THRESHOLD = "strain_threshold"
    SOAK = "soak"
    MELEE_DEFENCE = "melee_defence"
    RANGED_DEFENCE = "ranged_defence"
    FORCE_RATING = "force_rating"
    ENCUMBRANCE_THRESHOLD = "encumbrance_threshold"
    # Ranks in the talents that combat asks about, so that no rule has to find a talent by its name.
    ADVERSARY = "adversary"
    PARRY = "parry"
    REFLECT = "reflect"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").capitalize()

    def called(self, book: Rulebook) -> str:
        return "Health" if self is Stat.WOUND_THRESHOLD and not book.game.has_combat_rules else self.label


# Those that a stat block states.
BLOCK_STATS = (
    Stat.WOUND_THRESHOLD,
    Stat.STRAIN_THRESHOLD,
    Stat.SOAK,
    Stat.MELEE_DEFENCE,
    Stat.RANGED_DEFENCE,
    Stat.FORCE_RATING,
)


def block_stats(book: Rulebook) -> tuple[Stat, ...]:
    """The totals that a stat block states in this game."""
    return BLOCK_STATS if book.game.has_combat_rules else (Stat.WOUND_THRESHOLD,)


@dataclass(frozen=True)
class CheckGrant:
    """A modifier for checks of any of the `skills` or `characteristics`; with neither, for all checks."""

    change: Change
    amount: int = 1
    skills: tuple[str, ...] = ()
    characteristics: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        Modifier(self.change, self.amount)

    def applies(self, skill: str | None, characteristic: str) -> bool:
        everything = not self.skills and not self.characteristics
        return everything or skill in self.skills or characteristic in self.characteristics

    def modifier(self, times: int, source: Source = BY_HAND) -> Modifier:
        return Modifier(self.change, max(min(self.amount * times, MAX_AMOUNT), -MAX_AMOUNT), source)

    def scope(self, book: Rulebook) -> str:
        """The checks that it applies to, in words: `Mechanics and Agility`, or `all checks`."""
        names = [book.skill[key].name if key in book.skill else key for key in self.skills]
        return listed(names + [_characteristic(book, key) for key in self.characteristics]) or "all checks"

    def words(self, book: Rulebook, times: int = 1) -> str:
        no_boost = self.change is Change.REMOVE_BOOST and self.amount >= EVERY_DIE
        return f"{'No Boost' if no_boost else self.modifier(times)} on {self.scope(book)}"


@dataclass(frozen=True)
class Grants:
    """The changes that one talent, item or effect makes to checks, totals and characteristics.

    `links` gives a skill another characteristic. Skills and characteristics go by their keys.
    """

    checks: tuple[CheckGrant, ...] = ()
    stats: dict[Stat, int] = field(default_factory=dict)
    characteristics: dict[str, int] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.checks or self.stats or self.characteristics or self.links)

    def words(self, book: Rulebook, times: int = 1) -> str:
        """All that is granted, in words: `Remove Setback on Mechanics · Soak +1`."""
        amounts = [(_characteristic(book, key), n) for key, n in self.characteristics.items()]
        amounts += [(which.called(book), n) for which, n in self.stats.items()]
        parts = [each.words(book, times) for each in self.checks if each.amount]
        parts += [f"{name} {signed(n * times)}" for name, n in amounts if n]
        parts += [
            f"{book.skill[skill].name} uses {_characteristic(book, key)}"
            for skill, key in self.links.items()
            if skill in book.skill
        ]
        return " · ".join(parts)


def _characteristic(book: Rulebook, key: str) -> str:
    return book.characteristic[key].name if key in book.characteristic else key
