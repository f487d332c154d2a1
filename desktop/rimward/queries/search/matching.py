"""Asking a full-text index for the terms of a search."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rimward.errors import Damaged
from rimward.rules.search.terms import Term
from rimward.storage.campaign import Campaign


@contextmanager
def database_of(campaign: Campaign) -> Iterator[sqlite3.Connection]:
    with campaign.reading():
        database = campaign.file.database
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'search_index'").fetchone():
            raise Damaged(f"Cannot search {campaign.path.name}: it is damaged, and has lost its index.")
        yield database


def quoted(words: str) -> str:
    """Words as a phrase, so that nothing in them is query syntax."""
    return '"{}"'.format(words.replace('"', " ").replace("\0", " "))


def one_term(term: Term) -> str:
    ways = [*(f"{quoted(each)}*" for each in term.beginnings), *map(quoted, term.forms)]
    return f"({' OR '.join(ways)})"


def all_terms(terms: Iterable[Term]) -> str:
    return f"({' AND '.join(map(one_term, terms))})"


def any_term(terms: Iterable[Term]) -> str:
    return f"({' OR '.join(map(one_term, terms))})"
