"""The search, over whatever screen is on view."""

from PySide6.QtWidgets import QWidget

from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import column
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.parts.context import Context
from rimward.ui.parts.search.panel import SearchPanel

_WIDTH, _TALLEST, _MARGIN = 480, 600, 24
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
        self.setFixedHeight(min(_TALLEST, anchor.height() - 2 * _MARGIN))
        self.open(column(panel), width=_WIDTH, focus=panel.field)
        panel.field.setText(context.property(_LAST) or "")
        panel.take_focus()
