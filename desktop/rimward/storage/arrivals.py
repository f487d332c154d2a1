"""Examining a file that has taken the place of the open campaign's."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from rimward.errors import Damaged, FileTrouble
from rimward.storage import file
from rimward.storage.checking import check_structure
from rimward.storage.notice import Notice, Topic
from rimward.storage.opening import connect_to_campaign
from rimward.storage.rows import compared
from rimward.storage.upgrading import upgraded_copy
from rimward.upgrades.version import VERSION


def difference(ours: sqlite3.Connection | None, path: Path, campaign_id: str) -> tuple[Notice, bool]:
    """The rows in which the file differs from ours, and whether it lacks any of ours. It changes nothing.

    It refuses a file that is gone, half copied, a newer Rimward's or another campaign.
    """
    with ExitStack() as opened, file.explained(path, "open"):
        theirs = opened.enter_context(closing(connect_to_campaign(path)))
        is_old = file.version_of(theirs, path) < VERSION
        if file.campaign_id(theirs, path) != campaign_id:
            raise FileTrouble(f"{path.name} now holds another campaign.")
        if is_old:
            theirs = opened.enter_context(closing(upgraded_copy(theirs, path)))
        try:
            lost, added = compared(ours, theirs) if ours else (set(), {(Topic.CAMPAIGN.value, campaign_id)})
            if lost or added:
                check_structure(theirs, path)
        except sqlite3.OperationalError as error:
            if file.code_of(error) != sqlite3.SQLITE_ERROR:
                raise
            raise Damaged(f"Cannot open {path.name}: the file is damaged ({error}).") from error
    return Notice(frozenset(lost | added)), bool(lost)
