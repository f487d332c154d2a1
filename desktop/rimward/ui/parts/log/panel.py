"""The log beside the table: newest first."""

from rimward.queries.journal import Filter
from rimward.rules.log import Entry
from rimward.storage.notice import Topic
from rimward.ui.kit.first_paint import put_off
from rimward.ui.kit.widgets.layout import Card, column, row
from rimward.ui.kit.widgets.runs import Run
from rimward.ui.kit.widgets.text import heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.log.entries import entry_runs
from rimward.ui.parts.log.pages import LogList, NoteLine
from rimward.ui.parts.view import View

WIDTH = 290


class LogPanel(View):
    topics = (Topic.LOG,)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._opened: str | None = None
        hint = "Every roll is kept here. Click one to see its faces."
        self.list = LogList("Log", self.campaign, self._describe, self._open, hint)
        self.note = NoteLine(context)
        title = row(heading("Log"))
        title.setContentsMargins(6, 6, 0, 0)
        self.setLayout(column(Card(column(title, self.list, self.note, gap=4), margin=7)))
        self.setFixedWidth(WIDTH)

    def refresh(self) -> None:
        if not put_off(self, self.refresh_if_shown):
            self.list.read(Filter())

    def _describe(self, entry: Entry) -> list[Run]:
        return entry_runs(self.context.game, entry, opened=entry.id == self._opened)

    def _open(self, entry: Entry) -> None:
        self._opened = None if entry.id == self._opened else entry.id
        self.list.measure_again()
