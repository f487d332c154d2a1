"""A check as a screen describes it, and how that becomes pools."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from rimward.errors import Refusal
from rimward.rules.characters import sheet
from rimward.rules.characters.character import Character
from rimward.rules.checks.assembly import Participant, Piloted, assemble
from rimward.rules.checks.assistance import MAX_HELPERS, Help, Lends, Way, outclasses
from rimward.rules.checks.builder import TERRAIN
from rimward.rules.checks.check import MAX_RATING, BuiltPool, Ratings
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.modifier import BY_HAND, DESTINY_POINT, Change, Modifier
from rimward.rules.combat.attack import Attack
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import clean_name, within
from rimward.rules.vehicles.crew import PILOTING, flown_by, piloting_skill, speed_now
from rimward.rules.vehicles.vehicle import Vehicle

NO_VEHICLE = ""


@dataclass(frozen=True)
class Extra:
    """Somebody made on the spot from two numbers, which serve for any skill."""

    name: str
    characteristic: int
    rank: int


@dataclass(frozen=True)
class Approach:
    """Who rolls (a character's id, or an extra) and with what. Without a characteristic, the skill's own."""

    who: str | Extra
    skill: str | None = None
    characteristic: str | None = None


@dataclass(frozen=True)
class Treatment:
    """Whom a check is to heal: of one critical injury or, without one, of wounds and strain."""

    patient: str
    injury: str | None = None


@dataclass(frozen=True)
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
            vehicle=vehicle,
        )


@dataclass(frozen=True)
class ReadyCheck:
    """A plan worked out. `offered` has every modifier with a source of its own, ticked or not."""

    plan: CheckPlan
    leader: Ratings
    side: Side
    characteristic: str
    opponent: Ratings | None
    helpers: tuple[Ratings, ...]
    ways: tuple[Way, ...]
    way: Way | None
    better_leader: str | None
    offered: tuple[Modifier, ...]
    opposing: tuple[Modifier, ...]
    pools: tuple[BuiltPool, ...]
    vehicle: Vehicle | None

    @property
    def helped_by(self) -> tuple[str, ...]:
        refused = self.way is None or self.way.help.lends is Lends.NOTHING
        return () if refused else tuple(helper.name for helper in self.helpers)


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


def ready(
    plan: CheckPlan,
    book: Rulebook,
    cast: Mapping[str, Character],
    fleet: Sequence[Vehicle] = (),
    allies: Collection[str] = (),
) -> ReadyCheck:
    """Reads the sheets that a plan names, and builds its dice. For Destiny, the `allies` count as PCs."""
    game = book.game
    vehicle = _piloted_vehicle(plan, fleet)
    if plan.difficulty != TERRAIN:
        within(plan.difficulty, 0, game.hardest_difficulty, "A difficulty")
    elif not vehicle:
        plan = replace(plan, difficulty=game.usual_difficulty)
    _check_cast(plan, book)
    leader, characteristic = _participant(plan.approach, book, cast)
    opponent = _participant(plan.opponent, book, cast)[0] if plan.opponent else None
    who = plan.approach.who
    side = Side.LIGHT if isinstance(who, str) and (cast[who].is_pc or who in allies) else Side.DARK
    helpers = tuple(
        sheet.ratings(cast[each], book, plan.approach.skill, characteristic) for each in plan.helpers
    )
    assembled = assemble(
        leader,
        plan.difficulty,
        plan.modifiers + destiny_modifiers(plan.destiny, side),
        opponent=opponent,
        vehicle=Piloted(vehicle.handling, vehicle.silhouette, speed_now(vehicle)) if vehicle else None,
        helpers=helpers,
        help=plan.help,
        lend_both=book.lend_both,
        unticked=plan.unticked,
    )
    better = [
        (helper.characteristic + helper.rank, each)
        for each, helper in zip(plan.helpers, helpers, strict=True)
        if outclasses(helper, leader.ratings) and not book.lend_both
    ]
    return ReadyCheck(
        plan,
        leader.ratings,
        side,
        characteristic,
        opponent.ratings if opponent else None,
        helpers,
        assembled.ways,
        assembled.way,
        max(better)[1] if better else None,
        assembled.offered,
        assembled.check.opposing,
        game.pools(assembled.check),
        vehicle,
    )


def destiny_modifiers(spent: frozenset[Side], roller: Side) -> tuple[Modifier, ...]:
    return tuple(
        Modifier(Change.UPGRADE if spender is roller else Change.UPGRADE_DIFFICULTY, 1, DESTINY_POINT)
        for spender in sorted(spent)
    )


def _piloted_vehicle(plan: CheckPlan, fleet: Sequence[Vehicle]) -> Vehicle | None:
    skill = plan.approach.skill
    if skill not in PILOTING:
        return None
    if plan.vehicle is not None:
        return next((each for each in fleet if each.id == plan.vehicle), None)
    return next((each for each in flown_by(plan.approach.who, fleet) if piloting_skill(each) == skill), None)


def _check_cast(plan: CheckPlan, book: Rulebook) -> None:
    within(len(plan.helpers), 0, MAX_HELPERS, "The number of helpers")
    if plan.helpers and not book.game.has_assistance:
        raise Refusal(f"{book.game.name} has no assistance rule.")
    if len(set(plan.cast)) < len(plan.cast):
        raise Refusal("A character can take only one part in a check.")


def _participant(
    approach: Approach, book: Rulebook, cast: Mapping[str, Character]
) -> tuple[Participant, str]:
    """What one side brings, and the key of the characteristic that it rolls with."""
    who, skill, characteristic = approach.who, approach.skill, approach.characteristic
    if (skill and skill not in book.skill) or (characteristic and characteristic not in book.characteristic):
        raise Refusal("The check uses a skill or characteristic that this campaign no longer has.")
    if not characteristic:
        if not skill:
            raise Refusal(f"Choose a skill or {book.game.characteristic_word} for the check.")
        is_extra = isinstance(who, Extra)
        characteristic = (
            book.skill[skill].characteristic
            if is_extra
            else sheet.usual_characteristic(cast[str(who)], book, skill)
        )
    if isinstance(who, Extra):
        return Participant(extra_ratings(who, book, skill, characteristic)), characteristic
    modifiers = sheet.standing_modifiers(cast[who], skill, characteristic)
    return Participant(sheet.ratings(cast[who], book, skill, characteristic), modifiers), characteristic


def extra_ratings(extra: Extra, book: Rulebook, skill: str | None, characteristic: str) -> Ratings:
    word = book.game.characteristic_word
    return Ratings(
        within(extra.characteristic, book.game.lowest_characteristic, MAX_RATING, f"An extra's {word}"),
        within(extra.rank, 0, MAX_RATING, "An extra's rank") if skill else 0,
        clean_name(extra.name),
        book.characteristic[characteristic].name,
        book.skill[skill].name if skill else "",
    )
