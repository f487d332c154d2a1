"""The ways in which helpers can join a narrative check."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.checks.builder import build_pool
from rimward.rules.checks.check import Check, Ratings
from rimward.rules.checks.modifier import Change, Modifier, Source
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.odds import success_chance
from rimward.rules.rolling.pool import Pool

MAX_HELPERS = 11


class Lends(StrEnum):
    CHARACTERISTIC = "characteristic"
    RANK = "rank"
    BOTH = "both"
    BOOST = "boost"
    NOTHING = "nothing"


@frozen
class Help:
    """What is lent, and by which of the helpers. Each of the others adds a Boost."""

    lends: Lends
    helper: int | None = None


@frozen
class Way:
    """One way to be helped, with the check, the pool and the chance of success that it gives."""

    help: Help
    words: str
    check: Check
    pool: Pool
    chance: float


def ways_to_help(check: Check, helpers: Sequence[Ratings], *, lend_both: bool = False) -> tuple[Way, ...]:
    """Every way in which the helpers can join, with the one to take first.

    The order is the best rating to lend, the others, the Boost, no help. Intellect 2, Astrogation 3 helped by
    Intellect 3, Astrogation 1 rolls `yyy`.
    """
    ways, too_many_dice = [], None
    for offer in (*_offers(check.ratings, helpers, lend_both), Help(Lends.BOOST)):
        try:
            ways.append(_way(check, helpers, offer))
        except Refusal as refusal:
            # A way that needs too many dice is not on offer, but does not rule out the others.
            too_many_dice = refusal
    if too_many_dice and not ways:
        raise too_many_dice
    # Rounded, so that equal chances reached by different sums count as the tie that they are.
    ways.sort(
        key=lambda way: (
            way.help.helper is None,
            -round(way.chance, 12),
            -way.pool.dice.count(Die.PROFICIENCY),
        )
    )
    return (*ways, _way(check, helpers, Help(Lends.NOTHING)))


def outclasses(helper: Ratings, leader: Ratings) -> bool:
    """Whether the helper is higher than the leader in both characteristic and rank.

    Such a helper lends only one, and would do better to lead.
    """
    return helper.characteristic > leader.characteristic and helper.rank > leader.rank


def _offers(leader: Ratings, helpers: Sequence[Ratings], lend_both: bool) -> Iterator[Help]:
    for place, helper in enumerate(helpers):
        if lend_both and outclasses(helper, leader):
            yield Help(Lends.BOTH, place)
        if helper.characteristic > leader.characteristic:
            yield Help(Lends.CHARACTERISTIC, place)
        if helper.rank > leader.rank:
            yield Help(Lends.RANK, place)


def _way(check: Check, helpers: Sequence[Ratings], offer: Help) -> Way:
    words = "Alone"
    if offer.lends is not Lends.NOTHING:
        others = [helper for place, helper in enumerate(helpers) if place != offer.helper]
        boosts = tuple(Modifier(Change.BOOST, 1, Source(f"Help from {helper.name}")) for helper in others)
        check = replace(check, modifiers=check.modifiers + boosts)
        words = "Take a Boost" if len(others) == 1 else f"Take {len(others)} Boosts"
    if offer.helper is not None:
        helper = helpers[offer.helper]
        check = replace(check, ratings=_paired(check.ratings, helper, offer.lends))
        lent = {Lends.CHARACTERISTIC: helper.characteristic_words, Lends.RANK: helper.rank_words}
        words = f"{helper.name}'s {lent.get(offer.lends, helper.words)}"
    pool = build_pool(check).pool
    return Way(offer, words, check, pool, success_chance(pool))


def _paired(leader: Ratings, helper: Ratings, lends: Lends) -> Ratings:
    characteristic = leader if lends is Lends.RANK else helper
    skill = leader if lends is Lends.CHARACTERISTIC else helper
    return Ratings(
        characteristic.characteristic,
        skill.rank,
        characteristic_name=f"{characteristic.name}'s {characteristic.characteristic_name}",
        skill_name=skill.skill_name and f"{skill.name}'s {skill.skill_name}",
    )
