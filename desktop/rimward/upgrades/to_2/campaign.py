"""A campaign's tables from version 1 to 2."""

import sqlite3
from functools import partial

from rimward.rules.bestiary.filing import tags_and_sources
from rimward.upgrades.raw import Json, convert_column, objects, parsed, text, with_sheets, written
from rimward.upgrades.to_2.log import attempts_of, convert_attempt, convert_entry
from rimward.upgrades.to_2.pages import move_preparation
from rimward.upgrades.to_2.revisions import convert_revisions
from rimward.upgrades.to_2.sheets import convert_item, convert_parts, convert_sheet, convert_talent

_INDEX_ON_UPDATE = (
    "CREATE TRIGGER log_index_update AFTER UPDATE OF number, words, tags ON log_entry BEGIN "
    "INSERT INTO log_index (log_index, rowid, words, tags) "
    "VALUES ('delete', old.number, old.words, old.tags); "
    "INSERT INTO log_index (rowid, words, tags) VALUES (new.number, new.words, new.tags); END"
)
_SENT = "CREATE TABLE sent ( id VARCHAR NOT NULL, past TEXT NOT NULL, PRIMARY KEY (id) )"
_CONTEST = "CREATE TABLE contest ( id VARCHAR NOT NULL, contest TEXT NOT NULL, PRIMARY KEY (id) )"
_SHELF = (
    "CREATE TABLE library_{0} ( id VARCHAR NOT NULL, search VARCHAR NOT NULL, {0} TEXT NOT NULL, "
    "PRIMARY KEY (id) )"
)
_BIN = (
    "CREATE TABLE bin ( id VARCHAR NOT NULL, thing_id VARCHAR NOT NULL, name VARCHAR NOT NULL, "
    "kind VARCHAR NOT NULL, deleted VARCHAR NOT NULL, log_number INTEGER, contents VARCHAR NOT NULL, "
    "PRIMARY KEY (id) )",
    "CREATE INDEX ix_bin_log_number ON bin (log_number)",
)
_PAGES = (
    "CREATE TABLE page ( id VARCHAR NOT NULL, page TEXT NOT NULL, PRIMARY KEY (id) )",
    "CREATE TABLE picture ( id VARCHAR NOT NULL, page_id VARCHAR NOT NULL, name VARCHAR NOT NULL, "
    "image BLOB NOT NULL, PRIMARY KEY (id), FOREIGN KEY(page_id) REFERENCES page (id) ON DELETE CASCADE )",
    "CREATE INDEX ix_picture_page_id ON picture (page_id)",
)
_STASH = (
    "CREATE TABLE stash ( id VARCHAR NOT NULL, vehicle_id VARCHAR, stash TEXT NOT NULL, PRIMARY KEY (id), "
    "FOREIGN KEY(vehicle_id) REFERENCES vehicle (id) ON DELETE CASCADE )"
)
_BESTIARY = (
    "ALTER TABLE character ADD COLUMN stock BOOLEAN DEFAULT 0 NOT NULL",
    "ALTER TABLE vehicle ADD COLUMN stock BOOLEAN DEFAULT 0 NOT NULL",
    "CREATE INDEX ix_character_stock ON character (stock)",
    "CREATE INDEX ix_vehicle_stock ON vehicle (stock)",
    "CREATE TABLE bestiary ( id VARCHAR NOT NULL, character_id VARCHAR, vehicle_id VARCHAR, "
    "card TEXT NOT NULL, PRIMARY KEY (id), "
    "FOREIGN KEY(character_id) REFERENCES character (id) ON DELETE CASCADE, "
    "FOREIGN KEY(vehicle_id) REFERENCES vehicle (id) ON DELETE CASCADE )",
    "CREATE INDEX ix_bestiary_character_id ON bestiary (character_id)",
    "CREATE INDEX ix_bestiary_vehicle_id ON bestiary (vehicle_id)",
)
_ALIASES = (
    "CREATE INDEX character_with_alias ON character (stock, id) "
    "WHERE CASE WHEN json_valid(sheet) THEN json_extract(sheet, '$.alias') != '' END"
)


