"""Searching the log, through its own index."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress

from rimward.errors import Damaged
from rimward.queries.search.hits import Band, Hit
from rimward.queries.search.matching import quoted
from rimward.rules.log import Entry, EntryKind
from rimward.rules.search.terms import Term
from rimward.rules.things import Thing, ThingKind
from rimward.storage.log_index import tag, written_in
from rimward.storage.values import Value

# Newest first by the index's own number, so that it stops at the limit.
_NEWEST = """
SELECT CAST(entry AS BLOB), (
    SELECT number FROM game_session
    WHERE id = CASE WHEN json_valid(entry) THEN json_extract(entry, '$.session_id') END
) FROM log_index(?) CROSS JOIN log_entry ON log_entry.number = log_index.rowid
WHERE ? OR instr(log_entry.words, '@') OR instr(log_entry.words, '[[')
ORDER BY log_index.rowid DESC LIMIT ?"""
# The notes, and whatever else has one attached.
WITH_A_NOTE = f"({' OR '.join(map(quoted, [tag('kind', EntryKind.NOTE), tag('has', 'note')]))})"
_ENTRY = Value(Entry)


def newest(
    database: sqlite3.Connection, match: str, most: int = -1, *, with_links: bool = False
) -> Iterator[tuple[Entry, int | None]]:
    """The entries that match and can be read, each with the number of its game session."""
    for stored, session in database.execute(_NEWEST, (match, not with_links, most)).fetchall():
        with suppress(Damaged):
            yield _ENTRY.read(stored), session


def thing_of(entry: Entry) -> Thing:
    return Thing(ThingKind.LOG, entry.id, entry.title)


def entry_hits(
    database: sqlite3.Connection, match: str, terms: tuple[Term, ...], most: int, *, notes: bool
) -> list[Hit]:
    """The newest entries that have a note, or else of those that have none."""
    return [
        Hit(
            thing_of(entry),
            f"Log · Session {session}" if session else "Log",
            "\n".join(each for each in written_in(entry) if each and each != entry.title),
            Band.NOTES if notes else Band.PLAY,
            terms,
        )
        for entry, session in newest(database, f"{match} {'AND' if notes else 'NOT'} {WITH_A_NOTE}", most)
    ]
