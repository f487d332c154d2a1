"""Rules in short, for tests."""

from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Amount, Rule
from rimward.rules.mechanisms.when import When


def raises_characteristic(key, by=1):
    return Rule(Does.CHARACTERISTIC, Amount(by), key)


def links(skill, characteristic):
    return Rule(Does.LINK, what=characteristic, when=When(skills=(skill,)))
