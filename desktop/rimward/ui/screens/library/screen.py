"""The Library screen: the campaign's talents and items and the built-in talents, beside the editor of one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import Qt

from rimward.operations.belongings import give_from_library
from rimward.operations.library import (
    add_library_entry,
    edit_library_entry,
    remove_from_library,
    save_library_entry,
)
from rimward.queries.characters import character
from rimward.queries.library import library_entries, library_talents
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.catalogue import built_in_talents
from rimward.rules.limits import new_id
from rimward.rules.text import counted, folded
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Chip, Choices, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, OptionList, SearchField
from rimward.ui.kit.widgets.runs import BREAK, Run, quiet, strong
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.options import character_options
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.editor import Editor
from rimward.ui.parts.editors.item_forms import new_item
from rimward.ui.parts.editors.words import KINDS, description, dotted, state_mark, summary
from rimward.ui.parts.owners import Owner, with_id
from rimward.ui.parts.view import View

LibraryEntry: TypeAlias = Talent | Item
_ALL, _TALENT = "all", "talent"
_HINT = "Choose an entry to edit it or give it to somebody.\nChanges here alter no sheet."


def _kind(entry: LibraryEntry) -> str:
    return entry.kind if isinstance(entry, Item) else _TALENT


class LibraryScreen(View):
    topics = (Topic.CAMPAIGN, Topic.TALENTS, Topic.ITEMS)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._kind, self._chosen, self._filling = _ALL, "", False
        self._makers: dict[str, Callable[[], LibraryEntry]] = {
            each: partial(new_item, each) for each in KINDS
        }
        kinds: dict[str, str] = {label: each for each, label in KINDS.items()}
        if context.game.has_talents:
            self._makers, kinds = (
                {_TALENT: partial(Talent, "New talent"), **self._makers},
                {"Talents": _TALENT} | kinds,
            )
        self.list: RunList[LibraryEntry] = RunList("Library", self._describe)
        self.list.selectionModel().currentChanged.connect(self._moved)
        self.list.pressed.connect(self._moved)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._search = SearchField(self.list, "Search the library")
        self._search.textEdited.connect(self._filter)
        self._kinds = Choices({"All": _ALL} | kinds, self._show_kind, Look.FLAT)
        self._count = Label(ink="quiet")
        self._new = Chip("+ New", name="New entry", on_click=self._ask_kind)
        self._editor, self._built_in = Editor(context), Line(wrap=True)
        self._give = Chip("Give to…", on_click=self._ask_who, look=Look.PRIMARY)
        self._adopt = Chip("Change it for this campaign", on_click=self._copy_built_in)
        self._drop = Chip("Remove", on_click=self._remove)
        self._buttons = boxed(row(self._give, STRETCH, self._adopt, self._drop))
        self._hint = Label(_HINT, ink="quiet", wrap=True)
        side = Card(
            column(scrolling(column(self._hint, self._built_in, self._editor, STRETCH)), self._buttons)
        )
        side.setFixedWidth(480)
        top = row(
            Label("Library", size=20, bold=True),
            self._kinds,
            (self._search, 1),
            self._count,
            self._new,
            gap=14,
        )
        self.setLayout(column(top, (row((Card(column(self.list), margin=6), 1), side, gap=10), 1)))

    def refresh(self) -> None:
        entries = library_entries(self.campaign)
        self._index = sorted(((folded(each.name), each) for each in entries), key=lambda pair: pair[0])
        stock = built_in_talents(library_talents(self.campaign)) if self.context.game.has_talents else []
        self._index += [(folded(each.name), each) for each in stock]
        self._stock = {each.id for each in stock}
        self._filter()

    @property
    def current(self) -> LibraryEntry | None:
        return next((each for _, each in self._index if each.id == self._chosen), None)

    def _filter(self) -> None:
        words = folded(self._search.text()).split()
        found = [
            each
            for name, each in self._index
            if self._kind in (_ALL, _kind(each)) and all(word in name for word in words)
        ]
        self._filling, scrolled = True, self.list.verticalScrollBar().value()
        self.list.empty = (
            "Nothing matches."
            if self._index
            else "Nothing is here yet. Make an entry, keep one from a sheet, or import some."
        )
        self.list.set_values(
            found, next((at for at, each in enumerate(found) if each.id == self._chosen), -1)
        )
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)
        self._filling = False
        self._kinds.set_value(self._kind)
        self._count.setText(counted(len(found), "entry", "entries"))
        self._show_entry()

    def _show_entry(self) -> None:
        entry = self.current
        self._hint.setVisible(not entry)
        self._buttons.setVisible(bool(entry))
        is_stock = self._chosen in self._stock
        for each in (self._built_in, self._adopt):
            each.setVisible(is_stock)
        for own in (self._editor, self._drop):
            own.setVisible(bool(entry) and not is_stock)
        if isinstance(entry, Talent) and is_stock:
            lines: list[Run] = []
            for words in summary(entry, self.context.book).split(" · "):
                lines += [BREAK, words]
            lines += [BREAK, quiet(entry.description)]
            self._built_in.set_runs(strong(entry.name, size=17), state_mark(entry), *lines)
        elif entry:
            self._editor.show_owner(self._owner(entry))

    def _copy_built_in(self) -> None:
        """The copy has the same key, and so takes the built-in one's place in every list."""
        if entry := self.current:
            self._chosen = new_id()
            save_library_entry(self.campaign, replace(entry, id=self._chosen))
            self.list.scrollTo(self.list.currentIndex())
            self._editor.form.name.setFocus()

    def _owner(self, entry: LibraryEntry) -> Owner[LibraryEntry]:
        campaign = self.campaign
        return Owner(
            self.context.drafts,
            entry.id,
            f"Library, {entry.name}",
            entry,
            lambda: with_id(library_entries(campaign), entry.id),
            lambda new, _: edit_library_entry(campaign, new),
        )

    def _describe(self, entry: LibraryEntry) -> list[Run]:
        about = dotted(summary(entry, self.context.book)[:400], " ".join(description(entry)[:200].split()))
        kind = f"Built-in {_kind(entry)}" if entry.id in self._stock else _kind(entry).capitalize()
        state = [state_mark(entry)] if isinstance(entry, Talent) else []
        return [strong(entry.name), quiet(kind, 11), *state, BREAK, quiet(about or "No description", 12)]

    def _moved(self) -> None:
        if not self._filling and (entry := self.list.current) and entry.id != self._chosen:
            commit_typing(self)
            self._chosen = entry.id
            self._filter()

    def _show_kind(self, kind: str) -> None:
        self._kind = kind
        self._filter()

    def _ask_kind(self) -> None:
        options = [Option(kind.capitalize(), make) for kind, make in self._makers.items()]
        OptionList(self._new, options, lambda make: self._add(make()))

    def _add(self, entry: LibraryEntry) -> None:
        commit_typing(self)
        self._search.clear()
        self._chosen, self._kind = entry.id, self._kind if self._kind == _kind(entry) else _ALL
        add_library_entry(self.campaign, entry)
        self.list.scrollTo(self.list.currentIndex())
        self._editor.form.focus_name()

    def _ask_who(self) -> None:
        commit_typing(self)
        OptionList(self._give, character_options(self.context, set()), self._give_to)

    def _give_to(self, who: str) -> None:
        if entry := self.current:
            give_from_library(self.campaign, who, entry)
            tell(self._give, f"Gave {character(self.campaign, who).name} {entry.name}.")

    def _remove(self) -> None:
        commit_typing(self)
        if (entry := self.current) and not self._editor.remove_part():
            remove_from_library(self.campaign, entry)
            tell(self, f"{entry.name} is in the bin. Undo or Edit › Bin brings it back.")
