"""The Library's first tab: all the definitions on offer in the campaign, beside the editor of one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.belongings import give_from_library
from rimward.operations.library import (
    add_library_entry,
    edit_library_entry,
    remove_from_library,
    save_library_entry,
)
from rimward.queries.characters import character
from rimward.queries.library import catalogue, library, library_twins, on_this_computer
from rimward.rules.characters.item import Attachment, Item
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.library import SHELVES, Definition, address, kind_name
from rimward.rules.definitions.motives import Motive, MotiveKind
from rimward.rules.definitions.origins import Career
from rimward.rules.definitions.species import Species
from rimward.rules.games import Game
from rimward.rules.limits import new_id
from rimward.rules.text import counted, folded
from rimward.rules.trees.editing import new_tree
from rimward.rules.trees.tree import Tree, TreeKind
from rimward.rules.trees.words import without_pages
from rimward.storage.notice import LIBRARY_TOPICS, Topic
from rimward.ui.kit.widgets.chip import Chip, Choices, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, OptionList, SearchField
from rimward.ui.kit.widgets.prose import line_runs
from rimward.ui.kit.widgets.room import side_width
from rimward.ui.kit.widgets.runs import BREAK, Run, quiet, strong
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.options import character_options
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.editor import Editor
from rimward.ui.parts.editors.item_forms import new_item
from rimward.ui.parts.editors.words import (
    KINDS,
    definition_runs,
    description,
    dotted,
    filed,
    state_mark,
    summary,
)
from rimward.ui.parts.owners import Owner, with_id
from rimward.ui.parts.view import View

_ALL = "all"
_HINT = "Choose an entry to edit it or give it to somebody.\nChanges here alter no sheet."


def _kind(entry: Definition) -> str:
    return entry.kind if isinstance(entry, Item) else SHELVES[type(entry)]


def _makers(game: Game) -> dict[str, Callable[[], Definition]]:
    """What makes a new entry of each kind that the game has, by the kind's name."""
    items: dict[str, Callable[[], Definition]] = {
        each.capitalize(): partial(new_item, each) for each in KINDS
    }
    if not game.has_talents:
        return items
    return {
        "Talent": partial(Talent, "New talent"),
        **items,
        "Attachment": partial(Attachment, "New attachment"),
        "Species": partial(Species, "New species"),
        "Career": partial(Career, "New career"),
        **{
            each.label: partial(new_tree, f"New {each.label}".replace("w S", "w s"), each)
            for each in TreeKind
        },
        **{each.capitalize(): partial(Motive, f"New {each}", each) for each in MotiveKind},
    }


