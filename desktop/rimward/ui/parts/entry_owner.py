"""The texts of an entry in the log that can be typed: its note, and a note's title."""

from rimward import operations
from rimward.queries.log import find_entry
from rimward.rules.log import Entry
from rimward.ui.parts.context import Context
from rimward.ui.parts.owners import Owner


def entry_owner(context: Context, entry: Entry) -> Owner[Entry]:
    campaign = context.campaign

    def store(new: Entry, what: str) -> None:
        if what == "title":
            operations.log.rename_note(campaign, new.id, new.title)
        else:
            operations.log.set_note(campaign, new.id, new.note)

    return Owner(context.drafts, entry.id, entry.title, entry, lambda: find_entry(campaign, entry.id), store)
