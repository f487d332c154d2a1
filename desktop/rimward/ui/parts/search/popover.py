"""The search, over whatever screen is on view."""

from PySide6.QtWidgets import QWidget

from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import column
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.parts.context import Context
from rimward.ui.parts.search.panel import SearchPanel

_WIDTH, _SHORTEST, _TALLEST, _MARGIN = 480, 110, 600, 24
_LAST = "last search"


class SearchPopover(Popover):
    """Opens over the middle of `anchor` as soon as it is made, with the last search selected."""

    def __init__(self, anchor: QWidget, context: Context) -> None:
        # What was just typed on the screen must be found too.
        commit_typing(anchor.window())
        super().__init__(anchor)
        self.setAccessibleName("Search")
        self.panel = panel = SearchPanel(context)
        panel.leaving.connect(self.close)
        self.closed.connect(lambda: context.setProperty(_LAST, panel.field.text()))
        self._tall = min(_TALLEST, anchor.height() - 2 * _MARGIN)
        self.setFixedHeight(self._tall)
        self.open(column(panel), width=_WIDTH, focus=panel.field)
        panel.results.model().modelReset.connect(self._fit_the_results)
        self._fit_the_results()
        panel.field.setText(context.property(_LAST) or "")
        panel.take_focus()

    def _fit_the_results(self) -> None:
        """It has two heights only, so that it does not jump at every key."""
        self.setFixedHeight(self._tall if self.panel.results.values else _SHORTEST)
