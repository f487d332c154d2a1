"""The rules of the built-in tables, each with a place in which a user could make the same."""

from dataclasses import replace

from rimward.rules.characters.item import ItemKind
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.mechanisms.choices import Choices
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.place import Bearer, Place
from rimward.rules.mechanisms.rule import ONE, Amount
from rimward.rules.mechanisms.table import stock_rules

TABLES = (Defined.TALENTS, Defined.POWERS, Defined.QUALITIES)
RULED = [(table, key) for table in TABLES for key in rows(table) if stock_rules(table, key)]


def place_of(book, table, key):
    """A quality's rating is as the times that a weapon's mod is installed."""
    if table is Defined.QUALITIES:
        return Place(book, Bearer.MOD, stock_rules(table, key), ItemKind.WEAPON)
    is_upgrade = ": " in rows(table)[key]["name"]
    bearer = Bearer.TALENT if table is Defined.TALENTS else Bearer.UPGRADE if is_upgrade else Bearer.POWER
    return Place(book, bearer, stock_rules(table, key))


def gist(place, rule):
    """The rule without what makes no difference: the order of its facts, and numbers that nothing reads."""

    def ordered(when):
        return when and replace(when, needs=tuple(sorted(when.needs)))

    return replace(
        rule,
        amount=rule.amount if Choices(place, rule).has_amount else Amount(),
        people=ONE if rule.does is Does.REDIRECT else rule.people,
        when=ordered(rule.when),
        lasts=rule.lasts and replace(rule.lasts, when=ordered(rule.lasts.when)),
    )
