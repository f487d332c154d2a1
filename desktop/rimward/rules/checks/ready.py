"""How a planned check becomes pools."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.characters import sheet
from rimward.rules.characters.character import Character
from rimward.rules.checks.assembly import Participant, Piloted, assemble
from rimward.rules.checks.assistance import MAX_HELPERS, Lends, Way, outclasses
from rimward.rules.checks.bringing import Brought, bring
from rimward.rules.checks.builder import TERRAIN
from rimward.rules.checks.check import MAX_RATING, BuiltPool, Check, Ratings
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.modifier import Modifier
from rimward.rules.checks.occasions import occasion_of
from rimward.rules.checks.plan import Approach, CheckPlan, Extra, destiny_modifiers
from rimward.rules.combat.in_hand import InHand
from rimward.rules.combat.sights import DEFENCE_SOURCES, Sights, silhouette
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.holdings import Named
from rimward.rules.mechanisms.occasion import Occasion
from rimward.rules.mechanisms.offers import Measures, Offer, gather
from rimward.rules.mechanisms.when import Moment
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import clean_name, signed, within
from rimward.rules.vehicles.crew import PILOTING, flown_by, piloting_skill, speed_now
from rimward.rules.vehicles.vehicle import Vehicle


@frozen
class ReadyCheck:
    """A plan worked out. `modifiers` has every one with a source of its own, ticked or not."""

    plan: CheckPlan
    leader: Ratings
    side: Side
    characteristic: str
    opponent: Ratings | None
    helpers: tuple[Ratings, ...]
    ways: tuple[Way, ...]
    way: Way | None
    better_leader: str | None
    modifiers: tuple[Modifier, ...]
    check: Check
    pools: tuple[BuiltPool, ...]
    vehicle: Vehicle | None
    brought: Brought
    sights: Sights
    in_hand: InHand | None

    @property
    def helped_by(self) -> tuple[str, ...]:
        refused = self.way is None or self.way.help.lends is Lends.NOTHING
        return () if refused else tuple(helper.name for helper in self.helpers)

    @property
    def taken(self) -> list[tuple[Offer, int]]:
        """The offers that are to be paid on rolling, each with how many times."""
        times = ((each, min(self.plan.times_taken(each.id), each.most)) for each in self.brought.offers)
        return [(offer, n) for offer, n in times if n]


def ready(
    plan: CheckPlan,
    book: Rulebook,
    cast: Mapping[str, Character],
    fleet: Sequence[Vehicle] = (),
    allies: Collection[str] = (),
    *,
    target: Character | Vehicle | None = None,
    acted: Collection[str] | None = None,
    scene: tuple[Modifier, ...] = (),
) -> ReadyCheck:
    """Reads the sheets that a plan names, and builds its dice.

    For Destiny, the `allies` count as PCs. The `cast` has the pilot of a `target` that is a vehicle too.
    The `scene` has what the surroundings do to the check.
    """
    game = book.game
    vehicle = _piloted_vehicle(plan, fleet)
    if plan.difficulty != TERRAIN:
        within(plan.difficulty, 0, game.hardest_difficulty, "A difficulty")
    elif not vehicle:
        plan = replace(plan, difficulty=game.usual_difficulty)
    _check_cast(plan, book)
    ratings, characteristic = _ratings(plan.approach, book, cast)
    leader, opposing = (_sheet(each, cast) for each in (plan.approach, plan.opponent))
    target = target or opposing
    other = cast.get(target.pilot or "") if isinstance(target, Vehicle) else target
    in_hand, sights = _in_hand(plan, leader), _sights(plan, leader, target, fleet)
    occasion = occasion_of(plan, characteristic, target, acted)
    helping = [cast[each] for each in plan.helpers]
    brought = bring(plan, occasion, leader, other, helping, in_hand)
    link = next((each.what for each in brought.taken if each.does in (Does.LINK, Does.BETTER_LINK)), None)
    if link in book.characteristic:
        ratings, characteristic = _ratings(replace(plan.approach, characteristic=link), book, cast)
        occasion = replace(occasion, characteristic=characteristic)
        brought = bring(plan, occasion, leader, other, helping, in_hand)
    uncounted = (*_npcs_load(leader, characteristic), *_opposing_handling(plan, opposing, fleet))
    brought = replace(brought, by_hand=(*uncounted, *brought.by_hand)) if uncounted else brought
    side = Side.LIGHT if leader and (leader.is_pc or leader.id in allies) else Side.DARK
    helpers = tuple(sheet.ratings(each, book, plan.approach.skill, characteristic) for each in helping)
    opponent = _opponent(plan.opponent, book, cast) if plan.opponent else None
    load = sheet.encumbered(leader, characteristic) if leader and leader.is_pc else ()
    assembled = assemble(
        Participant(ratings, (*filter(None, map(sights.modifier, brought.counted)), *load, *scene)),
        plan.difficulty,
        plan.modifiers + destiny_modifiers(plan.destiny, side),
        opponent=opponent,
        vehicle=Piloted(vehicle.handling, vehicle.silhouette, speed_now(vehicle)) if vehicle else None,
        helpers=helpers,
        help=plan.help,
        lend_both=book.lend_both,
        unticked=plan.unticked,
        taken=tuple(filter(None, map(sights.modifier, brought.taken))),
    )
    better = [
        (helper.characteristic + helper.rank, each)
        for each, helper in zip(plan.helpers, helpers, strict=True)
        if outclasses(helper, ratings) and not book.lend_both
    ]
    return ReadyCheck(
        plan,
        ratings,
        side,
        characteristic,
        opponent.ratings if opponent else None,
        helpers,
        assembled.ways,
        assembled.way,
        max(better)[1] if better else None,
        assembled.brought,
        assembled.check,
        game.pools(assembled.check),
        vehicle,
        brought,
        sights,
        in_hand,
    )


def _sheet(approach: Approach | None, cast: Mapping[str, Character]) -> Character | None:
    return cast[approach.who] if approach and isinstance(approach.who, str) else None


def _npcs_load(leader: Character | None, characteristic: str) -> Iterator[Named]:
    """A stat block lists gear without meaning it to slow its owner down, so the GM decides."""
    if leader and not leader.is_pc:
        for each in sheet.encumbered(leader, characteristic):
            yield Named(each.source.label, f"If all the listed gear is really carried: {each}.", leader.name)


def _opposing_handling(
    plan: CheckPlan, opposing: Character | None, fleet: Sequence[Vehicle]
) -> Iterator[Named]:
    theirs = _piloted_vehicle(CheckPlan(plan.opponent), fleet) if plan.opponent and opposing else None
    if theirs and theirs.handling:
        text = "An opponent brings only ratings to a check. In a contest or a chase both vehicles count."
        yield Named(f"Handling {signed(theirs.handling)}", text, theirs.name)


def _in_hand(plan: CheckPlan, leader: Character | None) -> InHand | None:
    if plan.attack:
        weapon = plan.attack.weapons[0]
        return InHand.of(leader, weapon.item_id, weapon.name, weapon.stats)
    found = InHand.of(leader, plan.item) if plan.item else None
    return found if found and found.stats.skill == plan.approach.skill else None


def _sights(
    plan: CheckPlan, leader: Character | None, target: Character | Vehicle | None, fleet: Sequence[Vehicle]
) -> Sights:
    if not plan.attack:
        return Sights()
    ship = next((each for each in fleet if each.id == plan.attack.weapons[0].vehicle), None)
    defence = sum(
        each.amount
        for each in plan.modifiers
        if each.source.id in DEFENCE_SOURCES and each.source.id not in plan.unticked
    )
    return Sights(silhouette(ship or leader), silhouette(target), ship is not None, defence)


def _opponent(approach: Approach, book: Rulebook, cast: Mapping[str, Character]) -> Participant:
    """The other side. Its own modifiers count only in a game in which it rolls too."""
    ratings, characteristic = _ratings(approach, book, cast)
    if book.game.has_symbols:
        return Participant(ratings)
    own = gather(
        Measures(_sheet(approach, cast), approach.skill), Moment.OWN, Occasion(approach.skill, characteristic)
    )
    return Participant(ratings, tuple(filter(None, map(Sights().modifier, own.counted))))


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


def _ratings(approach: Approach, book: Rulebook, cast: Mapping[str, Character]) -> tuple[Ratings, str]:
    """One side's ratings, and the key of the characteristic that it rolls with."""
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
        return extra_ratings(who, book, skill, characteristic), characteristic
    return sheet.ratings(cast[who], book, skill, characteristic), characteristic


def extra_ratings(extra: Extra, book: Rulebook, skill: str | None, characteristic: str) -> Ratings:
    word = book.game.characteristic_word
    return Ratings(
        within(extra.characteristic, book.game.lowest_characteristic, MAX_RATING, f"An extra's {word}"),
        within(extra.rank, 0, MAX_RATING, "An extra's rank") if skill else 0,
        clean_name(extra.name),
        book.characteristic[characteristic].name,
        book.skill[skill].name if skill else "",
    )
