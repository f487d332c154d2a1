"""What a campaign file holds, and whether it is whole."""

import sqlite3
from contextlib import closing

from sqlalchemy import select

from rimward.storage.checking import check_values
from rimward.storage.notice import Topic
from rimward.storage.schema import schema


def rows_in(database):
    return {topic: database.execute(f'SELECT * FROM "{topic}" ORDER BY id').fetchall() for topic in Topic}


def contents(path):
    """Through a connection of its own, so that only what was committed counts."""
    with closing(sqlite3.connect(path)) as database:
        return rows_in(database)


def id_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT id FROM campaign").fetchone()[0]


def assert_indexed(database):
    """Fails unless the search has just the texts that the campaign has now."""
    kinds = ("character", "vehicle", "page", "encounter", "session")
    now = [row for kind in kinds for row in database.execute(f"SELECT * FROM search_{kind}")]
    assert sorted(database.execute("SELECT kind, id, is_stock, name, body FROM search_text")) == sorted(now)
    database.execute("INSERT INTO search_index (search_index, rank) VALUES ('integrity-check', 1)")


def assert_whole(campaign):
    with closing(sqlite3.connect(campaign.path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
        # Raises unless the index matches the log.
        database.execute("INSERT INTO log_index (log_index, rank) VALUES ('integrity-check', 1)")
        assert_indexed(database)
        # Or no backup would be made of it.
        check_values(database, campaign.path)
    with campaign.reading() as session:
        for table in schema().sorted_tables:
            # Raises at a value that cannot be read.
            session.connection().execute(select(table)).all()
