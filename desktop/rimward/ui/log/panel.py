"""The log beside the table: newest first, read a page at a time."""

from PySide6.QtWidgets import QLineEdit

from rimward.operations.log import add_note
from rimward.queries.log import latest
from rimward.rules.log import Entry
from rimward.rules.text import MAX_TEXT
from rimward.storage.notice import Topic
from rimward.ui.desk import Desk, View
from rimward.ui.log.entries import entry_runs
from rimward.ui.widgets.layout import Card, column, row
from rimward.ui.widgets.lists import RunList
from rimward.ui.widgets.messages import refusals
from rimward.ui.widgets.runs import Run
from rimward.ui.widgets.text import heading

WIDTH = 290
_PAGE = 30


class LogPanel(View):
    topics = (Topic.LOG,)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._opened: str | None = None
        self.list: RunList[Entry] = RunList(
            "Log",
            self._describe,
            self._open,
            wrap=True,
            empty="Every roll is kept here. Click one to see its faces.",
        )
        self.list.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.note = QLineEdit()
        self.note.setPlaceholderText("Add a note…")
        self.note.setAccessibleName("Add a note")
        self.note.setMaxLength(MAX_TEXT + 1)
        self.note.returnPressed.connect(self._add_note)
        title = row(heading("Log"))
        title.setContentsMargins(6, 6, 0, 0)
        self.setLayout(column(Card(column(title, self.list, self.note, gap=4), margin=7)))
        self.setFixedWidth(WIDTH)

    def refresh(self) -> None:
        self.list.set_values(latest(self.campaign, _PAGE))

    def _describe(self, entry: Entry) -> list[Run]:
        return entry_runs(self.desk.game, entry, opened=entry.id == self._opened)

    def _open(self, entry: Entry) -> None:
        self._opened = None if entry.id == self._opened else entry.id
        self.list.doItemsLayout()

    def _scrolled(self, position: int) -> None:
        if self.list.values and position >= self.list.verticalScrollBar().maximum() - 200:
            self.list.extend(latest(self.campaign, _PAGE, before=self.list.values[-1].id))

    def _add_note(self) -> None:
        with refusals(self.note):
            add_note(self.campaign, self.note.text())
            self.note.clear()
