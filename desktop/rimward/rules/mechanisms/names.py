"""The names of what a rule refers to by key."""

from rimward.rules.characters.stats import Stat
from rimward.rules.definitions.keys import Defined
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.table import stock_name
from rimward.rules.rulebook import Rulebook


def name_of(key: str, book: Rulebook) -> str:
    """The name of a skill or characteristic."""
    found = book.skill.get(key) or book.characteristic.get(key)
    return found.name if found else key


def what_words(does: Does, key: str, book: Rulebook) -> str:
    """The name of the total, quality, condition, skill or characteristic that a rule is about."""
    if does in (Does.TOTAL, Does.SETS_DEFENCE):
        return Stat(key).called(book) if key in list(Stat) else key
    if does in (
        Does.QUALITY,
        Does.SETS_QUALITY,
        Does.REMOVES_QUALITY,
        Does.IGNORES_QUALITY,
        Does.CHEAPER_QUALITY,
    ):
        return stock_name(Defined.QUALITIES, key) or key.removeprefix("own:").capitalize()
    if does is Does.TALENT:
        return stock_name(Defined.TALENTS, key) or key
    if does in (Does.CONDITION, Does.ENDS_CONDITION):
        return stock_name(Defined.CONDITIONS, key) or key.capitalize()
    if does in (Does.BY_HAND, Does.THROWS):
        return key
    return name_of(key, book) or ("A" if does is Does.CHARACTERISTIC else "a") + " chosen characteristic"
