"""The one search: a box, its results and a preview of the chosen one."""

from PySide6.QtCore import QEvent, QObject, QTimer

from rimward.queries.search import Found, search
from rimward.queries.search.shelves import shelves, shipyard
from rimward.rules.things import ThingKind
from rimward.storage.notice import LIBRARY_TOPICS, Topic
from rimward.ui.kit.widgets.chip import Look
from rimward.ui.kit.widgets.layout import STRETCH, column, row, rule
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.picker import Option, Picker, SearchField
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.search.preview import Preview
from rimward.ui.parts.search.results import Results
from rimward.ui.parts.view import View

_KINDS = {
    None: "Everything",
    ThingKind.CHARACTER: "Characters",
    ThingKind.VEHICLE: "Vehicles",
    ThingKind.PAGE: "Pages",
    ThingKind.ENCOUNTER: "Encounters",
    ThingKind.STASH: "Stash and holds",
    ThingKind.LIBRARY: "Library",
    ThingKind.SESSION: "Recaps",
    ThingKind.LOG: "Log",
}
# Of each band. Among everything they are few, or the cast would bury the library.
_MOST_AMONG_ALL, _MOST_OF_A_KIND = 12, 100
_HINT = (
    "Find anybody or anything by a name, a few words or a question: "
    "on sheets, in pages, encounters, stashes and recaps, in the library and in the log."
)


class SearchPanel(View):
    """Searches at every key. `leaving` comes just before it asks for another screen."""

    topics = (
        *View.topics,
        *LIBRARY_TOPICS,
        Topic.PAGES,
        Topic.ENCOUNTERS,
        Topic.STASHES,
        Topic.SESSIONS,
        Topic.LOG,
    )

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.kind: ThingKind | None = None
        self._filling = False
        self.results, self.preview = Results(), Preview(context)
        self.leaving = self.preview.leaving
        self.field = SearchField(self.results, "Search")
        self.field.setAccessibleName("Search the campaign")
        self._kinds = Picker("Kind of thing", self._options, self._choose_kind, Look.FLAT)
        self.field.setLayout(row(STRETCH, self._kinds, margin=3))
        self.field.setMinimumHeight(self._kinds.sizeHint().height() + 6)
        self._note, self._rule = Label(ink="quiet", size=12, wrap=True), rule()
        self._note.setContentsMargins(6, 0, 6, 0)
        self.preview.setContentsMargins(6, 2, 0, 0)
        self.setLayout(
            column(self.field, (self.results, 100), self._note, self._rule, (self.preview, 90), STRETCH)
        )
        self.field.textChanged.connect(self._typed)
        self.field.installEventFilter(self)
        self.results.selectionModel().currentChanged.connect(self._moved)
        self.results.opened.connect(self._open)
        self._show_kind()
        self._show(Found(), 0)

    def take_focus(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.FocusIn:
            # So that the first key need not wait for it.
            QTimer.singleShot(0, self, self._index_the_library)
        return False

    def refresh(self) -> None:
        chosen, found = self.results.current, self._search()
        places = (at for at, each in enumerate(found.hits) if chosen and each.thing.id == chosen.thing.id)
        self._show(found, next(places, 0))

    def _index_the_library(self) -> None:
        if self.isVisible():
            with refusals(self.field):
                shelves(self.campaign)
                shipyard(self.campaign)

    def _search(self) -> Found:
        most = _MOST_OF_A_KIND if self.kind else _MOST_AMONG_ALL
        return search(self.campaign, self.field.text(), self.kind, most)

    def _typed(self) -> None:
        with refusals(self.field):
            self._show(self._search(), 0)

    def _show(self, found: Found, current: int) -> None:
        self._filling = True
        self.results.set_values(found.hits, current)
        self._filling = False
        self.results.setMaximumHeight(max(self.results.sizeHintForRow(0), 0) * len(found.hits) + 2)
        self._note.setText(self._said(found))
        self._note.setVisible(bool(self._note.text()))
        for each in (self.results, self._rule, self.preview):
            each.setVisible(bool(found.hits))
        if self.results.current:
            self.preview.set_hit(self.results.current)

    def _said(self, found: Found) -> str:
        if not self.field.text().strip():
            return _HINT
        if not found.hits:
            return "Nothing was found. Try fewer words" + (", or Everything." if self.kind else ".")
        if found.is_partial:
            return "Nothing has all those words. These come closest."
        if found.has_more:
            return "There are more. Add a word" + ("." if self.kind else ", or choose a kind.")
        return ""

    def _moved(self) -> None:
        if self.results.current and not self._filling:
            with refusals(self.field):
                self.preview.set_hit(self.results.current)

    def _open(self) -> None:
        if self.results.current:
            with refusals(self.field):
                self.preview.open(self.results.current.thing)

    def _options(self) -> list[Option[ThingKind | None]]:
        lacking = () if self.context.game.has_vehicles else (ThingKind.VEHICLE,)
        return [Option(label, kind) for kind, label in _KINDS.items() if kind not in lacking]

    def _choose_kind(self, kind: ThingKind | None) -> None:
        self.kind = kind
        self._show_kind()
        self.field.setFocus()
        self._typed()

    def _show_kind(self) -> None:
        self._kinds.set_value(self.kind, quiet(_KINDS[self.kind], 12))
        self.field.setTextMargins(0, 0, self._kinds.sizeHint().width() - 4, 0)
