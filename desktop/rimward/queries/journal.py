"""Searching the log, a page at a time."""

from collections.abc import Collection

from sqlalchemy import Integer, column, table
from sqlmodel import col, select

from rimward.frozen import frozen
from rimward.rules.log import Entry, EntryKind
from rimward.storage.campaign import Campaign
from rimward.storage.log_index import matching, tag
from rimward.storage.tables.log import LogRow

OUTSIDE_SESSIONS = ""
_INDEX = table("log_index", column("rowid", Integer), column("log_index"))


@frozen
class Filter:
    """What to look for in the journal. Each part that is given narrows it."""

    search: str = ""
    session_id: str | None = None
    character_id: str | None = None
    kinds: tuple[EntryKind, ...] = ()
    with_dice: bool = False


def journal(
    campaign: Campaign,
    wanted: Filter,
    count: int | None = None,
    *,
    before: str | None = None,
    readers: Collection[str] = (),
) -> tuple[Entry, ...]:
    """Entries for the GM's eyes, newest first, after the one whose id is `before`. `readers` narrows them."""
    single = {
        "session": wanted.session_id,
        "about": wanted.character_id,
        "has": "dice" if wanted.with_dice else None,
    }
    tags = [[tag(group, value)] for group, value in single.items() if value is not None]
    match = matching(wanted.search, [*tags, [tag("kind", kind) for kind in wanted.kinds]])
    query = select(col(LogRow.entry))
    # Ordered by the index's own number, a search stops at the end of the page rather than sorting every hit.
    number = _INDEX.c.rowid if match else col(LogRow.number)
    if match:
        query = query.join(_INDEX, number == LogRow.number).where(_INDEX.c.log_index.match(match))
    if before:
        query = query.where(number < select(LogRow.number).where(LogRow.id == before).scalar_subquery())
    if readers:
        query = query.where(col(LogRow.audience).in_(readers))
    with campaign.reading() as session:
        return tuple(session.exec(query.order_by(number.desc()).limit(count)))
