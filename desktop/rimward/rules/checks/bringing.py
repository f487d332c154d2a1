"""What the sheets of those involved bring to one check, in the three states: counted, offered and by hand."""

from collections.abc import Sequence
from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.characters.character import Character
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat.in_hand import IDLE, InHand
from rimward.rules.mechanisms.does import TO_FIGURES, Does
from rimward.rules.mechanisms.holdings import Named
from rimward.rules.mechanisms.occasion import Occasion
from rimward.rules.mechanisms.offers import Gathered, Measures, Offer, Result, gather, offers_to_use
from rimward.rules.mechanisms.rule import Per, Until
from rimward.rules.mechanisms.when import Fact, Moment

_TO_A_HIT = (Does.DAMAGE, Does.CRITICAL_ROLL, *TO_FIGURES)
_OWN_TERMS = (Fact.RACE, Fact.CHASE, Fact.INITIATIVE, Fact.RECOVERY)
_OUTCOMES = (Fact.SUCCESS, Fact.FAILURE, Fact.HURT)


@frozen
class Brought:
    """All that talents, qualities, items, powers and effects have to do with a check.

    `counted` can be unticked and `offers` taken; `in_force` is what is left of the one and `taken` of the
    other. `later` can be chosen after the roll or against the hit, and `usable` at any time.
    """

    occasion: Occasion
    counted: tuple[Result, ...] = ()
    offers: tuple[Offer, ...] = ()
    taken: tuple[Result, ...] = ()
    later: tuple[Offer, ...] = ()
    usable: tuple[Offer, ...] = ()
    by_hand: tuple[Named, ...] = ()

    @property
    def in_force(self) -> tuple[Result, ...]:
        return (*(each for each in self.counted if each.source.id not in self.occasion.left_out), *self.taken)


def bring(
    plan: CheckPlan,
    occasion: Occasion,
    leader: Character | None,
    other: Character | None = None,
    helpers: Sequence[Character] = (),
    in_hand: InHand | None = None,
) -> Brought:
    """Reads the sheets of a check's `leader`, of the `other` side, and of the helpers."""
    ours, theirs = Measures(leader, occasion.skill), Measures(other, occasion.skill)
    with_weapon = in_hand.rules if in_hand else ()
    own = gather(ours, Moment.OWN, occasion, with_weapon)
    if plan.attack and in_hand and in_hand.stats.skill != occasion.skill:
        own = _for_the_first_weapon(own, leader, occasion, in_hand)
    against = gather(theirs, Moment.AGAINST, occasion) if other else Gathered()
    hit = (
        _against_the_hit(other, occasion)
        if other and plan.attack and Fact.AT_PERSON in occasion.facts
        else Gathered()
    )

    # A race goes on from what came up, so it has no use for pips or for anything else after the roll.
    in_a_race = Fact.RACE in occasion.facts

    def can_act(result: Result) -> bool:
        if result.does in _TO_A_HIT:
            return plan.attack is not None
        if result.does is Change.FORCE:
            return not in_a_race
        return plan.treatment is not None or result.does is not Does.MORE_HEALING

    counted = [*filter(can_act, own.counted + against.counted), *hit.counted]
    # These rolls have terms of their own, so a talent that is a check is made apart from them.
    is_set = any(each in occasion.facts for each in _OWN_TERMS)
    apart = tuple(each for each in own.offers if is_set and each.result(Does.CHECK))
    offers = tuple(
        each for each in own.offers + against.offers if each not in apart and any(map(can_act, each.results))
    )
    idle = [each for each in own.counted if not can_act(each)]
    idle += [each.results[0] for each in own.offers if each not in offers and each not in apart]
    taken = [
        result
        for each in offers
        if (n := plan.times_taken(each.id))
        for result in each.taken(min(n, each.most))
    ]
    ticked = [each for each in counted if each.source.id not in plan.unticked]
    if any(each.does is Does.IGNORES_INJURIES for each in (*ticked, *taken)):
        counted = [each for each in counted if not each.holder.is_injury]
    follows_up = {each.holder.id for each in leader.holdings.at.get(Moment.AFTER, ())} if leader else set()
    occasion = replace(
        occasion,
        joined=tuple(
            dict.fromkeys(each.source.id for each in (*ticked, *taken) if each.source.id in follows_up)
        ),
        left_out=tuple(sorted(plan.unticked)),
    )
    hoped = replace(occasion, unknown=occasion.unknown + _OUTCOMES)
    later = (*gather(ours, Moment.AFTER, hoped, in_hand.own_rules if in_hand else ()).offers, *hit.offers)
    idle += [each.results[0] for each in later if in_a_race]
    by_hand = [
        *(
            replace(each, owner=sheet.name)
            for sheet in (leader, other, *helpers)
            if sheet
            for each in sheet.holdings.by_hand
        ),
        *(Named(each.holder.name, each.holder.text, leader.name) for each in idle if leader),
        *(_unruled_effects(leader) if leader else ()),
        *own.by_hand,
        *against.by_hand,
        *hit.by_hand,
        *(in_hand.by_hand if in_hand else ()),
    ]
    force = _ForceDice()
    return Brought(
        occasion,
        tuple(each if each.source.id in plan.unticked else force.once(each) for each in counted),
        offers,
        tuple(map(force.once, taken)),
        () if in_a_race else later,
        (*apart, *_usable(leader, helpers)),
        tuple({(each.name, each.owner): each for each in reversed(by_hand)}.values())[::-1],
    )


