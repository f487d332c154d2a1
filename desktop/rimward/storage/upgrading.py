"""Running the ladder of upgrades on a campaign: on its file, or on a copy when it is only read."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from rimward.errors import Damaged
from rimward.frozen import frozen
from rimward.storage import file, search_index
from rimward.upgrades.version import FIRST_READ_BY


@frozen
class UpgradeReport:
    """What opening an older file did: its backup, and a sentence for each total that was kept."""

    backup: Path
    kept: tuple[str, ...]

    @property
    def words(self) -> str:
        return (
            f"This file was upgraded, and now needs Rimward {FIRST_READ_BY} or later. "
            f"The old one is kept among the backups, in {self.backup.parent}."
        )


def upgrade(database: sqlite3.Connection, path: Path) -> list[str]:
    """Converts and restamps in one transaction, so that a kill leaves the old file or the new.

    Gives a sentence for each total that was kept.
    """
    # Late, so that a present campaign opens without loading any step.
    from rimward.upgrades.ladder import upgrade_campaign

    database.execute("BEGIN IMMEDIATE")
    try:
        search_index.drop(database)
        notes = upgrade_campaign(database, file.version_of(database, path))
        search_index.create(database)
        file.stamp(database)
        database.commit()
    except (LookupError, TypeError, AttributeError) as error:
        raise Damaged(f"Cannot upgrade {path.name}: a stored value is damaged.") from error
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
            raise
        raise Damaged(f"Cannot upgrade {path.name}: the file is damaged ({error}).") from error
    finally:
        database.rollback()
    return notes


def upgraded_copy(database: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    """A temporary copy in the present format, which is gone when it is closed."""
    with ExitStack() as failure:
        copy = failure.enter_context(closing(file.connect("")))
        database.backup(copy)
        upgrade(copy, path)
        failure.pop_all()
    return copy
