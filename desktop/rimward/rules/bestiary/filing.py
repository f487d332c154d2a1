"""The tags and sources by which an entry of the bestiary is found."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from rimward.rules.characters.character import Character
from rimward.rules.text import folded, shortened
from rimward.rules.vehicles.vehicle import Vehicle

T = TypeVar("T", Character, Vehicle)
MAX_TAGS = 60
_LINE = re.compile(r"^(Tags|Categories|Group|Source): (.+)$", re.MULTILINE)
_PAGE = re.compile(r"[,(]? ?\b(?:pages?|pp?\.) ?\d[\d ,–-]*\)?", re.IGNORECASE)
# Star Wars Adversaries gives a source as a tag, and a book by its initials.
_SOURCE_TAGS = ("book", "adventure", "source")
_LONGEST_INITIALS = 6


def distinct(labels: Iterable[str]) -> tuple[str, ...]:
    """Tags or sources, tidied, and each once however it is capitalised."""
    kept: dict[str, str] = {}
    for each in labels:
        if label := shortened(" ".join(each.split())):
            kept.setdefault(folded(label), label)
    return tuple(kept.values())[:MAX_TAGS]


def tags_and_sources(notes: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Reads the lines that every importer writes into an entry's notes.

    `Tags: thug, species:Rodian, book:eote` gives the tags `thug` and `Rodian`, and the source `EOTE`.
    """
    tags, sources = [], []
    for label, text in _LINE.findall(notes):
        if label == "Source":
            sources += [each.strip(" ,") for each in _PAGE.sub(";", text).split(";")]
            continue
        for each in text.split(","):
            sort, _, tag = (part.strip() for part in each.rpartition(":"))
            if sort.lower() not in _SOURCE_TAGS:
                tags.append(tag)
            else:
                sources.append(tag.upper() if tag.islower() and len(tag) <= _LONGEST_INITIALS else tag)
    return distinct(tags), distinct(sources)


def as_stock(entry: T) -> T:
    """The entry as the bestiary holds it, with the tags and sources of its notes if it has none.

    No PC is stock.
    """
    if isinstance(entry, Character) and entry.is_pc:
        return entry
    tags, sources = tags_and_sources(entry.notes)
    return replace(entry, stock=True, copy_of="", tags=entry.tags or tags, sources=entry.sources or sources)
