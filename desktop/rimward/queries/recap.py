"""A first draft of a session's recap, from what the players saw."""

from rimward.queries.campaigns import rulebook
from rimward.queries.for_players import public_entries
from rimward.queries.journal import Filter
from rimward.rules.checks.record import RollKind
from rimward.rules.checks.telling import told
from rimward.rules.games import Game
from rimward.rules.log import NOTES, Entry, EntryKind
from rimward.rules.text import MAX_TEXT, shortened
from rimward.storage.campaign import Campaign


def drafted_recap(campaign: Campaign, session_id: str) -> str:
    """Oldest first. Of a roll that was changed, only the last version."""
    game, entries = rulebook(campaign).game, public_entries(campaign, Filter(session_id=session_id))
    changed = {each.parent_id for each in entries if each.record and each.record.amendment}
    lines = (_line(game, each) for each in reversed(entries) if each.id not in changed)
    return shortened("\n".join(filter(None, lines)), MAX_TEXT // 2)


def _line(game: Game, entry: Entry) -> str:
    """Loose dice, Destiny flips and wounds are bookkeeping, unless somebody wrote a note on them."""
    record = entry.record
    is_routine = entry.kind in (*NOTES, EntryKind.DESTINY, EntryKind.DAMAGE)
    if is_routine or (record and record.kind is RollKind.FREE):
        return entry.note
    if entry.kind is EntryKind.RACE:
        # A stage ends with who leads, and the podium begins with who won.
        lines = entry.text.splitlines()
        return f"{entry.title}: {' '.join(lines[-1:] if record else lines[:3])} {entry.note}".strip()
    if entry.kind is EntryKind.SESSION:
        return f"{entry.text} {entry.note}".strip()
    result = told(game, record).headline if record else entry.text.rstrip(".")
    return f"{': '.join(filter(None, [entry.title, result]))}. {entry.note}".strip()
