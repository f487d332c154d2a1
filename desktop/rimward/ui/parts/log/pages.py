"""What the side log and the journal share: entries read a page at a time, and a line to add a note."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent

from rimward import operations
from rimward.queries.journal import Filter, journal
from rimward.rules.limits import new_id
from rimward.rules.log import Entry
from rimward.rules.text import MAX_TEXT
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.drafts import Draft, StoredText
from rimward.ui.kit.widgets.fields import LineEdit, Typing, is_shortcut_override
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.runs import Run
from rimward.ui.parts.context import Context

PAGE = 30


class LogList(RunList[Entry]):
    def __init__(
        self,
        name: str,
        campaign: Campaign,
        describe: Callable[[Entry], Sequence[Run]],
        on_pick: Callable[[Entry], object] | None = None,
        empty: str = "",
    ) -> None:
        super().__init__(name, describe, on_pick, wrap=True, empty=empty)
        self.allow_selecting()
        self._campaign, self._wanted = campaign, Filter()
        # Qt asks for every row's height again whenever one is added. By id: the entry, the width, the height.
        self._heights: dict[str, tuple[Entry, int, int]] = {}
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def read(self, wanted: Filter, count: int = PAGE) -> None:
        self._wanted = wanted
        entries = journal(self._campaign, wanted, count)
        self._heights = {each.id: self._heights[each.id] for each in entries if each.id in self._heights}
        self.set_values(entries)

    def page_height(self, place: int) -> int:
        entry, width = self.values[place], self.contentsRect().width()
        if self._heights.get(entry.id, ())[:2] != (entry, width):
            self._heights[entry.id] = entry, width, super().page_height(place)
        return self._heights[entry.id][2]

    def measure_again(self) -> None:
        """Works out the rows' heights again, for when the same entries are described differently."""
        self._heights.clear()
        self.doItemsLayout()

    def _scrolled(self, position: int) -> None:
        if len(self.values) >= PAGE and position >= self.verticalScrollBar().maximum() - 200:
            self.extend(journal(self._campaign, self._wanted, PAGE, before=self.values[-1].id))


class NoteLine(LineEdit, Typing):
    def __init__(self, context: Context, on_added: Callable[[Entry], object] | None = None) -> None:
        super().__init__()
        self._campaign, self._drafts, self._on_added = context.campaign, context.drafts, on_added
        self.setPlaceholderText("Add a private note…")
        self.setAccessibleName("Add a note")
        self.setMaxLength(MAX_TEXT + 1)
        self.returnPressed.connect(self._add)

    def event(self, event: QEvent) -> bool:
        return False if is_shortcut_override(event) and not self.text() else super().event(event)

    def commit(self) -> None:
        """Stores nothing, so that half a note stays in its field through other actions."""

    def commit_on_close(self) -> None:
        if (text := self.text()).strip():
            self.clear()
            new = StoredText(
                self._drafts,
                new_id(),
                "A new note",
                "",
                str,
                partial(operations.log.add_note, self._campaign),
            )
            with refusals(self):
                self._drafts.save(Draft(new, text, ""))

    def _add(self) -> None:
        with refusals(self):
            note = operations.log.add_note(self._campaign, self.text())
            self.clear()
            if self._on_added:
                self._on_added(note)
