"""Something that lasts a while: a waiting Boost, a condition, an injury, the pull of an Obligation."""

from collections.abc import Callable
from dataclasses import field, replace

from rimward.frozen import frozen
from rimward.rules.definitions.keys import Defined, give_key, stock_key
from rimward.rules.limits import identity, number
from rimward.rules.mechanisms.rule import Rules, Until
from rimward.rules.mechanisms.words import rules_words
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted, spelling

# The key of the last row in the table of critical injuries.
DEAD = "DEAD"
WINDED = "WINDED"


def effect_key(name: str) -> str:
    """The key of a condition or an injury: `At the Brink` is `ATTHEBRINK`."""
    return stock_key(Defined.CONDITIONS, name) or spelling(name).upper() or name


@frozen
class Effect:
    """A condition, an injury or another passing change to a character.

    One with a `severity` is a critical injury, which stays until healed even when its rules run out.
    """

    name: str
    until: Until = Until.REMOVED
    rules: Rules = ()
    id: str = identity()
    text: str = ""
    severity: int | None = field(default=None, metadata={"range": (0, 5)})
    # The ids of all who hold this same effect, of whom only the first to roll gets it.
    shared_by: tuple[str, ...] = ()
    # That of a condition or of a row of the injuries' table, by which a fight knows it.
    key: str = ""
    # How many of its holder's turns it still lasts, if it lasts until rounds pass.
    rounds: int = number()
    # The id of the character whose next turn ends it, if it lasts until then.
    giver: str = ""

    def __post_init__(self) -> None:
        give_key(self, self.key or effect_key(self.name))

    @property
    def is_injury(self) -> bool:
        return self.severity is not None

    @property
    def ends_with_the_encounter(self) -> bool:
        return self.until in (Until.NEXT_TURN, Until.ROUNDS_PASS, Until.ENCOUNTER_ENDS)

    def words(self, book: Rulebook) -> str:
        """The effect in a few words, for a card.

        Room is short, so what it does comes before a name that is only its source.
        """
        does = rules_words(tuple(each for each in self.rules if not each.is_optional), book)
        if self.until is Until.NEXT_CHECK and does and not self.is_injury:
            return f"{does.replace(' on all checks', '')} waits: {self.name}"
        name = self.name + (f" ({counted(self.rounds, 'round')})" if self.until is Until.ROUNDS_PASS else "")
        parts = [does, name] if self.until is Until.SESSION_ENDS else [name, does]
        return ": ".join(filter(None, parts))


def without_expired(effects: tuple[Effect, ...], is_over: Callable[[Effect], bool]) -> tuple[Effect, ...]:
    return tuple(
        replace(effect, until=Until.REMOVED, rules=()) if is_over(effect) else effect
        for effect in effects
        if effect.is_injury or not is_over(effect)
    )
