"""What a cell does, in the few words that its box has room for."""

import re

from rimward.rules.characters.talent import Learned
from rimward.rules.mechanisms.words import rules_words
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import shortened

# A data set's list of the books that have a talent takes more room than the talent does.
_PAGES = re.compile(r"(?im)^(please )?see page .*\n?")
_FIRST_PAGE = re.compile(r"(?i)see page [^,.\n]*?(?= for details|[,.\n]|$)")
_LONGEST = 160


def without_pages(text: str) -> str:
    return _PAGES.sub("", text).strip()


def gist(entry: Learned, book: Rulebook) -> str:
    """Its rules if they are short, and otherwise its text."""
    rules, text = rules_words(entry.rules, book), " ".join(without_pages(entry.description).split())
    if not (text or rules) and (page := _FIRST_PAGE.search(entry.description)):
        text = f"S{page[0][1:]}."
    return shortened(rules if rules and (len(rules) <= _LONGEST // 2 or not text) else text, _LONGEST)


def beside_its_source(text: str, source: str) -> str:
    """The text, less the pages that `source` names already."""
    return without_pages(text) if source else text
