"""Writing in the log."""

from dataclasses import replace

from sqlmodel import Session, select

from rimward.errors import Refusal
from rimward.queries.log import entry
from rimward.rules.log import Entry, EntryKind
from rimward.rules.text import clean_text
from rimward.storage.campaign import Campaign
from rimward.storage.tables import LogRow


def store_entry(session: Session, new: Entry) -> Entry:
    """Adds an entry, or replaces the one with its id."""
    row = LogRow(id=new.id, kind=new.kind, audience=new.audience, parent_id=new.parent_id, entry=new)
    row.number = session.exec(select(LogRow.number).where(LogRow.id == new.id)).first()
    session.merge(row)
    return new


def add_note(campaign: Campaign, text: str) -> Entry:
    if not text.strip():
        raise Refusal("A note cannot be empty.")
    with campaign.step("Add a note") as session:
        return store_entry(
            session, Entry(EntryKind.NOTE, campaign.clock(), "Note", note=clean_text(text.strip()))
        )


def set_note(campaign: Campaign, entry_id: str, text: str) -> None:
    with campaign.step("Change a note", f"note {entry_id}") as session:
        store_entry(session, replace(entry(campaign, entry_id), note=clean_text(text.strip())))
