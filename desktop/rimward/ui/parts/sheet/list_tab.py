"""The base of the tabs that list belongings beside the editor of one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from rimward.operations.belongings import (
    Belonging,
    SheetList,
    give_from_library,
    remove_belonging,
    save_belonging,
)
from rimward.operations.library import copy_to_library
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import ForcePower, Talent
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Card, Part, column, row, scrolling
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import Run, quiet
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.editor import Editor
from rimward.ui.parts.editors.words import description, summary
from rimward.ui.parts.sheet.entries import Entry, EntryList, Listed
from rimward.ui.parts.sheet.section import Section
from rimward.ui.parts.sheet.usable import Usable

SIDE_WIDTH = 440
E = TypeVar("E", bound=Talent | Item | ForcePower)


class ListTab(Section):
    sheet_list: SheetList
    empty: str
    usable: Usable

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.opened: str | None = None
        self.editor: Editor | None = None
        tools = row(*self.tools(), gap=6)
        self._list, self._empty = (
            EntryList(self.describe, self.open),
            Label(self.empty, ink="quiet", wrap=True),
        )
        self._empty.setContentsMargins(5, 10, 0, 0)
        listing = Card(
            column(tools, scrolling(column(self._empty, self._list, STRETCH, gap=0)), gap=2), margin=10
        )
        self._page = column(STRETCH)
        self._keep = Chip("Keep in library", on_click=self._keep_copy, tip="For other characters to take")
        self._area = scrolling(self._page)
        buttons = row(
            Chip("Remove", on_click=self._discard), self._keep, STRETCH, Chip("Done", on_click=self.shut)
        )
        self._side = Card(column(self._area, buttons), margin=10)
        self._side.setFixedWidth(SIDE_WIDTH)
        self.panes = row((listing, 1), self._side)
        self.setLayout(self.panes)
        self._side.hide()

    def tools(self) -> Sequence[Part]:
        """What goes above the list."""
        raise NotImplementedError

    def entries(self) -> Sequence[Entry]:
        """What is listed, in order."""
        return self.sheet_list.of(self.character)

    def describe(self, entry: Any) -> Listed:
        raise NotImplementedError

    def refresh(self) -> None:
        self.usable = Usable(self.context, self.character)
        entry, listed = self.sheet_list.entry(self.character, self.opened), self.entries()
        self._list.set_values(listed, self.opened)
        self._empty.setVisible(not listed)
        self._side.setVisible(entry is not None)
        if entry:
            if not self.editor:
                self.editor = Editor(self.context, lambda: self.character.talents)
                self._page.insertWidget(0, self.editor)
                self.editor.show()
            self.editor.show_owner(self.owner_of(self.sheet_list, entry))
            self._keep.setVisible(isinstance(entry, Talent | Item))

    def open(self, entry_id: str | None) -> None:
        commit_typing(self)
        self.opened = entry_id
        self.refresh()
        if self.editor and entry_id:
            self.editor.turn_to([])

    def shut(self) -> None:
        self.open(None)

    def put(self, entry: Belonging) -> None:
        save_belonging(self.campaign, self.character.id, self.sheet_list, entry)

    def add(self, entry: Belonging) -> None:
        commit_typing(self)
        self.put(entry)
        self.open(entry.id)
        if self.editor:
            self.editor.form.focus_name()

    def offer_library(self, anchor: QWidget, entries: Sequence[Talent | Item]) -> None:
        if not entries:
            tell(anchor, "The library has none yet. Make one here, and choose Keep in library.")
            return
        self.offer(anchor, entries, partial(give_from_library, self.campaign, self.character.id))

    def offer(self, anchor: QWidget, entries: Sequence[E], take: Callable[[E], object]) -> None:
        book = self.context.book

        def about(entry: E) -> list[Run]:
            return [quiet(summary(entry, book) or " ".join(description(entry)[:80].split()), 11)]

        OptionList(anchor, [Option(each.name, each, about(each)) for each in entries], take)

    def _keep_copy(self) -> None:
        commit_typing(self)
        entry = self.sheet_list.entry(self.character, self.opened)
        copy_to_library(self.campaign, entry)
        tell(self._keep, f"{entry.name} is in the library.")

    def _discard(self) -> None:
        commit_typing(self)
        if self.editor and self.editor.remove_part():
            return
        remove_belonging(
            self.campaign,
            self.character.id,
            self.sheet_list,
            self.sheet_list.entry(self.character, self.opened),
        )
