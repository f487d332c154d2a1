"""Rules in short, for tests."""

from rimward.queries.characters import character
from rimward.rules.characters.talent import Talent
from rimward.rules.mechanisms.cost import Cost
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.offers import offers_to_use
from rimward.rules.mechanisms.rule import Amount, Rule
from rimward.rules.mechanisms.when import Moment, When


def raises_characteristic(key, by=1):
    return Rule(Does.CHARACTERISTIC, Amount(by), key)


def links(skill, characteristic):
    return Rule(Does.LINK, what=characteristic, when=When(skills=(skill,)))


def offer_named(offers, name):
    return next(each for each in offers if name in each.names)


def usable(campaign, who, name):
    """The id of what a talent offers from the sheet."""
    return offer_named(offers_to_use(character(campaign, who)), name).id


def spent_talent(uses):
    return Talent(
        uses.name, own_rules=(Rule(Does.BY_HAND, when=When(Moment.USE), cost=Cost(uses=uses)),), used=1
    )
