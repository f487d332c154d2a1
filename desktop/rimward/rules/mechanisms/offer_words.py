"""What has been worked out for an occasion, in words."""

from dataclasses import replace

from rimward.rules.mechanisms.cost import Cost, Uses
from rimward.rules.mechanisms.cost_words import cost_words
from rimward.rules.mechanisms.offers import Offer, Result
from rimward.rules.mechanisms.rule import Amount, Per
from rimward.rules.mechanisms.words import effect_words
from rimward.rules.rulebook import Rulebook


def result_words(result: Result, book: Rulebook) -> str:
    """What a rule comes to: `+2 damage`, `+1 Boost for allies for 3 rounds`."""
    rule = result.rule
    per = Per.LIGHT_PIP if rule.amount.per is Per.LIGHT_PIP else Per.ONCE
    known = replace(
        rule,
        amount=Amount(
            0 if per is Per.ONCE else result.amount, per, plus=result.amount if per is Per.ONCE else 0
        ),
        what=result.what,
        people=None if result.people is None else Amount(result.people, Per.ONCE),
        lasts=rule.lasts and replace(rule.lasts, rounds=Amount(result.rounds, Per.ONCE)),
    )
    return effect_words(known, book).strip(",")


def offer_words(offer: Offer, book: Rulebook, times: int = 1) -> str:
    """What an offer does, taken so many `times`."""
    return ", ".join(filter(None, (result_words(each, book) for each in offer.taken(times))))


def price_words(offer: Offer, times: int = 1) -> str:
    return cost_words(offer.cost, times)


def brief_terms(offer: Offer, times: int = 1) -> str:
    """What matters most of an offer's terms, for a chip: its situation and price, or else its limits."""
    cost = offer.cost
    price = cost_words(Cost(cost.strain, cost.credits, cost.destiny), times)
    limit = cost_words(
        Cost(takes=cost.takes, uses=Uses.ANY if cost.uses in (Uses.ROLL, Uses.ROUND) else cost.uses)
    )
    return ", ".join(filter(None, [offer.situation, price])) or limit
