"""Writing in the log."""

from dataclasses import replace

from sqlmodel import select

from rimward.errors import Refusal
from rimward.queries.game_sessions import running_session
from rimward.queries.log import entry
from rimward.rules.log import Entry, EntryKind
from rimward.rules.text import clean_text
from rimward.storage.campaign import Campaign
from rimward.storage.tables import LogRow


def write_entry(campaign: Campaign, new: Entry) -> Entry:
    """The only code that writes the log. A new entry joins the running game session; one with a known id
    replaces the old."""
    with campaign.step("Write in the log") as session:
        number = session.exec(select(LogRow.number).where(LogRow.id == new.id)).first()
        if number is None:
            running = running_session(campaign)
            new = replace(new, session_id=running.id if running else None)
        row = LogRow(number=number, id=new.id, kind=new.kind, audience=new.audience, entry=new)
        row.session_id, row.parent_id = new.session_id, new.parent_id
        session.merge(row)
    return new


def add_note(campaign: Campaign, text: str) -> Entry:
    if not text.strip():
        raise Refusal("A note cannot be empty.")
    with campaign.step("Add a note"):
        return write_entry(
            campaign, Entry(EntryKind.NOTE, campaign.clock(), "Note", note=clean_text(text.strip()))
        )


def set_note(campaign: Campaign, entry_id: str, text: str) -> None:
    with campaign.step("Change a note", f"note {entry_id}"):
        write_entry(campaign, replace(entry(campaign, entry_id), note=clean_text(text.strip())))
