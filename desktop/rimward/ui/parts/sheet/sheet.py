"""The frame of a character sheet, filled with the sections that the campaign's game supplies."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from rimward.queries.characters import find_character
from rimward.storage.notice import LIBRARY_TOPICS
from rimward.ui.kit.widgets.chip import Choices, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import Card, boxed, column, row
from rimward.ui.kit.widgets.room import is_small
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.designs import DESIGNS
from rimward.ui.parts.sheet.header import Identity, KindPicker
from rimward.ui.parts.sheet.portrait import Portrait
from rimward.ui.parts.sheet.purse import Figures, Purse
from rimward.ui.parts.sheet.section import Section
from rimward.ui.parts.view import View

# In a lower window, the bands would leave a list room for two entries.
_LOW = 620


class Sheet(View):
    """One character's sheet: a header, tabs, and bands of figures above the open tab.

    `buttons` are its owner's, and go at the end of the header. A tab is made when it is first opened,
    and only the open one is kept up to date.
    """

    topics = (*View.topics, *LIBRARY_TOPICS)

    def __init__(self, context: Context, buttons: Sequence[QWidget] = ()) -> None:
        super().__init__(context)
        self._design = design = DESIGNS[context.game.key]
        self.character_id: str | None = None
        portrait, self._identity = Portrait(context), Identity(context)
        header = [
            Purse(context, self.show_tab),
            *(make(context) for make in design.header),
            KindPicker(context, design.kinds),
        ]
        bands, asides = [make(context) for make in design.bands], [make(context) for make in design.asides]
        particulars = design.particulars(context)
        self._sections = [portrait, self._identity, particulars, *header, *asides]
        self._bands, self._figures = bands, Figures(context)
        self._banded = boxed(column(*bands, gap=6))
        self._tabs: dict[str, Section] = {}
        self._titles = Choices({title: title for title in design.tabs}, self.show_tab, Look.FLAT, 9)
        self._titles.flow.setSpacing(0)
        self._pages = QStackedLayout()
        top = row(portrait, (column(row((self._identity, 1), *header, *buttons), particulars, gap=0), 1))
        card = Card(top)
        top.setContentsMargins(9, 6, 12, 6)
        self.setLayout(
            column(
                card, row((self._titles, 1), *asides), self._banded, self._figures, (self._pages, 1), gap=6
            )
        )
        # None stands for the first tab that suits the character: for an adversary, the stat block.
        self._wanted: str | None = None
        self._first = ""
        self._room = False, False

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._room != (room := (is_small(self), self._is_low)):
            self._room = room
            self.refresh_if_shown()

    @property
    def _is_low(self) -> bool:
        return self.window().height() < _LOW

    def show_character(self, character_id: str | None) -> None:
        if character_id != self.character_id:
            commit_typing(self)
            self.character_id = character_id
            self.refresh_if_shown()

    def show_tab(self, title: str) -> None:
        commit_typing(self)
        self._wanted = None if title == self._first else title
        # Or Qt would hand the focus to a field of the next tab, with its text selected.
        if (old := self._pages.currentWidget()) and old.isAncestorOf(self.window().focusWidget()):
            self.setFocus()
        self.refresh_if_shown()
        if title in self._tabs and not self._titles.chips[title].hasFocus():
            self._tabs[title].came_forward()

    def focus_name(self) -> None:
        self._identity.name.setFocus()
        self._identity.name.selectAll()

    def refresh(self) -> None:
        character = find_character(self.campaign, self.character_id) if self.character_id else None
        if character:
            suited = self._design.titles(character, for_player=self.context.for_player)
            for title, chip in self._titles.chips.items():
                chip.setVisible(title in suited)
            self._first = suited[0]
            title = self._wanted if self._wanted in suited else self._first
            self._titles.set_value(title)
            self._pages.setCurrentWidget(tab := self._tab(title))
            for section in (*self._sections, self._figures, tab):
                section.set_character(character)
            wants_room = tab.wants_room or (tab.needs_height and self._is_low)
            self._figures.setVisible(wants_room)
            self._banded.setHidden(wants_room)
            for band in () if wants_room else self._bands:
                band.set_character(character)

    def _tab(self, title: str) -> Section:
        if title not in self._tabs:
            self._tabs[title] = tab = self._design.tabs[title](self.context)
            tab.turned.connect(self.refresh_if_shown)
            tab.previewed.connect(self._figures.preview)
            self._pages.addWidget(tab)
        return self._tabs[title]
