"""What is said of an item besides its figures, on the sheet and in print."""

from rimward.rules.characters.figures import changes_figures
from rimward.rules.characters.item import MODDING, Attachment, Item
from rimward.rules.mechanisms.when import Fact
from rimward.rules.mechanisms.words import rules_words
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted


def beyond_figures(item: Item, book: Rulebook) -> str:
    """Its rules and its attachments, less what its fitted figures show already."""
    rules = tuple(each for each in item.rules if not changes_figures(each, of_a_part=False))
    parts = ", ".join(_attachment(each, book) for each in item.attachments)
    return " · ".join(filter(None, [rules_words(rules, book), parts and f"With {parts}"]))


def _attachment(attachment: Attachment, book: Rulebook) -> str:
    """Its name, what it does, and its mods: by name, those that the figures show."""
    own, mods = attachment.rules, [each for each in attachment.mods if each.installed]
    if any(each.when.situation == MODDING for each in own):
        # A crystal's Force dice, and their pips, belong to the check that mods it.
        own = tuple(e for e in own if e.when.situation != MODDING and Fact.JOINED not in e.when.needs)
    parts = [
        (own, 1, ""),
        *((e.rules, e.installed, e.name + f" ×{e.installed}" * (e.installed > 1)) for e in mods),
    ]
    does = (
        rules_words(tuple(each for each in rules if not changes_figures(each, of_a_part=True)), book, times)
        or name
        for rules, times, name in parts
    )
    said = "; ".join(filter(None, does))
    return f"{attachment.name} ({said})" if said else attachment.name


def ammunition_words(item: Item) -> str:
    """`2 shots left, 1 reload` for a fitted item with Limited Ammo."""
    if item.shots_left is None:
        return ""
    reloads = "" if item.reloads is None else f", {counted(item.reloads, 'reload')}"
    return f"{counted(item.shots_left, 'shot')} left{reloads}"
