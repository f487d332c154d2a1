"""The log in the Journal: what the filters find, and one entry beside it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QFocusEvent

from rimward.queries.characters import cast
from rimward.queries.game_sessions import game_sessions
from rimward.queries.journal import OUTSIDE_SESSIONS, Filter
from rimward.queries.log import find_entry
from rimward.rules.game_session import GameSession
from rimward.rules.log import Entry, EntryKind
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.fields import TextField, commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row
from rimward.ui.kit.widgets.picker import Option, Picker, SearchField
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.log.entries import entry_runs
from rimward.ui.parts.log.pages import PAGE, LogList, NoteLine
from rimward.ui.parts.log.recap import recap_of
from rimward.ui.parts.view import View
from rimward.ui.screens.journal.entry import EntryEditor

_KINDS: dict[tuple[EntryKind, ...], str] = {(): "All kinds"} | {
    (kind,): kind.capitalize() for kind in EntryKind
}


class JournalLog(View):
    topics = (Topic.LOG, Topic.SESSIONS, Topic.CHARACTERS)

    def __init__(self, context: Context, on_narrowed: Callable[[], object]) -> None:
        super().__init__(context)
        self._on_narrowed = on_narrowed
        self._wanted = Filter()
        self.entry: EntryEditor | None = None
        self.list = LogList(
            "Journal", self.campaign, partial(entry_runs, context.game, dated=True), self._open
        )
        self.list.selectionModel().currentChanged.connect(self._moved)
        self.search = SearchField(self.list, "Search the log")
        self.search.textChanged.connect(self._search)
        self._who = Picker(
            "Filter by character", self._characters, lambda who: self._narrow(character_id=who)
        )
        kinds = [Option(label, kinds) for kinds, label in _KINDS.items()]
        self._kind = Picker("Filter by kind", lambda: kinds, lambda kinds: self._narrow(kinds=kinds))
        self._recap = TextField("Recap", placeholder="What happened, for the players…")
        self._recap_box = boxed(column(heading("Recap"), self._recap))
        self._export = Chip("Export as Markdown…", on_click=self.export)
        hint = "Choose an entry to see its dice, write a note on it, or hide or reveal it."
        self._hint = boxed(column(Label(hint, ink="quiet", wrap=True), (self._recap_box, 1000), STRETCH))
        self._pages = column(self._hint)
        filters = row((self.search, 1), self._who, self._kind, gap=6)
        middle = Card(column(filters, (self.list, 1), NoteLine(context, self._reveal)), margin=8)
        self.setLayout(row((middle, 5), (Card(column((self._pages, 1), self._export)), 4), gap=12))

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Not a focus proxy, which would make Tab pass over everything before the search.
        self.search.setFocus()

    def refresh(self) -> None:
        bar = self.list.verticalScrollBar()
        position = bar.value()
        self._show(max(len(self.list.values), PAGE))
        self.list.doItemsLayout()
        bar.setValue(position)
        self._open(find_entry(self.campaign, self.entry.entry_id) if self.entry else None)

    def export(self) -> None:
        """Offers to save the session on view, or else the latest, as Markdown."""
        from rimward.ui.screens.journal.exporting import ask_markdown

        commit_typing(self)
        sessions = game_sessions(self.campaign)
        latest = sessions[0] if sessions and self._wanted.session_id is None else None
        ask_markdown(self._export, self.campaign, self._session() or latest)

    def _session(self) -> GameSession | None:
        return next(
            (each for each in game_sessions(self.campaign) if each.id == self._wanted.session_id), None
        )

    def _characters(self) -> list[Option[str | None]]:
        named: list[Option[str | None]] = [Option(each.name, each.id) for each in cast(self.campaign)]
        return [Option("Anybody", None), *named]

    @property
    def session_id(self) -> str | None:
        return self._wanted.session_id

    def show_session(self, session_id: str | None) -> None:
        """Shows one session, or what was logged outside any, or with None the whole log."""
        self._open(None)
        self._narrow(session_id=session_id)

    def show_entry(self, entry_id: str) -> None:
        if found := find_entry(self.campaign, entry_id):
            self._reveal(found, Filter(session_id=found.session_id or OUTSIDE_SESSIONS))

    def _narrow(self, **changes: Any) -> None:
        self._recap.commit()
        self._wanted = replace(self._wanted, **changes)
        self._show()
        self.list.scrollToTop()
        self._on_narrowed()

    def _search(self, text: str) -> None:
        """Lists the entries that match the text.

        It leaves the sessions as they are: there may be too many to list again for each key.
        """
        self._wanted = replace(self._wanted, search=text)
        self._find()
        self.list.scrollToTop()

    def _reveal(self, entry: Entry, wanted: Filter | None = None) -> None:
        """Opens an entry, and drops the filters that would keep it out of sight."""
        self._recap.commit()
        self.search.clear()
        self._wanted = wanted or Filter()
        self._open(entry)
        self._narrow()

    def _show(self, count: int = PAGE) -> None:
        session = self._session()
        names = {each.value: each.label for each in self._characters()}
        # The session's start may have been undone since.
        if self._wanted.session_id and not session:
            self._wanted = replace(self._wanted, session_id=None)
        wanted = self._wanted
        self._who.set_value(wanted.character_id, names.get(wanted.character_id, "Deleted character"))
        self._kind.set_value(wanted.kinds, _KINDS[wanted.kinds])
        if session:
            self._recap.show_text(recap_of(self.context, session))
        self._recap_box.setVisible(session is not None)
        self._find(count)

    def _find(self, count: int = PAGE) -> None:
        wanted = self._wanted
        self.list.empty = (
            "Rolls, damage, awards and notes gather here." if wanted == Filter() else "Nothing found."
        )
        self.list.read(wanted, count)
        ids = [each.id for each in self.list.values]
        if self.entry and self.entry.entry_id in ids:
            self.list.setCurrentIndex(self.list.model().index(ids.index(self.entry.entry_id), 0))

    def _moved(self) -> None:
        if self.list.current and not (self.entry and self.entry.entry_id == self.list.current.id):
            self._open(self.list.current)

    def _open(self, entry: Entry | None) -> None:
        old = self.entry
        if not (old and entry and old.entry_id == entry.id):
            self.entry = EntryEditor(self.context, entry) if entry else None
            self._hint.setVisible(entry is None)
            if self.entry:
                self._pages.addWidget(self.entry)
            if old:
                commit_typing(old)
                old.hide()
                old.deleteLater()
        if self.entry and entry:
            self.entry.show_entry(entry)
