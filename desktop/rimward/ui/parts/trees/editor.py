"""The window in which a tree is typed in or changed. Each change is stored as it is made."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from rimward.operations.library import (
    add_library_entry,
    copy_to_library,
    edit_library_entry,
    save_library_entry,
)
from rimward.queries.characters import find_character
from rimward.queries.library import catalogue, library
from rimward.rules.limits import new_id
from rimward.rules.trees import editing
from rimward.rules.trees.placing import with_layout
from rimward.rules.trees.tree import MOST_ROWS, Tree, TreeKind
from rimward.storage.notice import LIBRARY_TOPICS
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row, scrolling
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.advancement.buyer import Buyer
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.editor import Editor
from rimward.ui.parts.owners import Owner, with_id
from rimward.ui.parts.trees.typing import Edit, TypingGrid
from rimward.ui.parts.view import View

_HINT = "Type the start of each name, and Enter. Click between two cells to link them."


class _Typing(View):
    topics = (*View.topics, *LIBRARY_TOPICS)

    def __init__(
        self, context: Context, read: Callable[[], Tree | None], store: Callable[[Tree], object]
    ) -> None:
        super().__init__(context)
        self._read, self._store, self._rows, self._cell = read, store, 0, ""
        self.grid = TypingGrid(self._edit, self._open)
        self.editor = Editor(context)
        self._back = Chip("‹ The whole tree", look=Look.FLAT, padding=4, on_click=partial(self._open, ""))
        self._shared = Label(ink="quiet", wrap=True)
        self.more = Chip("+ Row", on_click=self._add_row)
        side = Card(column(scrolling(column(self._back, self._shared, self.editor, STRETCH))))
        side.setFixedWidth(400)
        self.setLayout(row((scrolling(column(self.grid)), 1), side, gap=12))

    def refresh(self) -> None:
        if not (tree := self._read()):
            self.window().close()
            return
        self._rows = max(self._rows, tree.rows, editing.USUAL_ROWS[tree.kind])
        offered = catalogue(self.campaign)
        self.grid.show_tree(tree, offered, self._rows)
        self.more.setEnabled(self._rows < MOST_ROWS)
        owner = Owner(
            self.context.drafts,
            ("tree", tree.id),
            tree.name,
            tree,
            self._read,
            lambda new, _: self._store(new),
        )
        cell = tree.cell.get(self._cell)
        is_shared = bool(cell and tree.is_specialization and offered.find("talents", cell.talent.key))
        self._back.setVisible(cell is not None)
        self._shared.setText(
            f"{cell.name} is the same in every tree. Change it in the library." if cell else ""
        )
        self._shared.setVisible(is_shared)
        self.editor.setVisible(not is_shared)
        self.editor.show_owner(_of_a_cell(owner, cell.id) if cell and not is_shared else owner)

    def _edit(self, change: Edit) -> None:
        if tree := self._read():
            self._store(change(tree))

    def _open(self, cell: str) -> None:
        commit_typing(self)
        self._cell = cell
        self.refresh()

    def _add_row(self) -> None:
        self._rows += 1
        self.refresh()


def _of_a_cell(owner: Owner[Tree], cell_id: str) -> Owner[Any]:
    """What a cell gives, as a talent or an upgrade, which is the same in each cell that has it."""

    def get(tree: Tree) -> Any:
        cell = tree.cell.get(cell_id)
        return cell and (
            replace(tree.gift(cell), id=cell_id, name=cell.name)
            if tree.kind is TreeKind.POWER
            else cell.talent
        )

    def put(tree: Tree, new: Any) -> Tree:
        old = tree.cell[cell_id].talent
        talent = (
            replace(old, name=new.name, text=new.text, own_rules=new.own_rules)
            if tree.kind is TreeKind.POWER
            else new
        )
        return editing.with_talent(tree, old.key, talent)

    return owner.part(cell_id, get(owner.value), get, put, owner.value.cell[cell_id].name)


class TreeEditor(Dialog):
    def __init__(
        self,
        anchor: QWidget,
        context: Context,
        read: Callable[[], Tree | None],
        store: Callable[[Tree], object],
        *more: Chip,
    ) -> None:
        super().__init__(anchor, "Edit a tree")
        self._typing = _Typing(context, read, store)
        done = Chip("Done", look=Look.PRIMARY, on_click=self.accept)
        self.set_main_button(done)
        foot = row(self._typing.more, (Label(_HINT, ink="quiet"), 1), *more, done)
        self.setLayout(column((self._typing, 1), foot, gap=10, margin=16))
        self.resize(1240, 600)
        self.use_large_windows()
        self.open()
        self._typing.grid.focus_first_empty()

    def done(self, result: int) -> None:
        commit_typing(self)
        super().done(result)


def edit_a_library_tree(anchor: QWidget, context: Context, tree_id: str) -> TreeEditor:
    campaign = context.campaign
    return TreeEditor(
        anchor,
        context,
        lambda: with_id(library(campaign).trees, tree_id),
        partial(edit_library_entry, campaign),
    )


def type_in_a_new_tree(anchor: QWidget, buyer: Buyer, kind: TreeKind, then: Callable[[Tree], object]) -> None:
    """Makes a tree in the library, and gives it to `then` once it has been typed in."""
    assert buyer.context
    campaign, tree = buyer.context.campaign, editing.new_tree(f"New {kind.label}", kind)
    add_library_entry(campaign, tree)

    def finished(_: int) -> None:
        if typed := with_id(library(campaign).trees, tree.id):
            then(typed)

    edit_a_library_tree(anchor, buyer.context, tree.id).finished.connect(finished)


def edit_a_sheets_tree(anchor: QWidget, buyer: Buyer, tree: Tree) -> None:
    """Edits the sheet's own copy. One that has no cells yet is typed into the library, for everybody."""
    assert buyer.context
    campaign, who = buyer.context.campaign, buyer.character
    if not tree.cells:
        kept = library(campaign).by_address.get((tree.kind, tree.key))
        if not kept:
            save_library_entry(
                campaign, kept := Tree(tree.name, key=tree.key, id=new_id(), careers=(who.career_key,))
            )
        edit_a_library_tree(anchor, buyer.context, kept.id)
        return

    def read() -> Tree | None:
        sheet = find_character(campaign, who.id)
        return (sheet.tree(tree.id) or tree) if sheet else None

    def keep() -> None:
        commit_typing(chip.window())
        copy_to_library(campaign, read() or tree)
        tell(chip, f"{tree.name} is in the library.")

    chip = Chip("Keep in library", tip="For other characters to take", on_click=keep)
    TreeEditor(
        anchor,
        buyer.context,
        read,
        lambda new: buyer.change(f"Change the tree of {tree.name}", partial(with_layout, new=new)),
        chip,
    )
