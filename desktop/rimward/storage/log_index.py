"""The log's full-text index. Ordinary triggers keep it in step, so undo and redo keep it right too."""

import re
from collections.abc import Iterable

from rimward.rules.log import Entry
from rimward.rules.text import folded

_ADD = "INSERT INTO log_index (rowid, words, tags) VALUES (new.number, new.words, new.tags);"
_DROP = (
    "INSERT INTO log_index (log_index, rowid, words, tags) "
    "VALUES ('delete', old.number, old.words, old.tags);"
)
SCHEMA = (
    "CREATE VIRTUAL TABLE log_index USING fts5"
    "(words, tags, content=log_entry, content_rowid=number, prefix='1 2 3', columnsize=0)",
    f"CREATE TRIGGER log_index_insert AFTER INSERT ON log_entry BEGIN {_ADD} END",
    f"CREATE TRIGGER log_index_delete AFTER DELETE ON log_entry BEGIN {_DROP} END",
    f"CREATE TRIGGER log_index_update AFTER UPDATE OF number, words, tags ON log_entry "
    f"BEGIN {_DROP} {_ADD} END",
)
_MOST_WORDS = 20
_IN_TWO_PARTS = re.compile(r"\b(\w+)['’](\w{2,})")


def tag(group: str, value: str) -> str:
    """The index's token for one thing to filter by, so that the index alone answers any mix of filters."""
    # Nobody's search begins with this private-use character, so no prefix has to wade through the tags.
    return f"\ue000{group}{''.join(filter(str.isalnum, value))}"


def tags_of(entry: Entry) -> str:
    tags = [tag("kind", entry.kind), tag("session", entry.session_id or "")]
    tags += [tag("about", who) for who in entry.cast]
    tags += [tag("has", what) for what, it in (("dice", entry.record), ("note", entry.note)) if it]
    return " ".join(tags)


def written_in(entry: Entry) -> list[str]:
    words = [entry.title, entry.text, entry.note]
    if record := entry.record:
        words += [record.against, record.amendment]
        words += [word for each in record.attempts for word in (each.name, each.skill, *each.helpers)]
        words += [spent.words for each in record.attempts for spent in each.spent]
    return list(dict.fromkeys(words))


def words_of(entry: Entry, more: Iterable[str]) -> str:
    words = folded(" ".join(dict.fromkeys([*written_in(entry), *more])))
    # So that `twilek` finds `Twi'lek`.
    return " ".join([words, *(before + after for before, after in _IN_TWO_PARTS.findall(words))])


def matching(search: str, tags: Iterable[Iterable[str]]) -> str:
    """The full-text query for the beginnings of all the words, and one tag of each group.

    All is quoted, so nothing typed is query syntax.
    """
    typed = "".join(letter if letter.isprintable() and letter != '"' else " " for letter in folded(search))
    words = [word for word in typed.split() if any(map(str.isalnum, word))][:_MOST_WORDS]
    groups = [" OR ".join(f'"{each}"' for each in group) for group in tags]
    return " AND ".join([*(f'"{word}"*' for word in words), *(f"({group})" for group in groups if group)])
