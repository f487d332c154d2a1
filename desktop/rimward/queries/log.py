"""Reading the log."""

from sqlmodel import col, func, select

from rimward.errors import Refusal
from rimward.rules.log import Entry, EntryKind
from rimward.storage.campaign import Campaign
from rimward.storage.tables.log import LogRow

# In entries. It bounds the search in a campaign that is played without sessions.
_LONGEST_SESSION = 1000


def latest(campaign: Campaign, count: int) -> tuple[Entry, ...]:
    """The log's last `count` entries, newest first."""
    query = select(col(LogRow.entry)).order_by(col(LogRow.number).desc()).limit(count)
    with campaign.reading() as session:
        return tuple(session.exec(query))


def latest_roll(campaign: Campaign, *kinds: EntryKind) -> Entry | None:
    """The newest entry of these kinds that has dice."""
    has_dice = func.json_extract(LogRow.entry, "$.record").is_not(None)
    query = select(col(LogRow.number), col(LogRow.entry)).where(has_dice).order_by(col(LogRow.number).desc())
    with campaign.reading() as session:
        # One kind at a time, as the index then gives the newest without sorting the whole log.
        found = [row for kind in kinds for row in session.exec(query.where(LogRow.kind == kind).limit(1))]
    return max(found, key=lambda row: row[0] or 0)[1] if found else None


def latest_of_the_session(campaign: Campaign, field: str, value: str | None = None) -> Entry | None:
    """The newest roll since a session began or ended whose roller has this `field`, or this `value` in it."""
    number, found = col(LogRow.number), func.json_extract(LogRow.entry, f"$.record.attempts[0].{field}")
    query = select(col(LogRow.entry)).where(found.is_not(None) if value is None else found == value)
    with campaign.reading() as session:
        newest = session.exec(select(func.max(number))).one() or 0
        began = session.exec(select(func.max(number)).where(LogRow.kind == EntryKind.SESSION)).one() or 0
        since = max(began, newest - _LONGEST_SESSION)
        return session.exec(query.where(number > since).order_by(number.desc()).limit(1)).first()


def has_lapsed(campaign: Campaign, entry_id: str) -> bool:
    """Whether a fight has ended since a roll, which leaves nothing of it to apply or to spend."""
    rolled = select(col(LogRow.number)).where(LogRow.id == entry_id).scalar_subquery()
    ending = select(col(LogRow.number)).where(
        LogRow.kind == EntryKind.ENCOUNTER,
        col(LogRow.number) > rolled,
        func.json_extract(LogRow.entry, "$.ends_a_fight") == 1,
    )
    with campaign.reading() as session:
        return session.exec(ending.limit(1)).first() is not None


def find_entry(campaign: Campaign, entry_id: str) -> Entry | None:
    return campaign.value_of(LogRow.entry, id=entry_id)


def entry(campaign: Campaign, entry_id: str) -> Entry:
    found = find_entry(campaign, entry_id)
    if found is None:
        raise Refusal("That entry is no longer in the log.")
    return found


def children(campaign: Campaign, entry_id: str) -> tuple[Entry, ...]:
    """What amended or settled an entry, oldest first."""
    query = select(col(LogRow.entry)).where(LogRow.parent_id == entry_id).order_by(col(LogRow.number))
    with campaign.reading() as session:
        return tuple(session.exec(query))


def is_amended(campaign: Campaign, entry_id: str) -> bool:
    return any(child.record and child.record.amendment for child in children(campaign, entry_id))


def settlements(campaign: Campaign, contest: Entry) -> tuple[Entry, ...]:
    """The ruling or further roll that followed a contest, and not the damage that its symbols bought."""
    return tuple(child for child in children(campaign, contest.id) if child.kind is contest.kind)


def unamended_roll(campaign: Campaign, entry_id: str) -> Entry:
    """The entry of a roll that still stands. Refuses one that was changed afterwards."""
    if is_amended(campaign, entry_id):
        raise Refusal("That roll was changed afterwards. Go by the changed roll.")
    return entry(campaign, entry_id)
