"""The full-text index of characters, vehicles, pages, encounters and recaps.

A view for each kind picks the text out of its JSON. Ordinary triggers copy that to `search_text` whenever it
differs, so undo, the bin and the mirror keep the index right, and a wound writes nothing to it.
"""

import sqlite3
from collections.abc import Iterator

from rimward.frozen import frozen
from rimward.rules.search.terms import APOSTROPHES
from rimward.rules.things import ThingKind

# The fields that hold what people wrote, at any depth of a value.
_FIELDS = (
    "name", "alias", "concept", "species", "career", "model", "text", "choice", "reason", "source",
    "motivation", "story", "notes", "gm_notes", "import_notes", "recap",
)  # fmt: skip
_LISTS = ("tags", "folder", "names")


@frozen
class _Source:
    """Where a kind is stored, with SQL for its name, for further lines of text and for the rows to list."""

    table: str
    column: str
    name: str = "json_extract({0}, '$.name')"
    more: str = "NULL"
    listed: str = "1"


_SOURCES = {
    ThingKind.CHARACTER: _Source(
        "character",
        "sheet",
        more="kind || coalesce((SELECT group_concat(char(10) || json_extract(value, '$.name'), '') "
        "FROM json_each(sheet, '$.trees') WHERE type = 'object'), '')",
        listed="encounter_id ISNULL",
    ),
    ThingKind.VEHICLE: _Source("vehicle", "vehicle", listed="owner ISNULL"),
    ThingKind.PAGE: _Source("page", "page"),
    # An encounter is found by its copies, which are not listed themselves.
    ThingKind.ENCOUNTER: _Source(
        "encounter",
        "encounter",
        more="(SELECT group_concat(name, ', ') FROM "
        "(SELECT name FROM character WHERE encounter_id = stored.id ORDER BY name))",
    ),
    ThingKind.SESSION: _Source(
        "game_session",
        "game_session",
        name="'Session ' || number || coalesce(' · ' || nullif(json_extract({0}, '$.title'), ''), '')",
    ),
}


def _without(letters: str, text: str) -> str:
    for letter in letters:
        text = f"replace({text}, char({ord(letter)}), '')"
    return f"replace({text}, 'ß', 'ss')"


_ADD = "INSERT INTO search_index (rowid, names, words) VALUES (new.number, new.names, new.words);"
_DROP = (
    "INSERT INTO search_index (search_index, rowid, names, words) "
    "VALUES ('delete', old.number, old.names, old.words);"
)
# The texts and their index, without what fills them. `Twi'lek` is indexed as one word; a name in parts too.
TABLES = (
    "CREATE TABLE search_text (number INTEGER PRIMARY KEY, kind TEXT, id TEXT, is_stock INTEGER, name TEXT, "
    f"body TEXT, names AS (name || ' ' || {_without(APOSTROPHES + '-', 'name')}), "
    f"words AS ({_without(APOSTROPHES, 'body')}), UNIQUE (kind, id))",
    "CREATE VIRTUAL TABLE search_index USING fts5(names, words, content=search_text, content_rowid=number, "
    "tokenize='unicode61 remove_diacritics 2')",
)
_FOLLOWING = (
    f"CREATE TRIGGER search_text_insert AFTER INSERT ON search_text BEGIN {_ADD} END",
    f"CREATE TRIGGER search_text_delete AFTER DELETE ON search_text BEGIN {_DROP} END",
    f"CREATE TRIGGER search_text_update AFTER UPDATE ON search_text BEGIN {_DROP} {_ADD} END",
)
INSERT = "INSERT INTO search_text (kind, id, is_stock, name, body)"
REBUILD = "INSERT INTO search_index (search_index) VALUES ('rebuild')"


def create(database: sqlite3.Connection) -> None:
    """Makes the index, with all that the campaign has, within the caller's transaction."""
    for statement in TABLES:
        database.execute(statement)
    for kind, source in _SOURCES.items():
        database.execute(_view(kind, source))
        database.execute(f"{INSERT} SELECT * FROM search_{kind}")
    database.execute(REBUILD)
    for statement in (*_FOLLOWING, *_triggers()):
        database.execute(statement)


def drop(database: sqlite3.Connection) -> None:
    """Removes any version's index, so that no step of an upgrade needs to know of it."""
    parts = "SELECT type, name FROM sqlite_master WHERE name GLOB 'search_*' ORDER BY type DESC, name"
    for kind, name in database.execute(parts).fetchall():
        database.execute(f'DROP {kind} IF EXISTS "{name}"')


def _view(kind: ThingKind, source: _Source) -> str:
    value = f"stored.{source.column}"
    in_a_list = " OR ".join(f"path GLOB '*.{each}'" for each in _LISTS)
    # A tree's cells are most of a sheet, and those that are owned are among its talents.
    parts = f"json_tree(json_remove({value}, '$.name', '$.trees'))"
    is_written = f"key IN {_FIELDS} OR typeof(key) = 'integer' AND ({in_a_list})"
    # The thing's own fields come before those of its parts, as a preview shows the start.
    lines = (
        f"SELECT group_concat(atom, char(10)) FROM (SELECT atom FROM {parts} AS part "
        f"WHERE type = 'text' AND atom != '' AND ({is_written}) ORDER BY path != '$', part.id)"
    )
    return (
        f"CREATE VIEW search_{kind} (kind, id, is_stock, name, body) AS SELECT '{kind}', id, "
        f"json_extract({value}, '$.stock') IS 1, coalesce({source.name.format(value)}, ''), "
        f"coalesce(({lines}), '') || coalesce(char(10) || {source.more}, '') "
        f"FROM {source.table} AS stored WHERE {source.listed} AND json_valid({value})"
    )


def _renewal(kind: ThingKind, key: str) -> str:
    now, columns = f"FROM search_{kind} WHERE id = {key}", "(is_stock, name, body)"
    new = "(excluded.is_stock, excluded.name, excluded.body)"
    return (
        f"DELETE FROM search_text WHERE kind = '{kind}' AND id = {key} AND NOT EXISTS (SELECT 1 {now}); "
        f"{INSERT} SELECT * {now} "
        f"ON CONFLICT (kind, id) DO UPDATE SET {columns} = {new} WHERE {columns} IS NOT {new};"
    )


def _triggers() -> Iterator[str]:
    for event, row in (("INSERT", "new"), ("UPDATE", "new"), ("DELETE", "old")):
        for kind, source in _SOURCES.items():
            yield (
                f"CREATE TRIGGER search_{kind}_{event.lower()} AFTER {event} ON {source.table} "
                f"BEGIN {_renewal(kind, f'{row}.id')} END"
            )
    for name, event, row in (
        ("insert", "INSERT", "new"),
        ("join", "UPDATE OF name, encounter_id", "new"),
        ("leave", "UPDATE OF encounter_id", "old"),
        ("delete", "DELETE", "old"),
    ):
        yield (
            f"CREATE TRIGGER search_copy_{name} AFTER {event} ON character WHEN {row}.encounter_id NOTNULL "
            f"BEGIN {_renewal(ThingKind.ENCOUNTER, f'{row}.encounter_id')} END"
        )
