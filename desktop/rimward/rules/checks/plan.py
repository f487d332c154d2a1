"""A check as a screen describes it."""

from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.checks.assistance import Help
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.modifier import BY_HAND, DESTINY_POINT, Change, Modifier
from rimward.rules.combat.attack import Attack
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.offers import Offer
from rimward.rules.mechanisms.rule import OPPOSED
from rimward.rules.mechanisms.when import Fact
from rimward.rules.rulebook import Rulebook

NO_VEHICLE = ""


@frozen
class Extra:
    """Somebody made on the spot from two numbers, which serve for any skill."""

    name: str
    characteristic: int
    rank: int


@frozen
class Approach:
    """Who rolls (a character's id, or an extra) and with what. Without a characteristic, the skill's own."""

    who: str | Extra
    skill: str | None = None
    characteristic: str | None = None


@frozen
class Treatment:
    """Whom a check is to heal: of one critical injury or, without one, of wounds and strain."""

    patient: str
    injury: str | None = None


@frozen
class Taken:
    """An offer that is ticked, by its id, and how many times it is to be paid."""

    offer: str
    times: int = 1


@frozen
class CheckPlan:
    """A check as it is described, before any sheet is read.

    Without `help` the best way is taken. `unticked` has the ids of the sources that the GM left out.
    """

    approach: Approach
    difficulty: int = 0
    opponent: Approach | None = None
    helpers: tuple[str, ...] = ()
    help: Help | None = None
    modifiers: tuple[Modifier, ...] = ()
    unticked: frozenset[str] = frozenset()
    destiny: frozenset[Side] = frozenset()
    # The character or vehicle that an attack is aimed at.
    target: str | None = None
    attack: Attack | None = None
    treatment: Treatment | None = None
    # For Piloting: an id, or NO_VEHICLE. Without either, the one that the leader pilots.
    vehicle: str | None = None
    taken: tuple[Taken, ...] = ()
    # What the check is for, where its other fields do not say: initiative, a chase, recovering strain.
    facts: tuple[Fact, ...] = ()
    # The id of the weapon in hand, in a check that is not set up as an attack.
    item: str | None = None

    @property
    def after_roll(self) -> "CheckPlan":
        """The plan without the Destiny points and offers, which were paid for one roll."""
        return replace(self, destiny=frozenset(), taken=())

    def times_taken(self, offer: str) -> int:
        return next((each.times for each in self.taken if each.offer == offer), 0)

    def with_taken(self, offer: Offer, times: int) -> "CheckPlan":
        """Takes an offer so many `times`, or with 0 leaves it.

        One that is a check of its own sets the difficulty.
        """
        others = tuple(each for each in self.taken if each.offer != offer.id)
        plan = replace(self, taken=(*others, Taken(offer.id, times)) if times else others)
        if times and (check := offer.result(Does.CHECK)) and check.rule.amount != OPPOSED:
            plan = replace(plan, difficulty=check.amount, opponent=None)
        return plan

    @property
    def cast(self) -> tuple[str, ...]:
        """The ids of all characters involved."""
        everybody = (self.approach.who, self.opponent and self.opponent.who, *self.helpers)
        return tuple(who for who in everybody if isinstance(who, str))

    @property
    def bare(self) -> "CheckPlan":
        """The plan with only its approach, difficulty and vehicle: no helpers, opponent or modifiers."""
        return CheckPlan(self.approach, self.difficulty, vehicle=self.vehicle)

    @property
    def added_by_hand(self) -> tuple[Modifier, ...]:
        return tuple(each for each in self.modifiers if each.source == BY_HAND)

    def by_hand(self, change: Change) -> int:
        return sum(each.amount for each in self.modifiers if (each.change, each.source) == (change, BY_HAND))

    def with_by_hand(self, change: Change, amount: int) -> "CheckPlan":
        others = tuple(each for each in self.modifiers if (each.change, each.source) != (change, BY_HAND))
        return replace(self, modifiers=others + ((Modifier(change, amount),) if amount else ()))

    def with_helpers(self, helpers: tuple[str, ...]) -> "CheckPlan":
        return replace(self, helpers=helpers, help=None)

    def led_by(self, who: str | Extra) -> "CheckPlan":
        """The same check with another leader. A helper who takes the lead changes places with the old one."""
        old = self.approach.who
        helpers = (old if helper == who else helper for helper in self.helpers)
        plan = self.with_helpers(tuple(helper for helper in helpers if isinstance(helper, str)))
        opponent = None if self.opponent and self.opponent.who == who else self.opponent
        vehicle = self.vehicle if who == old or who in self.helpers else None
        return replace(
            plan,
            approach=replace(self.approach, who=who),
            opponent=opponent,
            unticked=frozenset(),
            taken=(),
            item=None,
            vehicle=vehicle,
        )


# What usually resists a narrative skill, as a first suggestion only. Any other skill is met by itself.
_RESISTED_BY = {
    "CHARM": "COOL",
    "COERC": "DISC",
    "DECEP": "DISC",
    "LEAD": "DISC",
    "SKUL": "PERC",
    "STEAL": "PERC",
    "PERC": "STEAL",
}


def usual_opposition(book: Rulebook, approach: Approach, who: str | Extra) -> Approach:
    resisting = _RESISTED_BY.get(approach.skill or "")
    return Approach(who, resisting) if resisting in book.skill else replace(approach, who=who)


def destiny_modifiers(spent: frozenset[Side], roller: Side) -> tuple[Modifier, ...]:
    return tuple(
        Modifier(Change.UPGRADE if spender is roller else Change.UPGRADE_DIFFICULTY, 1, DESTINY_POINT)
        for spender in sorted(spent)
    )
