"""The Journal: sessions on the left, what the filters find in the middle, one entry on the right."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QFocusEvent

from rimward.operations.log import add_preparation
from rimward.queries.characters import everyone
from rimward.queries.game_sessions import game_sessions
from rimward.queries.journal import OUTSIDE_SESSIONS, Filter
from rimward.queries.log import find_entry
from rimward.rules.game_session import GameSession, session_name
from rimward.rules.log import NOTES, Entry, EntryKind
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import TextField, commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.picker import Option, Picker, SearchField
from rimward.ui.kit.widgets.runs import BREAK, Run, quiet, strong
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.log.entries import entry_runs
from rimward.ui.parts.log.pages import PAGE, LogList, NoteLine
from rimward.ui.parts.log.recap import recap_of
from rimward.ui.parts.view import View
from rimward.ui.screens.journal.page import EntryPage

_PREPARATION = (EntryKind.PREPARATION,)
_KINDS: dict[tuple[EntryKind, ...], str] = {(): "All kinds"} | {
    (kind,): kind.capitalize() for kind in EntryKind
}
_KINDS[NOTES] = "All notes"
_FIXED_SCOPES = (
    Option("Everything", Filter(), [quiet("The whole campaign")]),
    Option("Preparation", Filter(kinds=_PREPARATION), [quiet("For what is to come")]),
    Option("Outside sessions", Filter(session_id=OUTSIDE_SESSIONS), [quiet("Logged with none running")]),
)


class JournalScreen(View):
    topics = (Topic.LOG, Topic.SESSIONS, Topic.CHARACTERS)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._wanted = Filter()
        self.page: EntryPage | None = None
        self.scopes: RunList[Option[Filter]] = RunList("Sessions", _scope_runs, self._choose_scope)
        self.list = LogList(
            "Journal", self.campaign, partial(entry_runs, context.game, dated=True), self._open
        )
        self.list.selectionModel().currentChanged.connect(self._moved)
        self.search = SearchField(self.list, "Search the journal")
        self.search.textChanged.connect(self._search)
        self._who = Picker(
            "Filter by character", self._characters, lambda who: self._narrow(character_id=who)
        )
        kinds = [Option(label, kinds) for kinds, label in _KINDS.items()]
        self._kind = Picker("Filter by kind", lambda: kinds, lambda kinds: self._narrow(kinds=kinds))
        self._recap = TextField("Recap", placeholder="What happened, for the players…")
        self._recap_box = boxed(column(heading("Recap"), self._recap))
        self._export = Chip("Export as Markdown…", on_click=self.export)
        prepare = Chip("New preparation note", on_click=self.prepare, look=Look.PRIMARY)
        hint = "Choose an entry to see its dice, write a note on it, or hide or reveal it."
        self._hint = boxed(column(Label(hint, ink="quiet", wrap=True), (self._recap_box, 1000), STRETCH))
        self._pages = column(self._hint)
        left = Card(column(prepare, self.scopes, self._export), margin=8)
        left.setFixedWidth(230)
        filters = row((self.search, 1), self._who, self._kind, gap=6)
        middle = Card(column(filters, (self.list, 1), NoteLine(context, self._reveal)), margin=8)
        self.setLayout(row(left, (middle, 5), (Card(self._pages), 4), gap=12))

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Not a focus proxy, which would make Tab pass over everything before the search.
        self.search.setFocus()

    def refresh(self) -> None:
        bar = self.list.verticalScrollBar()
        position = bar.value()
        self._show(max(len(self.list.values), PAGE))
        self.list.doItemsLayout()
        bar.setValue(position)
        self._open(find_entry(self.campaign, self.page.entry_id) if self.page else None)

    def prepare(self) -> None:
        commit_typing(self)
        self._reveal(add_preparation(self.campaign), Filter(kinds=_PREPARATION))
        if self.page:
            self.page.title.setFocus()
            self.page.title.selectAll()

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
        named: list[Option[str | None]] = [Option(each.name, each.id) for each in everyone(self.campaign)]
        return [Option("Anybody", None), *named]

    def _choose_scope(self, scope: Option[Filter]) -> None:
        kinds = () if self._wanted.kinds == _PREPARATION else self._wanted.kinds
        self._open(None)
        self._narrow(session_id=scope.value.session_id, kinds=scope.value.kinds or kinds)

    def _narrow(self, **changes: Any) -> None:
        self._recap.commit()
        self._wanted = replace(self._wanted, **changes)
        self._show()
        self.list.scrollToTop()

    def _search(self, text: str) -> None:
        """Lists the entries that match the text.

        It leaves the sessions as they are: there may be too many to list again for each key.
        """
        self._wanted = replace(self._wanted, search=text)
        self._find()
        self.list.scrollToTop()

    def _reveal(self, entry: Entry, wanted: Filter | None = None) -> None:
        """Opens a new note, and drops the filters that would keep it out of sight."""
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
        scopes = [*_FIXED_SCOPES, *map(_session_scope, game_sessions(self.campaign))]
        places = [each.value for each in scopes]
        here = Filter(session_id=wanted.session_id, kinds=wanted.kinds)
        self.scopes.set_values(scopes, places.index(here if here in places else replace(here, kinds=())))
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
        if self.page and self.page.entry_id in ids:
            self.list.setCurrentIndex(self.list.model().index(ids.index(self.page.entry_id), 0))

    def _moved(self) -> None:
        if self.list.current and not (self.page and self.page.entry_id == self.list.current.id):
            self._open(self.list.current)

    def _open(self, entry: Entry | None) -> None:
        old = self.page
        if not (old and entry and old.entry_id == entry.id):
            self.page = EntryPage(self.context, entry) if entry else None
            self._hint.setVisible(entry is None)
            if self.page:
                self._pages.addWidget(self.page)
            if old:
                commit_typing(old)
                old.hide()
                old.deleteLater()
        if self.page and entry:
            self.page.show_entry(entry)


def _session_scope(session: GameSession) -> Option[Filter]:
    day = f"{session.started.astimezone():%d %b %Y}" + ("" if session.ended else " · running")
    return Option(session_name(session), Filter(session_id=session.id), [quiet(day)])


def _scope_runs(scope: Option[Filter]) -> list[Run]:
    return [strong(scope.label), BREAK, *scope.detail]