def _for_the_first_weapon(
    own: Gathered, leader: Character | None, occasion: Occasion, first: InHand
) -> Gathered:
    """Two weapons roll the lower skill, but what adds to the hit goes by the skill of the one that hits."""
    skill = first.stats.skill
    its = gather(Measures(leader, skill), Moment.OWN, replace(occasion, skill=skill), first.rules)

    def adds(*results: Result) -> bool:
        return all(each.does in _TO_A_HIT for each in results)

    return replace(
        own,
        counted=(*(e for e in own.counted if not adds(e)), *filter(adds, its.counted)),
        offers=(
            *(e for e in own.offers if not adds(*e.results)),
            *(e for e in its.offers if adds(*e.results)),
        ),
    )


def _usable(leader: Character | None, helpers: Sequence[Character]) -> list[Offer]:
    """What those who roll can use at any time, and the stances that the leader can take."""
    present = filter(None, (leader, *helpers))
    found = [each for sheet in present for each in gather(Measures(sheet), Moment.USE, Occasion()).offers]
    if leader:
        stances = (each for each in leader.holdings.at.get(Moment.AGAINST, ()) if each.rule.lasts)
        found += offers_to_use(leader, stances)
    return found


def _unruled_effects(sheet: Character) -> list[Named]:
    """The conditions, and the injuries still felt in this encounter, that change no dice."""
    felt = (each for each in sheet.effects if not each.is_injury or each.until is Until.ENCOUNTER_ENDS)
    # A weapon that is not ready has its own warning.
    return [Named(e.name, e.text, sheet.name) for e in felt if not (e.rules or e.key.startswith(IDLE))]


def _against_the_hit(target: Character, occasion: Occasion) -> Gathered:
    """What the target has for a hit, supposing that any reaction is used."""
    reacting = tuple(each.holder.id for each in target.holdings.at.get(Moment.HIT, ()))
    return gather(Measures(target), Moment.HIT, replace(occasion, joined=reacting))


class _ForceDice:
    """The free Force dice join a check once, however many talents and powers would add them."""

    def __init__(self) -> None:
        self._joined = False

    def once(self, result: Result) -> Result:
        if result.does is not Change.FORCE or result.rule.amount.per is not Per.FREE_FORCE_DIE:
            return result
        joined, self._joined = self._joined, True
        return replace(result, amount=0) if joined else result
