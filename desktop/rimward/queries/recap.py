"""A first draft of a session's recap, from what the players saw."""

from rimward.queries.for_players import public_entries
from rimward.queries.journal import Filter
from rimward.rules.checks.record import RollKind
from rimward.rules.log import NOTES, EntryKind
from rimward.rules.players.log import PublicEntry
from rimward.rules.text import MAX_TEXT, shortened
from rimward.storage.campaign import Campaign


def drafted_recap(campaign: Campaign, session_id: str) -> str:
    """A recap of what the players saw in a session, oldest first.

    Of a roll that was changed, it has only the last version.
    """
    entries = public_entries(campaign, Filter(session_id=session_id))
    changed = {each.parent_id for each in entries if each.roll and each.roll.amendment}
    lines = (_line(each) for each in reversed(entries) if each.id not in changed)
    return shortened("\n".join(filter(None, lines)), MAX_TEXT // 2)


def _line(entry: PublicEntry) -> str:
    """An entry's line in the recap, if it gets one.

    Loose dice, Destiny flips and wounds are bookkeeping, unless somebody wrote a note on them.
    """
    roll = entry.roll
    is_routine = entry.kind in (*NOTES, EntryKind.DESTINY, EntryKind.DAMAGE)
    if is_routine or (roll and roll.kind is RollKind.FREE):
        return entry.note
    if entry.kind is EntryKind.RACE:
        # A stage ends with who leads, and the podium begins with who won.
        lines = entry.text.splitlines()
        return f"{entry.title}: {' '.join(lines[-1:] if roll else lines[:3])} {entry.note}".strip()
    if entry.kind is EntryKind.SESSION:
        return f"{entry.text} {entry.note}".strip()
    result = roll.outcome.headline if roll else entry.text.rstrip(".")
    return f"{': '.join(filter(None, [entry.title, result]))}. {entry.note}".strip()
