"""Something that lasts a while: a waiting Boost, a condition, an injury, the pull of an Obligation."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from rimward.rules.characters.grants import Grants
from rimward.rules.definitions.keys import Defined, give_key, stock_key
from rimward.rules.limits import identity
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import spelling

# The key of the last row in the table of critical injuries.
DEAD = "DEAD"


def effect_key(name: str) -> str:
    """The key of a condition or an injury: `At the Brink` is `ATTHEBRINK`."""
    return stock_key(Defined.CONDITIONS, name) or spelling(name).upper() or name


class Until(StrEnum):
    NEXT_CHECK = "check"
    ENCOUNTER_ENDS = "encounter"
    SESSION_ENDS = "session"
    REMOVED = "removed"


@dataclass(frozen=True)
class Effect:
    """A condition, an injury or another passing change to a character.

    One with a `severity` is a critical injury, which stays until healed even when its grants run out.
    """

    name: str
    until: Until = Until.REMOVED
    grants: Grants = field(default_factory=Grants)
    id: str = identity()
    text: str = ""
    severity: int | None = field(default=None, metadata={"range": (0, 5)})
    # The ids of all who hold this same effect, of whom only the first to roll gets it.
    shared_by: tuple[str, ...] = ()
    # That of a condition or of a row of the injuries' table, by which a fight knows it.
    key: str = ""

    def __post_init__(self) -> None:
        give_key(self, self.key or effect_key(self.name))

    @property
    def is_injury(self) -> bool:
        return self.severity is not None

    def words(self, book: Rulebook) -> str:
        """The effect in a few words, for a card.

        Room is short, so what it does comes before a name that is only its source.
        """
        grants = self.grants.words(book)
        if self.until is Until.NEXT_CHECK and grants and not self.is_injury:
            return f"{grants.replace(' on all checks', '')} waits: {self.name}"
        parts = [grants, self.name] if self.until is Until.SESSION_ENDS else [self.name, grants]
        return ": ".join(filter(None, parts))


def without_expired(effects: tuple[Effect, ...], is_over: Callable[[Effect], bool]) -> tuple[Effect, ...]:
    return tuple(
        replace(effect, until=Until.REMOVED, grants=Grants()) if is_over(effect) else effect
        for effect in effects
        if effect.is_injury or not is_over(effect)
    )
