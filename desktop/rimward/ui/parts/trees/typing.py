"""A tree as a grid of fields to type into, with a button in each gap for its link."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QCompleter

from rimward.rules.definitions.library import Library
from rimward.rules.text import folded
from rimward.rules.trees import editing
from rimward.rules.trees.tree import COLUMNS, MOST_ROWS, Cell, Tree, cell_id
from rimward.ui.kit.widgets.chip import ENTER_KEYS, Chip, Look, paint_focus
from rimward.ui.kit.widgets.fields import LineField, commit_typing
from rimward.ui.kit.widgets.focus import read_last
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.stepper import NumberField
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import Label, colour, set_tip
from rimward.ui.parts.trees.board import Board

Edit = Callable[[Tree], Tree]
_UPGRADES = ("Control", "Duration", "Magnitude", "Mastery", "Range", "Strength")


class _NameField(LineField):
    """Completes a name as it is typed. Enter goes on to the next cell."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.text():
            self.setModified(True)
        if event.key() in ENTER_KEYS:
            self.commit()
            self.focusNextChild()
            event.accept()


class _Slot(Card):
    """One place of the grid, which has a cell once it has a name."""

    def __init__(self, grid: "TypingGrid", row_: int, column_: int) -> None:
        super().__init__()
        self.setParent(grid)
        self.at, self._grid = (row_, column_), grid
        where = f"row {row_ + 1}, column {column_ + 1}"
        self.name = _NameField(f"Cell in {where}", self._typed, placeholder="Name", bold=True)
        completer = QCompleter(grid.names, self.name)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.name.setCompleter(completer)
        self._price = NumberField(f"Price in {where}", 0, 999, lambda n: self._change(price=n), size=12)
        self._xp = Label("XP", ink="quiet", size=11)
        self._wide = Chip(
            name=f"Width in {where}", look=Look.FLAT, padding=4, tip="Make it wider", on_click=self._widen
        )
        self._more = Chip(quiet("Rules ›", 11), name=f"Rules in {where}", look=Look.FLAT, padding=4)
        self._more.on_click = lambda: grid.on_open(cell_id(*self.at))
        for each in (self._price, self._wide, self._more):
            # Tab runs from name to name.
            each.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            each.setFixedHeight(20)
        foot = row(self._price, self._xp, STRETCH, self._wide, self._more, gap=0)
        self.setLayout(column(self.name, foot, STRETCH, gap=1, margin=4))

    def show_cell(self, tree: Tree, cell: Cell | None) -> None:
        is_base = cell is not None and cell is tree.base
        self.name.set_value(tree.name if is_base else cell.name if cell else "")
        self.name.setReadOnly(is_base)
        for each in (self._price, self._xp, self._more):
            each.setVisible(cell is not None)
        self._wide.setVisible(cell is not None and not tree.is_specialization)
        self._price.setFocusPolicy(
            Qt.FocusPolicy.ClickFocus if tree.is_specialization else Qt.FocusPolicy.StrongFocus
        )
        if cell:
            self._price.set_value(cell.price)
            self._wide.set_runs(quiet(f"{cell.span} wide", 11))

    def _typed(self, text: str) -> None:
        self._grid.edit(lambda tree: editing.with_name(tree, *self.at, text, self._grid.library))

    def _change(self, **changes: int) -> None:
        self._grid.edit(lambda tree: editing.with_cell(tree, *self.at, replace(tree.at[self.at], **changes)))  # type: ignore[arg-type]

    def _widen(self) -> None:
        """One column more, or back to one where there is no room."""
        commit_typing(self)
        tree = self._grid.tree
        end = tree.at[self.at].columns.stop
        self._change(
            span=tree.at[self.at].span + 1 if end < COLUMNS and (self.at[0], end) not in tree.at else 1
        )


class _Link(QAbstractButton):
    def __init__(self, grid: "TypingGrid", row_: int, column_: int, down: bool) -> None:
        super().__init__(grid)
        self.at, self.down, self._grid = (row_, column_), down, grid
        self.setAccessibleName(
            f"Link {'down' if down else 'right'} from row {row_ + 1}, column {column_ + 1}"
        )
        set_tip(self, "Click to link these two")
        self.setCheckable(True)
        # Or Enter would not run from one row of names to the next.
        read_last(self)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def nextCheckState(self) -> None:
        with refusals(self):
            commit_typing(self._grid)
            self._grid.edit(lambda tree: editing.with_link_toggled(tree, *self.at, down=self.down))

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = QRectF(self.rect())
        bar = (
            rect.adjusted(rect.width() / 2 - 3, 0, 3 - rect.width() / 2, 0)
            if self.down
            else rect.adjusted(0, rect.height() / 2 - 3, 0, 3 - rect.height() / 2)
        )
        with QPainter(self) as painter:
            if self.isChecked():
                painter.fillRect(bar, colour("accent"))
            else:
                dot = QRectF(rect.center().x() - 5, rect.center().y() - 5, 10, 10)
                paint_frame(painter, dot, colour("raised") if self.underMouse() else None, colour("quiet"), 5)
            if self.hasFocus():
                paint_focus(painter, rect.adjusted(-1, -1, 1, 1))


class TypingGrid(Board):
    """`edit` stores a change to the tree, and `on_open` gets the id of a cell whose rules are wanted."""

    def __init__(self, edit: Callable[[Edit], object], on_open: Callable[[str], object]) -> None:
        super().__init__(gap=20)
        self.edit, self.on_open = edit, on_open
        self.tree, self.library, self.names = Tree("None"), Library(), QStringListModel(self)
        self._slots: list[_Slot] = []
        self._links: list[_Link] = []

    def show_tree(self, tree: Tree, library: Library, rows: int) -> None:
        self.tree, self.library = tree, library
        known: Sequence[str] = (
            [e.name for e in library.talents if not e.is_ability] if tree.is_specialization else _UPGRADES
        )
        names = sorted({*known, *(each.name for each in tree.cells if each is not tree.base)}, key=folded)
        if names != self.names.stringList():
            self.names.setStringList(names)
        self.set_rows(min(rows, MOST_ROWS), 62)
        self._make_rows()
        for slot in self._slots:
            cell = tree.at.get(slot.at)
            slot.setVisible(not cell or cell.column == slot.at[1])
            slot.show_cell(tree, cell)
        for link in self._links:
            here, beyond = link.at, (link.at[0] + link.down, link.at[1] + (not link.down))
            link.setVisible(
                beyond[0] < self.rows and (here not in tree.at or tree.at[here] is not tree.at.get(beyond))
            )
            link.setChecked(cell_id(*here) in (tree.down if link.down else tree.across))
        self.arrange()

    def _make_rows(self) -> None:
        made = len(self._slots) // COLUMNS
        for at in range(made, self.rows):
            self._slots += [_Slot(self, at, each) for each in range(COLUMNS)]
        for at in range(made, self.rows):
            self._links += [_Link(self, at, each, False) for each in range(COLUMNS - 1)]
            self._links += [_Link(self, at, each, True) for each in range(COLUMNS)]

    def focus_first_empty(self) -> None:
        next((each for each in self._slots if each.at not in self.tree.at), self._slots[0]).name.setFocus()

    def arrange(self) -> None:
        for slot in self._slots:
            cell = self.tree.at.get(slot.at)
            slot.setGeometry(self.place(*slot.at, cell.span if cell else 1))
        for link in self._links:
            link.setGeometry(self.between(*link.at, down=link.down, thickness=60 if link.down else 40))