class Definitions(View):
    """`title` goes at the start of the top row."""

    topics = (Topic.CAMPAIGN, *LIBRARY_TOPICS)

    def __init__(self, context: Context, title: QWidget) -> None:
        super().__init__(context)
        self._kind, self._chosen, self._filling = _ALL, "", False
        kinds: dict[str, str] = {label: each for each, label in KINDS.items()}
        if context.game.has_talents:
            shelves = {each.capitalize(): each for each in SHELVES.values() if each != "items"}
            kinds = {"Talents": "talents"} | kinds | shelves
        self.list: RunList[Definition] = RunList("Library", self._describe)
        self.list.selectionModel().currentChanged.connect(self._moved)
        self.list.pressed.connect(self._moved)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.search = SearchField(self.list, "Search the library")
        self.search.textEdited.connect(self._filter)
        self._kinds = Choices({"All": _ALL} | kinds, self._show_kind, Look.FLAT, 9)
        self._count = Label(ink="quiet")
        self._new = Chip("+ New", name="New entry", on_click=self._ask_kind)
        self._editor, self._built_in = Editor(context), Line(wrap=True)
        self._give = Chip("Give to…", on_click=self._ask_who, look=Look.PRIMARY)
        self._adopt = Chip(
            "Change it for me" if context.for_player else "Change it for this campaign",
            on_click=self._copy_built_in,
        )
        self._drop = Chip("Remove", on_click=self._remove)
        self._cells = Chip("Edit its cells…", on_click=self._edit_cells, look=Look.PRIMARY)
        self._buttons = boxed(row(self._give, self._cells, STRETCH, self._adopt, self._drop))
        self._hint = Label(_HINT, ink="quiet", wrap=True)
        side = Card(
            column(scrolling(column(self._hint, self._built_in, self._editor, STRETCH)), self._buttons)
        )
        self._side = side
        actions = [
            Chip(label, on_click=partial(self._run, label))
            for label in ("Game data…", *["Give the library to the players…"] * (not context.for_player))
        ]
        top = row(title, (self.search, 1), self._count, self._new, *actions, gap=10)
        shelves_card = Card(column(self._kinds, (self.list, 1), gap=4), margin=6)
        self.setLayout(column(top, (row((shelves_card, 1), side, gap=10), 1)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._side.setFixedWidth(side_width(self, 480, 480, 1100))

    def _run(self, label: str) -> None:
        self.context.menu_items[label].trigger()

    def show_entry(self, entry_id: str) -> None:
        """Opens a definition or, for a near-duplicate, the entry that stands for it."""
        twin = library_twins(self.campaign).get(entry_id)
        wanted = twin.id if twin else entry_id
        if all(each.id != wanted for each in (*library(self.campaign), *catalogue(self.campaign))):
            raise Refusal("That entry is no longer in the library.")
        commit_typing(self)
        self.search.clear()
        self._chosen, self._kind = wanted, _ALL
        self.refresh()
        self.list.scrollTo(self.list.currentIndex())

    def refresh(self) -> None:
        own, kept = library(self.campaign), on_this_computer(self.context.game)
        self._twins = library_twins(self.campaign)
        self._merged = {each.id for each in self._twins.values()}
        # The campaign's own come first, and as they are stored.
        others = [each for each in catalogue(self.campaign) if address(each) not in own.by_address]
        self._index = [
            (folded(each.name), each)
            for entries in (own, others)
            for each in sorted(entries, key=lambda each: filed(each.name))
            if each.id not in self._twins or each.id == self._chosen
        ]
        self._stock = {
            e.id: "This computer's" if address(e) in kept.by_address else "Built-in" for e in others
        }
        self._filter()

    @property
    def current(self) -> Definition | None:
        return next((each for _, each in self._index if each.id == self._chosen), None)

    def _filter(self) -> None:
        words = folded(self.search.text()).split()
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
        before = self.list.current
        self.list.set_values(
            found, next((at for at, each in enumerate(found) if each.id == self._chosen), -1)
        )
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)
        # A new name is filed elsewhere.
        if before and (now := self.list.current) and now.id == before.id and now.name != before.name:
            self.list.scrollTo(self.list.currentIndex())
        self._filling = False
        self._kinds.set_value(self._kind)
        self._count.setText(counted(len(found), "entry", "entries"))
        self._show_chosen()

    def _show_chosen(self) -> None:
        entry, is_stock = self.current, self._chosen in self._stock
        self._hint.setVisible(not entry)
        self._buttons.setVisible(bool(entry))
        self._give.setVisible(isinstance(entry, Talent | Item) and not self.context.for_player)
        self._cells.setVisible(isinstance(entry, Tree) and not is_stock)
        for each in (self._built_in, self._adopt):
            each.setVisible(is_stock)
        for own in (self._editor, self._drop):
            own.setVisible(bool(entry) and not is_stock)
        if entry and is_stock:
            self._built_in.set_runs(*definition_runs(entry, self.context.book))
        elif entry:
            self._editor.show_owner(self._owner(entry))

    def _edit_cells(self) -> None:
        # Late, as the screen opens without it.
        from rimward.ui.parts.trees.editor import edit_a_library_tree

        commit_typing(self)
        edit_a_library_tree(self, self.context, self._chosen)

    def _copy_built_in(self) -> None:
        """The copy has the same key, and so takes the built-in one's place in every list."""
        if entry := self.current:
            self._chosen = new_id()
            save_library_entry(self.campaign, replace(entry, id=self._chosen))
            self.list.scrollTo(self.list.currentIndex())
            self._editor.form.name.setFocus()

    def _owner(self, entry: Definition) -> Owner[Definition]:
        campaign = self.campaign
        return Owner(
            self.context.drafts,
            entry.id,
            f"Library, {entry.name}",
            entry,
            lambda: with_id(library(campaign), entry.id),
            lambda new, _: edit_library_entry(campaign, new),
        )

    def _describe(self, entry: Definition) -> list[Run]:
        about = dotted(
            summary(entry, self.context.book)[:400], " ".join(without_pages(description(entry))[:200].split())
        )
        whose = self._stock.get(entry.id)
        kind = f"{whose} {kind_name(entry).lower().replace('force', 'Force')}" if whose else kind_name(entry)
        state = [state_mark(entry)] if isinstance(entry, Talent) else []
        line = line_runs(about or "No description", "quiet", 12, wraps=False)
        kind += " · in more than one source" * (entry.id in self._merged)
        return [strong(entry.name), quiet(kind, 11), *state, BREAK, *line]

    def _moved(self) -> None:
        if not self._filling and (entry := self.list.current) and entry.id != self._chosen:
            commit_typing(self)
            self._chosen = entry.id
            self._filter()

    def _show_kind(self, kind: str) -> None:
        self._kind = kind
        self._filter()

    def _ask_kind(self) -> None:
        options = [Option(kind, make) for kind, make in _makers(self.context.game).items()]
        OptionList(self._new, options, lambda make: self._add(make()))

    def _add(self, entry: Definition) -> None:
        commit_typing(self)
        self.search.clear()
        self._chosen, self._kind = entry.id, self._kind if self._kind == _kind(entry) else _ALL
        add_library_entry(self.campaign, entry)
        self.list.scrollTo(self.list.currentIndex())
        self._editor.form.focus_name()

    def _ask_who(self) -> None:
        commit_typing(self)
        OptionList(self._give, character_options(self.context, set()), self._give_to)

    def _give_to(self, who: str) -> None:
        if isinstance(entry := self.current, Talent | Item):
            give_from_library(self.campaign, who, entry)
            tell(self._give, f"Gave {character(self.campaign, who).name} {entry.name}.")

    def _remove(self) -> None:
        commit_typing(self)
        if (entry := self.current) and not self._editor.remove_part():
            remove_from_library(self.campaign, entry)
            tell(self, f"{entry.name} is in the bin. Undo or Edit › Bin brings it back.")
