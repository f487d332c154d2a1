"""What talents and powers offer once a roll is made, and whom an offer can fall on."""

from dataclasses import replace

from rimward.frozen import frozen
from rimward.queries.campaigns import overview, rulebook
from rimward.queries.characters import character, find_character
from rimward.queries.checks import side_of
from rimward.queries.spending import sides
from rimward.queries.vehicles import fleet
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.modifier import FIXED_SYMBOL, Change
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.record import Attempt, RollKind, RollRecord
from rimward.rules.checks.spending import must_flip, payment, pip_spends
from rimward.rules.checks.spends import Spend
from rimward.rules.combat.health import when_hit
from rimward.rules.combat.in_hand import InHand
from rimward.rules.mechanisms.cost import PIP, Uses
from rimward.rules.mechanisms.does import TO_A_VEHICLE, Does
from rimward.rules.mechanisms.offers import Measures, Offer, gather
from rimward.rules.mechanisms.rule import Whom
from rimward.rules.mechanisms.when import Fact, Moment
from rimward.rules.rolling.dice import Symbol
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.roll import Thrown, unrecorded
from rimward.rules.vehicles.crew import crew
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign

# Once a hit or a treatment has been applied, it is too late for these.
_CHANGES_THE_RESULT: tuple[Change | Does, ...] = (Does.DAMAGE, Does.MORE_HEALING, *FIXED_SYMBOL)


@frozen
class AfterOffer:
    """An offer that a roll can pay for, with the `symbols` that it takes.

    `pip` is how those are used if they are Force pips, and `flips` the Destiny point that this costs.
    """

    offer: Offer
    symbols: str = ""
    pip: Spend | None = None
    flips: Side | None = None
    conflict: int = 0


def offers_after(campaign: Campaign, record: RollRecord, who: int) -> list[AfterOffer]:
    """What one roller's talents and powers still offer, and those of a target who has parried."""
    roller = record.attempts[who]
    if not roller.occasion or roller.roll.thrown is Thrown.UNRECORDED:
        return []
    priced = (
        _priced(campaign, roller, each) for each in _all_offers(campaign, roller) if _is_open(roller, each)
    )
    return [each for each in priced if each]


def _all_offers(campaign: Campaign, roller: Attempt) -> tuple[Offer, ...]:
    assert roller.occasion
    tally, dealt = roller.roll.tally, roller.attack.dealt if roller.attack else ()
    occasion = roller.occasion.knowing(Fact.SUCCESS if tally.success > 0 else Fact.FAILURE)
    occasion = occasion.knowing(Fact.HURT) if any(each.hurt for each in dealt) else occasion
    offers: tuple[Offer, ...] = ()
    if sheet := find_character(campaign, roller.character_id or ""):
        in_hand = InHand.of(sheet, occasion.weapon)
        measures = Measures(
            sheet, occasion.skill, tally, roller.attack.weapons[0].damage if roller.attack else 0
        )
        offers += gather(measures, Moment.AFTER, occasion, in_hand.own_rules if in_hand else ()).offers
    reactions = tuple(each for effect in dealt for each in effect.reactions)
    if reactions and roller.attack and (victim := find_character(campaign, roller.attack.struck or "")):
        offers += tuple(
            each for each in when_hit(victim, replace(occasion, joined=reactions)).offers if each.cost.symbols
        )
    return offers


def _is_open(roller: Attempt, offer: Offer) -> bool:
    if roller.is_applied and offer.result(*_CHANGES_THE_RESULT):
        return False
    if offer.result(Does.DAMAGE) and not roller.attack:
        return False
    repeats = offer.cost.symbols and offer.cost.uses is Uses.ANY and not offer.cost.each
    return bool(repeats) or sum(each.offer == offer.id for each in roller.spent) < offer.most


def _priced(campaign: Campaign, roller: Attempt, offer: Offer) -> AfterOffer | None:
    owner, symbols, destiny = character(campaign, offer.owner), offer.cost.symbols, overview(campaign).destiny
    side = side_of(campaign, owner)
    if offer.cost.destiny and not destiny.can_spend(side):
        return None
    if not symbols:
        return AfterOffer(offer)
    if symbols[0] != PIP:
        return AfterOffer(offer, paid) if (paid := payment(symbols, roller.unspent)) else None
    free, other = pip_spends(owner)
    own = min(roller.unspent.count(free.cost), len(symbols))
    if own == len(symbols):
        return AfterOffer(offer, free.cost * own, free, conflict=_conflict(owner, free.cost * own))
    flips = side if must_flip(other, roller) else None
    if roller.unspent.count(other.cost) < len(symbols) - own or (flips and not destiny.can_spend(flips)):
        return None
    pips = free.cost * own + other.cost * (len(symbols) - own)
    return AfterOffer(offer, pips, other, flips, _conflict(owner, pips))


def _conflict(owner: Character, pips: str) -> int:
    return pips.count(Symbol.DARK) * owner.is_pc


def target_of(roller: Attempt) -> str | None:
    return (roller.attack.struck or roller.attack.target or None) if roller.attack else roller.opponent_id


def needs_a_pick(offer: Offer, roller: Attempt | None = None) -> bool:
    """Whether the GM has to say whom it falls on."""
    settled = (Whom.OWNER, Whom.TARGET) if roller and target_of(roller) else (Whom.OWNER,)
    return any(each.does in TO_A_VEHICLE or each.rule.whom not in settled for each in offer.results)


def likely_picks(campaign: Campaign, offer: Offer) -> tuple[Character | Vehicle, ...]:
    """Those at hand whom an offer would fall on. The GM may pick anybody else too."""
    owner = character(campaign, offer.owner)
    if offer.result(*TO_A_VEHICLE):
        return tuple(sorted(fleet(campaign), key=lambda each: owner.id not in crew(each)))
    roller = Attempt(owner.name, unrecorded(Pool()), owner.id)
    allies, foes = sides(
        campaign, RollRecord(RollKind.CHECK, (roller,)), roller, side_of(campaign, owner) is Side.LIGHT
    )
    return (*allies, owner) if any(each.rule.whom is Whom.ALLIES for each in offer.results) else foes


def plan_of(campaign: Campaign, offer: Offer) -> CheckPlan | None:
    """The check that an offer is, in the best skill that it allows. None for any other offer."""
    check, book = offer.result(Does.CHECK), rulebook(campaign)
    if not check:
        return None
    owner = character(campaign, offer.owner)
    skills = [each for each in check.rule.when.skills if each in book.skill] or [book.skills[0].key]
    best = max(skills, key=lambda each: totals.rank(owner, each))
    return CheckPlan(Approach(owner.id, best), book.game.usual_difficulty).with_taken(offer, 1)
