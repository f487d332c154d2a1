"""One thing that a talent, quality, item, power or effect does: when, at what cost, and to whom."""

from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.checks.modifier import MAX_AMOUNT, Change
from rimward.rules.limits import number
from rimward.rules.mechanisms.cost import FREE, Cost
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.when import ALWAYS, Moment, When
from rimward.rules.text import within


class Per(StrEnum):
    """What an amount is multiplied by."""

    RANK = "rank"
    ONCE = "once"
    FREE_FORCE_DIE = "free_force_die"
    COMMITTED_DIE = "committed_die"
    SKILL_RANK = "skill_rank"
    CHARACTERISTIC = "characteristic"
    # Each point by which a characteristic is below the ranks, as for Cumbersome.
    SHORTFALL = "shortfall"
    STRAIN_OVER = "strain_over"
    SUCCESS = "success"
    LIGHT_PIP = "light_pip"
    WEAPON_DAMAGE = "weapon_damage"


@frozen
class Amount:
    """`n` for each `per`, and `plus` on top: Parry's 2 + ranks is `Amount(1, plus=2)`.

    `of` is the key of a skill or characteristic. Without one, a skill rank is that of the check's skill.
    """

    n: int = 1
    per: Per = Per.RANK
    of: str = ""
    plus: int = 0


ONE = Amount(1, Per.ONCE)
# As the difficulty of a talent's check: somebody opposes it.
OPPOSED = Amount(0, Per.ONCE)


class Until(StrEnum):
    NEXT_CHECK = "check"
    # Until the next turn of whoever gave it starts.
    NEXT_TURN = "turn"
    ROUNDS_PASS = "rounds"
    ENCOUNTER_ENDS = "encounter"
    SESSION_ENDS = "session"
    REMOVED = "removed"


class Whom(StrEnum):
    """Whom a rule falls on. The GM picks allies and foes."""

    OWNER = "owner"
    TARGET = "target"
    ALLIES = "allies"
    FOES = "foes"


@frozen
class Lasting:
    """How long a rule stays on somebody as an effect, and `when` it applies there.

    Without `when` it applies as the rule does before a roll, and otherwise to all their checks.
    """

    until: Until = Until.NEXT_CHECK
    rounds: Amount = ONE
    when: When | None = None


@frozen
class Rule:
    """One thing that something does. Stalker is `Rule(Change.BOOST, when=When(skills=("COORD", "STEAL")))`.

    `people` is how many it can fall on, with None for any number. A rule that `extends` a talent, by its key,
    joins that talent's own rules and goes by its ranks and uses, as Improved Parry does with Parry.
    """

    does: Change | Does
    amount: Amount = Amount()
    what: str = ""
    when: When = ALWAYS
    cost: Cost = FREE
    whom: Whom = Whom.OWNER
    people: Amount | None = None
    lasts: Lasting | None = None
    extends: str = ""
    # A characteristic is raised no further than this, if it is given.
    limit: int = number(0, 0, 10)

    def __post_init__(self) -> None:
        if isinstance(self.does, Change):
            is_signed = self.does.may_be_negative or self.amount.plus > 0
            within(self.amount.n, -MAX_AMOUNT if is_signed else 0, MAX_AMOUNT, self.does.label)

    @property
    def acts(self) -> bool:
        return self.does is not Does.BY_HAND

    @property
    def is_optional(self) -> bool:
        """Whether somebody has to choose it."""
        chosen = self.cost or self.when.situation or self.lasts or self.whom is not Whom.OWNER
        return bool(chosen) or self.does is Does.CHECK or self.when.moment in (Moment.USE, Moment.AFTER)


Rules = tuple[Rule, ...]


def on_checks(
    change: Change, n: int = 1, skills: tuple[str, ...] = (), characteristics: tuple[str, ...] = ()
) -> Rule:
    """A change to the owner's checks of any of the `skills` or `characteristics`; with neither, to all."""
    return Rule(change, Amount(n), when=When(skills=skills, characteristics=characteristics))


def raises(total: str, n: int = 1) -> Rule:
    return Rule(Does.TOTAL, Amount(n), total)
