"""An entry's text as it is read, and in the few words that a tree's cell has room for."""

import re

from rimward.rules.characters.talent import Learned
from rimward.rules.mechanisms.words import rules_words
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import shortened

# A data set's list of the books that have a talent takes more room than the talent does.
_PAGES = re.compile(r"(?im)^((please )?see page .*|see .* p\. [0-9]+\.$)\n?")
_REFERENCE = re.compile(r"(?im)^please see (page [0-9]+ of .*?),? for details\.?$")
_PAGE = re.compile(
    r"(?i)page ([0-9]+) of (?:the )?(.+?)(?: core rulebook| sourcebook| adventure module)?"
    r"(?=,? (?:or |and )?page [0-9]|$)"
)
_LONGEST = 160


def without_pages(text: str) -> str:
    return _PAGES.sub("", text).strip()


def as_read(name: str, text: str) -> str:
    """A text without a data set's heading, and with `See Far Horizons p. 9.` for its pages."""

    def short(reference: re.Match[str]) -> str:
        return f"See {'; '.join(f'{book} p. {page}' for page, book in _PAGE.findall(reference[1]))}."

    return _REFERENCE.sub(short, text.removeprefix(f"{name}\n").replace(f"\n{name}\n", "\n", 1))


def gist(entry: Learned, book: Rulebook) -> str:
    """Its rules if they are short, and otherwise its text."""
    rules, text = rules_words(entry.rules, book), " ".join(without_pages(entry.description).split())
    text = text or " ".join(as_read(entry.name, entry.description).split()) * (not rules)
    return shortened(rules if rules and (len(rules) <= _LONGEST // 2 or not text) else text, _LONGEST)


def at_length(entry: Learned, book: Rulebook) -> str:
    """Its rules and its text. Where no rule says what it does, the pages stay."""
    rules, text = rules_words(entry.rules, book), as_read(entry.name, entry.description)
    return f"{rules}\n{without_pages(text)}".strip() if rules else text


def beside_its_source(text: str, source: str) -> str:
    """The text, less the pages that `source` names already."""
    return without_pages(text) if source else text
