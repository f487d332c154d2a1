"""The place of a screen's log, which a page can share."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.ui.kit.widgets.chip import Choices, Look
from rimward.ui.kit.widgets.layout import column, row
from rimward.ui.parts.context import Context

if TYPE_CHECKING:
    from rimward.ui.parts.pages.side_page import SidePage

# In a window this wide, the page does not take the log's place.
_ROOM_FOR_BOTH = 1700


class LogOrPage(QWidget):
    """Shows a log, or the page that is open beside the Table and the fight."""

    def __init__(self, context: Context, log: QWidget, page_width: int) -> None:
        super().__init__()
        self._context, self._log, self._page_width = context, log, page_width
        self.page: SidePage | None = None
        self._tabs = Choices({"Log": False, "Page": True}, self.show_page, Look.FLAT)
        self._both = row(log, gap=12)
        self.setLayout(column(self._tabs, (self._both, 1), gap=4))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._wants_page = True
        context.beside_changed.connect(self._follow)
        self._arrange()

    def show_page(self, wanted: bool) -> None:
        self._wants_page = wanted
        self._arrange()

    def set_page_width(self, width: int) -> None:
        self._page_width = width
        self._arrange()

    def _follow(self) -> None:
        self.show_page(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        is_open, has_room = bool(self._context.page_beside), self.window().width() >= _ROOM_FOR_BOTH
        if is_open and not self.page:
            # Late, as the Table starts without it.
            from rimward.ui.parts.pages.side_page import SidePage

            self.page = SidePage(self._context)
            self._both.addWidget(self.page)
        shows_page = is_open and (has_room or self._wants_page)
        self._tabs.setVisible(is_open and not has_room)
        self._tabs.set_value(shows_page)
        self._log.setVisible(has_room or not shows_page)
        if self.page:
            self.page.setFixedWidth(self._page_width)
            self.page.setVisible(shows_page)
