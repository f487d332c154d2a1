"""The log beside the table: newest first."""

from rimward.queries.journal import Filter
from rimward.rules.log import Entry
from rimward.storage.notice import Topic
from rimward.ui.desk import Desk, View
from rimward.ui.log.entries import entry_runs
from rimward.ui.log.pages import EntryList, NoteLine
from rimward.ui.widgets.layout import Card, column, row
from rimward.ui.widgets.runs import Run
from rimward.ui.widgets.text import heading

WIDTH = 290


class LogPanel(View):
    topics = (Topic.LOG,)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._opened: str | None = None
        hint = "Every roll is kept here. Click one to see its faces."
        self.list = EntryList("Log", self.campaign, self._describe, self._open, hint)
        self.note = NoteLine(self.campaign)
        title = row(heading("Log"))
        title.setContentsMargins(6, 6, 0, 0)
        self.setLayout(column(Card(column(title, self.list, self.note, gap=4), margin=7)))
        self.setFixedWidth(WIDTH)

    def refresh(self) -> None:
        self.list.read(Filter())

    def _describe(self, entry: Entry) -> list[Run]:
        return entry_runs(self.desk.game, entry, opened=entry.id == self._opened)

    def _open(self, entry: Entry) -> None:
        self._opened = None if entry.id == self._opened else entry.id
        self.list.measure_again()
