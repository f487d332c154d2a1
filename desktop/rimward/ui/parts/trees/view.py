"""One tree of a character, beside the chosen cell, the plan and the ledger."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import available
from rimward.rules.mechanisms.names import name_of
from rimward.rules.trees.buying import with_goal, with_mentor
from rimward.rules.trees.placing import all_placed, placeable
from rimward.rules.trees.standing import cheapest_way, standing
from rimward.rules.trees.tree import Tree, TreeKind
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.room import side_width
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.advancement.buyer import Buyer
from rimward.ui.parts.advancement.ledger import ShortLedger
from rimward.ui.parts.trees.detail import CellDetail, way_runs
from rimward.ui.parts.trees.grid import TreeGrid
from rimward.ui.parts.trees.offering import is_on_approval

_GAP, _LEAST_LEDGER = 6, 84


class TreeView(QWidget):
    _buyer: Buyer
    _tree: Tree

    def __init__(self, on_preview: Callable[[Character | None], object]) -> None:
        super().__init__()
        self._chosen: dict[str, str] = {}
        self._detail = CellDetail(on_preview)
        self.grid = TreeGrid(self._choose, self._act)
        # Connected to its own method, the grid would lose its role.
        self._detail.main.clicked.connect(lambda: self.grid.take_focus())
        self._foot = Label(ink="quiet", size=12)
        self._place = Chip(
            "Place the talents that I have",
            tip="For a sheet from before it had trees",
            on_click=self._place_all,
        )
        self._mentor = Chip(
            name="Mentor", tip="A mentor takes 5 XP off the power itself", on_click=self._toggle_mentor
        )
        self._about = Chip(
            quiet("About this tree", 12), look=Look.FLAT, padding=5, on_click=partial(self._choose, "")
        )
        for chip in (self._place, self._mentor, self._about):
            chip.setFixedHeight(22)
        self._planned = Line(wrap=True)
        drop = Chip(
            quiet("Drop", 12), name="Drop the plan", look=Look.FLAT, padding=5, on_click=self._drop_plan
        )
        drop.setFixedHeight(20)
        self._plan = Card(column(row(heading("My plan"), STRETCH, drop), self._planned, gap=2), margin=10)
        foot = row((self._foot, 1), self._place, self._mentor, self._about, gap=4)
        board = Card(column((scrolling(column(self.grid)), 1), foot, gap=4), margin=10)
        self._ledger = ShortLedger()
        self._ledger.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        # The cell's card is served first, up to the height that `_share_the_side` allows it.
        side = column((self._detail, 1000), self._plan, (self._ledger, 1), gap=_GAP)
        self.setLayout(row((board, 1), side, gap=_GAP))
        self._detail.reworded.connect(self._share_the_side)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for each in (self._detail, self._plan, self._ledger):
            each.setFixedWidth(side_width(self, 240, 300, 440))
        self._share_the_side()

    def _share_the_side(self) -> None:
        """The ledger has what the chosen cell and the plan leave, if that is enough to read."""
        width = self._detail.width()
        wanted = self._detail.height_at(width)
        plan = 0 if self._plan.isHidden() else self._plan.heightForWidth(width) + _GAP
        has_room = self.height() - wanted - plan >= _LEAST_LEDGER
        self._ledger.setVisible(has_room)
        self._detail.setMaximumHeight(wanted if has_room else self.maximumHeight())

    def show_tree(self, buyer: Buyer, tree: Tree) -> None:
        self._buyer, self._tree = buyer, tree
        who, chosen = buyer.character, self._chosen.get(tree.id, "")
        way = cheapest_way(who, tree, chosen)
        way = way if way[1:] else cheapest_way(who, tree, tree.goal)
        self.grid.show_tree(tree, standing(who, tree), buyer.book, chosen, [cell.id for cell, _ in way])
        self._show_plan()
        self._ledger.set_buyer(buyer)
        focused = self.window().focusWidget()
        self._detail.show_cell(buyer, tree, tree.cell.get(chosen))
        if focused and self._detail.isAncestorOf(focused) and focused.isHidden():
            # Or Qt hands the keys of a button that has gone to the ledger.
            self.grid.take_focus()
        skills = ", ".join(name_of(key, buyer.book) for key in tree.skills)
        unlinked = "Its links are not known. Import the data set, or edit the tree." * (
            not tree.has_links and tree.rows > 1
        )
        self._foot.setText(unlinked or (skills and f"Career skills from this tree: {skills}"))
        is_owned = not (buyer.creating or is_on_approval(who, tree))
        self._place.setVisible(
            is_owned
            and any(placeable(who, tree, each, surely=True) for each in tree.cells)
            and not tree.owned
        )
        self._mentor.setVisible(tree.kind is TreeKind.POWER and not tree.owned)
        self._mentor.set_ticked(tree.has_mentor, "With a mentor")
        self._about.setVisible(chosen in tree.cell)

    def start(self) -> None:
        """Takes the keys, with the cell chosen that has to be bought first, if there is one."""
        if base := self._tree.base:
            self._choose(base.id)
        self.grid.take_focus()

    def _show_plan(self) -> None:
        who = self._buyer.character
        tree = next((each for each in who.trees if each.goal), None)
        way = cheapest_way(who, tree, tree.goal) if tree else []
        self._plan.setVisible(bool(way))
        if tree and way:
            title = way[-1][0].name + (f", {tree.name}" if tree.id != self._tree.id else "")
            self._planned.set_runs(*way_runs(way, available(who.ledger), title))

    def _choose(self, cell: str) -> None:
        self._chosen[self._tree.id] = cell
        self.show_tree(self._buyer, self._tree)

    def _act(self) -> None:
        """Buys the chosen cell. A whole specialization is dear, so it takes a second Enter."""
        if not self._detail.main.isVisible():
            return
        if is_on_approval(self._buyer.character, self._tree):
            self._detail.main.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self._detail.main.click()

    def _place_all(self) -> None:
        self._buyer.change(f"Place talents in {self._tree.name}", partial(all_placed, tree=self._tree))

    def _toggle_mentor(self) -> None:
        self._buyer.change(
            "Change the mentor", partial(with_mentor, tree=self._tree, has_one=not self._tree.has_mentor)
        )

    def _drop_plan(self) -> None:
        tree = next(each for each in self._buyer.character.trees if each.goal)
        self._buyer.change("Drop the plan", partial(with_goal, tree=tree, goal=""))
