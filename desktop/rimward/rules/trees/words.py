"""What a cell does, in the few words that its box has room for."""

import re

from rimward.rules.characters.talent import Learned
from rimward.rules.mechanisms.words import rules_words
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import shortened

# A data set's list of the books that have a talent takes more room than the talent does.
_PAGES = re.compile(r"(?im)^(please )?see page .*\n?")
_LONGEST = 160


def without_pages(text: str) -> str:
    return _PAGES.sub("", text).strip()


def gist(entry: Learned, book: Rulebook) -> str:
    """Its rules if they are short, and otherwise its text."""
    rules, text = rules_words(entry.rules, book), " ".join(without_pages(entry.description).split())
    return shortened(rules if rules and (len(rules) <= _LONGEST // 2 or not text) else text, _LONGEST)