def upgrade(database: sqlite3.Connection) -> None:
    # First, or converting the log would index all of it again.
    database.execute("DROP TRIGGER log_index_update")
    database.execute(_INDEX_ON_UPDATE)
    database.execute(_CONTEST)
    database.execute(_SENT)
    for statement in (*_BIN, *_PAGES, _STASH, *_BESTIARY, _ALIASES):
        database.execute(statement)
    for kind in ("attachment", "species", "career", "tree", "motive"):
        database.execute(_SHELF.format(kind))
    database.execute("ALTER TABLE race RENAME COLUMN meet TO event")
    move_preparation(database)
    _keep_the_contest(database)
    with_sheets(database, convert_revisions)
    for table, column, convert in (
        ("chase", "chase", partial(_convert_chase, database)),
        ("character", "sheet", _convert_character),
        ("library_talent", "talent", convert_talent),
        ("library_item", "item", convert_item),
        ("vehicle", "vehicle", _convert_vehicle),
        ("imported", "value", _convert_imported),
        ("race", "event", _convert_race),
        ("log_entry", "entry", convert_entry),
    ):
        convert_column(database, table, column, convert)


def _convert_character(sheet: Json) -> None:
    convert_sheet(sheet)
    if sheet.get("kind") != "pc":
        _file(sheet)


def _convert_vehicle(vehicle: Json) -> None:
    convert_parts(vehicle)
    _file(vehicle)


def _file(entry: Json) -> None:
    """Gives an import the tags and sources that version 1 kept only in its notes."""
    if text(entry, "source_key").startswith(("swa:", "oggdude:")):
        entry["tags"], entry["sources"] = tags_and_sources(text(entry, "notes"))


def _keep_the_contest(database: sqlite3.Connection) -> None:
    """Stores the latest contest's set-up, which version 1 read from the log."""
    contests = database.execute("SELECT entry FROM log_entry WHERE kind = 'contest' ORDER BY number DESC")
    entries = (parsed(stored) or {} for (stored,) in contests)
    entry = next(filter(attempts_of, entries), {})
    contests.close()
    if not (plans := [each["plan"] | {"destiny": []} for each in attempts_of(entry) if each.get("plan")]):
        return
    for plan in plans:
        _convert_plan(database, plan)
    contest = {
        "skill": plans[0]["approach"]["skill"] or "",
        "difficulty": min(plan["difficulty"] for plan in plans),
        "title": entry["title"],
        "plans": plans,
        "rolled": plans,
    }
    database.execute("INSERT INTO contest VALUES ('contest', ?)", (written(contest),))


def _convert_chase(database: sqlite3.Connection, chase: Json) -> None:
    for runner in objects(chase.get("runners")):
        _convert_plan(database, runner["plan"])


def _convert_plan(database: sqlite3.Connection, plan: Json) -> None:
    """Converts a check's plan. What was left out by name is left out by id."""
    convert_parts(plan)
    row = database.execute(
        "SELECT sheet FROM character WHERE id = ?", (text(plan["approach"], "who"),)
    ).fetchone()
    sheet = (row and parsed(row[0])) or {}
    owned = [each for field in ("talents", "items", "effects") for each in objects(sheet.get(field))]
    plan["unticked"] = [
        source
        for label in plan["unticked"]
        for source in [each["id"] for each in owned if each["name"] == label] or [label]
    ]


def _convert_race(event: Json) -> None:
    if event.get("latest"):
        convert_attempt(event["latest"])
    convert_parts(event)


def _convert_imported(value: Json) -> None:
    """Converts a value of the `imported` table.

    The table holds four kinds of value, and a field tells each.
    """
    kinds = {
        "ledger": _convert_character,
        "is_ability": convert_talent,
        "carried": convert_item,
        "mounts": _convert_vehicle,
    }
    for field, convert in kinds.items():
        if field in value:
            convert(value)
