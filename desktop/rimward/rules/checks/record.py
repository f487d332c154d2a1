"""A roll as the log keeps it: dice, faces and names as they were, so that no later edit rewrites it.

It holds no plan and no sheet, so the rules can change their shapes without touching history.
"""

from collections import Counter
from dataclasses import replace
from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.checks.consequence import Consequence
from rimward.rules.combat.attack_record import AttackRecord
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.occasion import Occasion
from rimward.rules.rolling.roll import Roll, Thrown


class RollKind(StrEnum):
    CHECK = "check"
    # Both sides roll, as in the d20 game. A narrative opposed check has one roller, and is a CHECK.
    OPPOSED = "opposed"
    CONTEST = "contest"
    # Several characters make the same check, each for themselves.
    GROUP = "group"
    INITIATIVE = "initiative"
    FREE = "free"
    # The dice that open or close a game session. They are settled at once, and the entry's text says how.
    SESSION = "session"
    # The rolls of one stage, in order. The entry's text says what came of them.
    RACE = "race"


@frozen
class Spent:
    """Symbol letters, and what they bought.

    If that was a talent's `offer`, there may be no symbols, and the roll may have `gained` some.
    """

    symbols: str
    words: str
    offer: str = ""
    gained: str = ""


@frozen
class Bonus:
    """What a talent adds to the damage, healing or the like that follows from a roll."""

    label: str
    does: Does
    amount: int
    per_light_pip: bool = False
    # Whether it was bought after the roll.
    is_late: bool = False


@frozen
class TreatmentRecord:
    """Whom a check was to heal, of which injury if of any, and whether its result has been applied."""

    patient: str
    injury: str | None = None
    applied: bool = False


@frozen
class Attempt:
    """One roller's part. `sources` says where each die came from, and `helpers` has their names."""

    name: str
    roll: Roll
    character_id: str | None = None
    skill: str = ""
    helpers: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    helper_ids: tuple[str, ...] = ()
    opponent_id: str | None = None
    spent: tuple[Spent, ...] = ()
    attack: AttackRecord | None = None
    treatment: TreatmentRecord | None = None
    # Only in a check to recover strain: how much there was to recover.
    strain: int | None = None
    occasion: Occasion | None = None
    bonuses: tuple[Bonus, ...] = ()
    # What was paid for the roll itself, in words.
    paid: tuple[str, ...] = ()
    # What has followed from it, so that a changed die can take that back.
    consequences: tuple[Consequence, ...] = ()
    # The id of the vehicle whose crew's action it was, or of whom it damaged, once that is applied.
    applied_to: str = ""

    def bonuses_to(self, does: Does) -> dict[str, int]:
        found: Counter[str] = Counter()
        for each in self.bonuses:
            if each.does is does:
                found[each.label] += each.amount * (self.roll.tally.light if each.per_light_pip else 1)
        return dict(found)

    @property
    def is_applied(self) -> bool:
        """Whether its hit has been dealt, or its treatment or other result applied."""
        return bool(
            self.applied_to
            or (self.attack and self.attack.dealt)
            or (self.treatment and self.treatment.applied)
        )

    @property
    def unspent(self) -> str:
        """Triumph, Despair, Advantage, Threat and Force pips that are left, as letters."""
        tally = self.roll.tally
        rolled = Counter(tally.to_resolve + "l" * tally.light + "n" * tally.dark)
        return "".join((rolled - Counter("".join(each.symbols for each in self.spent))).elements())


@frozen
class RollRecord:
    """The rolls of one log entry.

    `against` is the difficulty or opponent in words; `amendment` says how it differs from its parent.
    """

    kind: RollKind
    attempts: tuple[Attempt, ...]
    against: str = ""
    amendment: str = ""
    # One player's initiative, which waits for the others'.
    is_ahead: bool = False

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return tuple(attempt.roll for attempt in self.attempts)

    @property
    def opposition(self) -> str:
        """`against` as it is shown. When both sides roll one skill, the entry's title has named it."""
        if self.kind is RollKind.OPPOSED:
            return self.against.removesuffix(f"'s {self.attempts[0].skill}")
        return self.against

    @property
    def is_recorded(self) -> bool:
        return all(roll.thrown is not Thrown.UNRECORDED for roll in self.rolls)

    def amended(self, who: int, roll: Roll, amendment: str) -> "RollRecord":
        old = self.attempts[who]
        added = ("Added after the roll",) * (len(roll.pool.dice) - len(old.roll.pool.dice))
        new = replace(old, roll=roll, sources=old.sources and old.sources + added)
        return replace(self.with_attempt(who, new), amendment=amendment)

    def with_attempt(self, who: int, attempt: Attempt) -> "RollRecord":
        return replace(self, attempts=(*self.attempts[:who], attempt, *self.attempts[who + 1 :]))
