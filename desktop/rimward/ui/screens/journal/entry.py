"""One entry of the journal: its note, and who may see it."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.log import delete_note, set_secret, share_attached_note, whisper
from rimward.queries.characters import find_character, party
from rimward.rules.log import Entry, EntryKind
from rimward.rules.text import shortened
from rimward.ui.kit.widgets.chip import Chip, Choices
from rimward.ui.kit.widgets.fields import LineField, TextField
from rimward.ui.kit.widgets.layout import STRETCH, column, row, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.entry_owner import entry_owner
from rimward.ui.parts.log.entries import entry_runs, when


class EntryEditor(QWidget):
    """The editor of one entry. Each entry gets a new one."""

    def __init__(self, context: Context, entry: Entry) -> None:
        super().__init__()
        self.entry_id, self._context, self._game = entry.id, context, context.game
        campaign, self._is_note = context.campaign, entry.kind is EntryKind.NOTE
        self.note = TextField("Note", placeholder="Write a note…")
        self.title = LineField("Title", bare=True, size=17, bold=True)
        self._played = Line(wrap=True)
        labels = ("Private", "Shared") if self._is_note else ("Hidden from players", "Revealed")
        self._secret = Choices(
            dict(zip(labels, (True, False), strict=True)), partial(set_secret, campaign, entry.id)
        )
        self._campaign = campaign
        self._player: Picker[str] = Picker(
            "Only for one player",
            lambda: [Option(each.name, each.id) for each in party(campaign)],
            partial(whisper, campaign, entry.id),
        )
        self._secret.flow.addWidget(self._player)
        self._shared = Choices(
            {"Private": False, "Shared": True}, partial(share_attached_note, campaign, entry.id)
        )
        if self._is_note:
            delete = Chip("Delete the note", on_click=partial(delete_note, campaign, entry.id))
            head = row((self.title, 1), Label(when(entry), ink="quiet", size=11))
            self.setLayout(column(head, (self.note, 1), row((self._secret, 1), delete)))
        else:
            played = scrolling(column(self._played, STRETCH))
            head = row(heading("Note"), STRETCH, self._shared)
            self.setLayout(column(self._secret, (played, 1), head, (self.note, 1)))

    def show_entry(self, entry: Entry) -> None:
        owner = entry_owner(self._context, entry)
        self.title.show_text(owner.field("title"))
        self.note.show_text(owner.field("note"))
        reader = find_character(self._campaign, entry.player_id or "")
        self._secret.set_value(None if reader else entry.is_secret)
        self._player.set_value(
            entry.player_id, f"Only {shortened(reader.name, 18)}" if reader else "One player"
        )
        self._player.set_chosen(reader is not None)
        self._shared.set_value(entry.note_shared)
        self._played.set_runs(*entry_runs(self._game, replace(entry, note=""), opened=True))
