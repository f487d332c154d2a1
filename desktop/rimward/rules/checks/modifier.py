"""One change to a check, with its source. Talents, gear, terrain and the GM's hand all speak in these."""

from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.rolling.dice import Die, Symbol
from rimward.rules.rolling.pool import MAX_DICE
from rimward.rules.text import signed, within

MAX_AMOUNT = 200
# As an amount to remove: all that a pool can have.
EVERY_DIE = MAX_DICE


@frozen
class Source:
    """Where a modifier comes from. Rules go by the `id`, which is that of the talent, item or effect."""

    label: str
    id: str = ""

    def __post_init__(self) -> None:
        if not self.id:
            object.__setattr__(self, "id", self.label)


BY_HAND = Source("Added by hand", "by hand")
DESTINY_POINT = Source("Destiny point", "destiny")


class Change(StrEnum):
    BOOST = "boost"
    SETBACK = "setback"
    UPGRADE = "upgrade"
    UPGRADE_DIFFICULTY = "upgrade_difficulty"
    DOWNGRADE = "downgrade"
    DOWNGRADE_DIFFICULTY = "downgrade_difficulty"
    ABILITY = "ability"
    PROFICIENCY = "proficiency"
    # The only change to narrative dice whose amount may be negative: it lowers the difficulty.
    DIFFICULTY = "difficulty"
    CHALLENGE = "challenge"
    FORCE = "force"
    REMOVE_BOOST = "remove_boost"
    REMOVE_SETBACK = "remove_setback"
    SUCCESS = "success"
    ADVANTAGE = "advantage"
    TRIUMPH = "triumph"
    FAILURE = "failure"
    THREAT = "threat"
    DESPAIR = "despair"
    LIGHT = "light"
    DARK = "dark"
    # Added to a d20's total; may be negative.
    BONUS = "bonus"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").capitalize().replace(" b", " B").replace(" s", " S")

    @property
    def may_be_negative(self) -> bool:
        return self in (Change.DIFFICULTY, Change.BONUS)


ADDED_DIE = {change: Die[change.name] for change in Change if change.name in Die.__members__}
FIXED_SYMBOL = {change: Symbol[change.name] for change in Change if change.name in Symbol.__members__}


@frozen
class Modifier:
    change: Change
    amount: int = 1
    source: Source = BY_HAND

    def __post_init__(self) -> None:
        lowest = -MAX_AMOUNT if self.change.may_be_negative else 0
        if not lowest <= self.amount <= MAX_AMOUNT:
            within(self.amount, lowest, MAX_AMOUNT, self.change.label)

    def __str__(self) -> str:
        """The modifier in words: `+2 Boost`, `Upgrade ×2`, `−1`."""
        if self.change is Change.BONUS:
            return signed(self.amount)
        if self.change is Change.REMOVE_BOOST and self.amount >= EVERY_DIE:
            return "No Boost"
        if self.change in ADDED_DIE or self.change in FIXED_SYMBOL:
            return f"{signed(self.amount)} {self.change.label}"
        return self.change.label + (f" ×{self.amount}" if self.amount != 1 else "")


def modifier_of(change: Change, amount: int, source: Source = BY_HAND) -> Modifier:
    """A modifier whose amount was worked out, and is brought within the limits."""
    return Modifier(
        change, min(max(amount, -MAX_AMOUNT if change.may_be_negative else 0), MAX_AMOUNT), source
    )
