"""The Library screen: the definitions on one tab, and the bestiary on the other."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedLayout, QWidget

from rimward.queries.bestiary import find_stock
from rimward.ui.kit.widgets.chip import Choices
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import boxed, row
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.view import View
from rimward.ui.screens.library.definitions import Definitions

if TYPE_CHECKING:
    from rimward.ui.screens.library.bestiary import Bestiary


class LibraryScreen(View):
    topics = ()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._pages = QStackedLayout(self)
        self.definitions = Definitions(context, self._title(of_bestiary=False))
        self._pages.addWidget(self.definitions)
        self._bestiary: Bestiary | None = None

    def refresh(self) -> None:
        """Does nothing, as each tab keeps up by itself."""

    def show_entry(self, entry_id: str) -> None:
        """Opens a definition, or a stock adversary or vehicle."""
        if not self.context.for_player and find_stock(self.campaign, entry_id):
            self.show_bestiary().show_entry(entry_id)
        else:
            self._turn_to(self.definitions)
            self.definitions.show_entry(entry_id)

    def show_bestiary(self) -> "Bestiary":
        if not self._bestiary:
            # Late, as the screen opens without it.
            from rimward.ui.screens.library.bestiary import Bestiary

            self._bestiary = Bestiary(self.context, self._title(of_bestiary=True))
            self._pages.addWidget(self._bestiary)
        self._turn_to(self._bestiary)
        self._bestiary.search.setFocus()
        return self._bestiary

    def _turn_to(self, page: QWidget) -> None:
        commit_typing(self)
        self._pages.setCurrentWidget(page)

    def _choose_tab(self, of_bestiary: bool) -> None:
        if of_bestiary:
            self.show_bestiary()
        else:
            self._turn_to(self.definitions)
            self.definitions.search.setFocus()

    def _title(self, *, of_bestiary: bool) -> QWidget:
        """The screen's name and its tabs, which each tab has at the start of its own top row."""
        name = Label("Library", size=20, bold=True)
        if self.context.for_player:
            return name
        tabs = Choices({"Definitions": False, "Bestiary": True}, self._choose_tab)
        tabs.set_value(of_bestiary)
        tabs.setFixedSize(tabs.sizeHint())
        return boxed(row(name, tabs, gap=12))
