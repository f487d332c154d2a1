"""An entry's text as it is read, and in the few words that a tree's cell has room for."""

import re

from rimward.rules.characters.talent import Learned, Upgrade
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
_FURTHER_BOOKS = re.compile(r"(?<=[0-9]); .* p\. [0-9]+")
_LONGEST = 160
# What the upgrades that most powers have are for.
_USUAL = {
    "Range": "Reaches further.",
    "Magnitude": "Takes in more at once.",
    "Strength": "Has a greater effect.",
    "Duration": "Lasts longer.",
}


def without_pages(text: str) -> str:
    return _PAGES.sub("", text).strip()


def as_read(name: str, text: str) -> str:
    """A text without a data set's heading, and with `See Far Horizons p. 9.` for its pages."""

    def short(reference: re.Match[str]) -> str:
        return f"See {'; '.join(f'{book} p. {page}' for page, book in _PAGE.findall(reference[1]))}."

    return _REFERENCE.sub(short, text.removeprefix(f"{name}\n").replace(f"\n{name}\n", "\n", 1))


def in_one_line(text: str) -> str:
    """A text that is `as_read`, run together, with its pages at the end."""
    pages = " ".join(each[0].strip() for each in _PAGES.finditer(text))
    return " · ".join(filter(None, [" ".join(without_pages(text).split()), pages]))


def under_its_power(entry: Learned) -> str:
    """Its text. An upgrade that has only pages, which its power names too, says what its kind is for."""
    text = as_read(entry.name, entry.description)
    has_only_pages = isinstance(entry, Upgrade) and text and not without_pages(text)
    return _USUAL.get(entry.name, text) if has_only_pages else text


def gist(entry: Learned, book: Rulebook) -> str:
    """Its rules if they are short, and otherwise its text."""
    rules, text = rules_words(entry.rules, book), " ".join(without_pages(entry.description).split())
    text = text or _FURTHER_BOOKS.sub("", " ".join(under_its_power(entry).split())) * (not rules)
    return shortened(rules if rules and (len(rules) <= _LONGEST // 2 or not text) else text, _LONGEST)


def at_length(entry: Learned, book: Rulebook) -> str:
    """Its rules and its text. Where no rule says what it does, the pages stay."""
    rules, text = rules_words(entry.rules, book), under_its_power(entry)
    return f"{rules}\n{without_pages(text)}".strip() if rules else text


def beside_its_source(text: str, source: str) -> str:
    """The text, less the pages that `source` names already."""
    return without_pages(text) if source else text
