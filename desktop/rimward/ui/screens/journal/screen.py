"""The Journal: its contents on the left, and beside them a page and the search, or the log."""

from collections.abc import Callable
from functools import partial
from operator import call

from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.operations.pages import add_page
from rimward.queries.pages import find_page, page, pages, pinned_pages
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import Card, boxed, column, row
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.room import side_width
from rimward.ui.parts.context import Context
from rimward.ui.parts.search.panel import SearchPanel
from rimward.ui.parts.view import View
from rimward.ui.screens.journal.contents import Contents, Row
from rimward.ui.screens.journal.filing import ask_export, ask_import
from rimward.ui.screens.journal.log import JournalLog
from rimward.ui.screens.journal.page import JournalPage


class JournalScreen(View):
    topics = (Topic.PAGES, Topic.SESSIONS)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.contents = Contents(self.campaign, self._open)
        self.page, self.log = JournalPage(context, self.show_page), JournalLog(context, self._list)
        self.search = SearchPanel(context)
        finder = Card(column(self.search), margin=8)
        self._reading = boxed(row((Card(column(self.page), margin=14), 1), finder, gap=12))
        new = Chip("New page", on_click=self.new_page, look=Look.PRIMARY)
        new.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._files: Chip = Chip("Import or export…", on_click=self._open_files, look=Look.FLAT)
        left = Card(column(new, self.contents, self._files), margin=8)
        self._left, self._finder = left, finder
        self.setLayout(row(left, (self._reading, 1), (self.log, 1), gap=12))
        first = next(iter([*pinned_pages(self.campaign), *pages(self.campaign)]), None)
        if first:
            self.show_page(first.id)
        else:
            self.show_log()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._left.setFixedWidth(side_width(self, 200, 230, 460))
        self._finder.setFixedWidth(side_width(self, 270, 330, 900))

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Not a focus proxy, which would make Tab pass over everything before it.
        (self.log if self._reading.isHidden() else self.contents).setFocus()

    def refresh(self) -> None:
        if not self._reading.isHidden() and not find_page(self.campaign, self.page.page_id):
            self.show_log()
        self._list()

    def show_page(self, page_id: str) -> None:
        self.contents.reveal(page(self.campaign, page_id).folder)
        self._turn_to(self._reading)
        self.page.show_page(page_id)
        self._list()
        self.contents.scrollTo(self.contents.currentIndex())

    def show_log(self, session_id: str | None = None) -> JournalLog:
        self._turn_to(self.log)
        self.log.show_session(session_id)
        return self.log

    def new_page(self) -> None:
        """Adds a page in the folder of the one on view."""
        commit_typing(self)
        here = None if self._reading.isHidden() else find_page(self.campaign, self.page.page_id)
        self.show_page(add_page(self.campaign, folder=here.folder if here else ()).id)
        self.page.title.setFocus()
        self.page.title.selectAll()

    def export(self) -> None:
        """Offers to save the session on view, or else the latest, as Markdown."""
        (self.log if self._reading.isHidden() else self.show_log()).export()

    def _turn_to(self, part: QWidget) -> None:
        commit_typing(self)
        (self._reading if part is self.log else self.log).hide()
        part.show()

    def _list(self) -> None:
        def is_here(each: Row) -> bool:
            if self._reading.isHidden():
                return each.log is not None and each.log.session_id == self.log.session_id
            return each.page is not None and each.page.id == self.page.page_id

        self.contents.show_rows(is_here)

    def _open(self, chosen: Row) -> None:
        if chosen.page:
            self.show_page(chosen.page.id)
        elif chosen.log:
            self.show_log(chosen.log.session_id)

    def _open_files(self) -> None:
        commit_typing(self)
        options: list[Option[Callable[[], object]]] = [
            Option("Import a folder of Markdown…", partial(ask_import, self, self.context)),
            Option("Export all pages…", partial(ask_export, self, self.context)),
            Option(
                "Export the shared pages, for players…",
                partial(ask_export, self, self.context, for_players=True),
            ),
        ]
        OptionList(self._files, options, call)
