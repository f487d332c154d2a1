"""Making one log entry of rolls that players have made one by one."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from sqlmodel import col, delete

from rimward.frozen import frozen
from rimward.operations.log import write_entry
from rimward.queries.log import children, entry
from rimward.rules.checks.record import Attempt
from rimward.rules.log import Entry
from rimward.rules.text import phrase
from rimward.storage.campaign import Campaign
from rimward.storage.tables.log import LogRow


@frozen
class Ahead:
    """A roll that was made ahead of the others. Each change to its dice has added an entry."""

    attempt: Attempt
    entries: tuple[Entry, ...]


def rolled_ahead(
    campaign: Campaign, entry_ids: Iterable[str], among: Collection[object]
) -> dict[object, Ahead]:
    """The rolls of these entries, by the id of each roller who is `among` those wanted."""
    found: dict[object, Ahead] = {}
    for key in entry_ids:
        entries = [entry(campaign, key)]
        while changed := [e for e in children(campaign, entries[-1].id) if e.record and e.record.amendment]:
            entries.append(changed[-1])
        assert entries[-1].record
        if (attempt := entries[-1].record.attempts[0]).character_id in among:
            found[attempt.character_id] = Ahead(attempt, tuple(entries))
    return found


def gather_rolls(campaign: Campaign, whole: Entry, parts: Iterable[Ahead]) -> Entry:
    """Puts an entry in the place of those whose rolls it has, with their words and all that followed them."""
    if not (old := [each for part in parts for each in part.entries]):
        return whole
    ids = [each.id for each in old]
    with campaign.step("Gather the rolls") as session:
        for child in (each for key in ids for each in children(campaign, key) if each.id not in ids):
            write_entry(campaign, replace(child, parent_id=whole.id))
        session.exec(delete(LogRow).where(col(LogRow.id).in_(ids)))
        text, note = (phrase(*(getattr(each, part) for each in (*old, whole))) for part in ("text", "note"))
        about = tuple(dict.fromkeys(who for each in (whole, *old) for who in each.about))
        return write_entry(campaign, replace(whole, text=text, note=note, about=about))
