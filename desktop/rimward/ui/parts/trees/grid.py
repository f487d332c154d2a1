"""A tree as boxes and links, to choose a cell in by mouse or by the arrow keys."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import partial
from itertools import chain

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton

from rimward.frozen import frozen
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import listed
from rimward.rules.trees.standing import Standing, price_of
from rimward.rules.trees.tree import Cell, Gained, Tree
from rimward.rules.trees.words import at_length, gist
from rimward.ui.kit.theme.style import FONT_PIXELS
from rimward.ui.kit.widgets.access import Role, set_role, set_spoken_value
from rimward.ui.kit.widgets.chip import ENTER_KEYS, paint_focus
from rimward.ui.kit.widgets.prose import prose_runs
from rimward.ui.kit.widgets.runs import Typeset, Words, typeset
from rimward.ui.kit.widgets.text import colour, set_tip
from rimward.ui.parts.trees.board import Board

_PADDING = 9
# Up to this size a cell has the usual type, which then grows with it, by at most a half.
_USUAL_WIDTH, _USUAL_HEIGHT, _LARGEST = 300, 110, 1.5
_NARROW = 170
_MOST_LETTERS = 600
_MOVES: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


class CellState(StrEnum):
    OWNED = "owned"
    FREE = "free"
    GRANTED = "granted"
    OPEN = "open"
    CLOSED = "closed"

    @property
    def is_had(self) -> bool:
        return self not in (CellState.OPEN, CellState.CLOSED)


@frozen
class _Look:
    name: str = ""
    gist: str = ""
    text: str = ""
    price: int = 0
    state: CellState = CellState.CLOSED
    is_chosen: bool = False
    is_on_the_way: bool = False
    is_spare: bool = False

    @property
    def mark(self) -> Words:
        if self.state.is_had:
            return Words("✓" if self.state is CellState.OWNED else f"✓ {self.state}", "accent_text", size=12)
        if self.state is CellState.OPEN:
            return Words(f"{self.price} XP", "accent_text", True, 12)
        return Words(
            f"{'› ' * self.is_on_the_way}{'free' if self.is_spare else self.price}",
            "advantage" if self.is_on_the_way else "quiet",
            size=12,
        )


def _tinted(ink: str, alpha: int) -> QColor:
    tint = colour(ink)
    tint.setAlpha(alpha)
    return tint


def _ways_from(tree: Tree, cell: Cell) -> list[str]:
    """The ways in which links lead from a cell, for those who cannot see them."""
    ways = set()
    for one, other, column in tree.links:
        if cell.id == one.id:
            ways.add("right" if column is None else "down")
        elif cell.id == other.id:
            ways.add("left" if column is None else "up")
    return [way for way in ("up", "down", "left", "right") if way in ways]


class CellButton(QAbstractButton):
    def __init__(self, grid: "TreeGrid") -> None:
        super().__init__(grid)
        set_role(self, Role.TreeItem)
        self._grid, self.look = grid, _Look()
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def set_look(self, look: _Look, cell: Cell, links: Sequence[str]) -> None:
        """`links` has the ways in which links lead from it, such as "down"."""
        self.look = look
        self.setAccessibleName(f"{look.name}, row {cell.row + 1}, column {cell.column + 1}")
        price = "free once a link reaches it" if look.is_spare else f"{look.price} XP"
        set_tip(self, f"{look.name}: {look.state}, {price}\n{look.gist}".strip())
        linked = f"linked {listed(links)}" if links else "no links"
        set_spoken_value(self, f"{look.state}, {price}, {linked}")
        self.update()

    def text(self) -> str:
        return f"{self.look.name} {self.look.mark.text}"

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES:
            self._grid.move_by(*_MOVES[event.key()])
        elif event.key() in ENTER_KEYS:
            self._grid.act(self)
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._grid.act(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, rect = self.look, QRectF(self.rect()).adjusted(1, 1, -1, -1)
        is_closed = look.state is CellState.CLOSED
        edge = "accent" if look.state.is_had else "edge" if is_closed else "quiet"
        pen = QPen(colour("advantage" if look.is_on_the_way else edge), 1.2)
        pen.setStyle(Qt.PenStyle.DashLine if look.state is CellState.FREE else Qt.PenStyle.SolidLine)
        fill = (
            _tinted("accent", 46) if look.state.is_had else _tinted("ground" if is_closed else "raised", 150)
        )
        scale = max(1, min(self.width() / _USUAL_WIDTH, self.height() / _USUAL_HEIGHT, _LARGEST))
        is_narrow = self.width() < _NARROW
        padding, top = (5, 1) if is_narrow else (round(_PADDING * scale), round(6 * scale))
        room = self.width() - 2 * padding
        # In a narrow cell the name needs the room more than the price's unit does.
        sign = look.mark.text.removesuffix(" XP").partition(" g")[0] if is_narrow else look.mark.text
        mark = typeset((replace(look.mark, text=sign, size=round((12 - is_narrow) * scale)),))
        title = Words(
            look.name, "quiet" if is_closed else "text", True, round((FONT_PIXELS - 2 * is_narrow) * scale)
        )
        beside = max(room - round(mark.size.width()) - 4, 1)
        name = typeset((title,), beside, True)
        if 2 * top + name.size.height() > self.height():
            name = typeset((title,), beside)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour("text"), 2) if look.is_chosen else pen)
            painter.setBrush(fill.lighter(115) if self.underMouse() else fill)
            painter.drawRoundedRect(rect, 8, 8)
            if self.hasFocus() and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
                paint_focus(painter, rect.adjusted(1, 1, -1, -1))
            name.paint(painter, QPointF(padding, top + is_narrow))
            mark.paint(painter, QPointF(self.width() - padding - mark.size.width(), top + 1))
            below = top + 1 + name.size.height()
            if page := self._what_it_does(room, self.height() - 3 - below, round(11 * scale)):
                page.paint(painter, QPointF(padding, below))

    def _what_it_does(self, width: int, height: float, size: int) -> Typeset | None:
        """All that there is to say if that fits, and otherwise as much of the gist as does."""
        words = self.look.gist.split()
        cut = (" ".join(words[:kept]) + "…" * (kept < len(words)) for kept in range(len(words), 0, -1))
        texts = chain([self.look.text] * (self.height() > _USUAL_HEIGHT), cut)
        pages = (typeset(tuple(prose_runs(each, "quiet", size)), max(width, 1), True) for each in texts)
        return next((each for each in pages if each.size.height() <= height), None)


class TreeGrid(Board):
    """`on_choose` gets the id of a cell that is clicked or reached, and `on_act` follows Enter."""

    def __init__(self, on_choose: Callable[[str], object], on_act: Callable[[], object]) -> None:
        super().__init__(gap=14)
        set_role(self, Role.Tree)
        self._on_choose, self._on_act = on_choose, on_act
        self._tree, self._now, self._chosen = Tree("None"), Standing(frozenset(), frozenset(), {}), ""
        self._way: Collection[str] = ()
        self._buttons: list[CellButton] = []
        self.setAccessibleName("Tree")

    def show_tree(self, tree: Tree, now: Standing, book: Rulebook, chosen: str, way: Collection[str]) -> None:
        had_focus = any(each.hasFocus() for each in self._buttons)
        self._tree, self._now, self._chosen, self._way = tree, now, chosen, way
        while len(self._buttons) < len(tree.cells):
            self._buttons.append(button := CellButton(self))
            button.clicked.connect(partial(self._clicked, len(self._buttons) - 1))
        for button in self._buttons[len(tree.cells) :]:
            button.hide()
        for button, cell in zip(self._buttons, tree.cells, strict=False):
            held, gift = tree.held.get(cell.id), tree.gift(cell)
            name = (
                held.name
                if held and tree.is_specialization
                else tree.name
                if cell is tree.base
                else cell.name
            )
            marks = cell.id == chosen, cell.id in way, cell.id in now.spare
            button.set_look(
                _Look(
                    name,
                    gist(gift, book),
                    at_length(gift, book)[:_MOST_LETTERS],
                    price_of(tree, cell),
                    self._state(cell),
                    *marks,
                ),
                cell,
                _ways_from(tree, cell),
            )
            # One stop for Tab, and the arrow keys within it.
            is_the_stop = cell.id == (chosen if chosen in tree.cell else tree.cells[0].id)
            button.setFocusPolicy(Qt.FocusPolicy.StrongFocus if is_the_stop else Qt.FocusPolicy.ClickFocus)
            button.show()
            if had_focus and cell.id == chosen:
                button.setFocus()
        set_spoken_value(self, f"{tree.name}, {len(now.owned)} of {len(tree.cells)} owned")
        self.set_rows(tree.rows)
        self.arrange()

    def take_focus(self) -> None:
        """Gives the keys to the chosen cell, or else to the first."""
        at = next((at for at, cell in enumerate(self._tree.cells) if cell.id == self._chosen), 0)
        self._buttons[at].setFocus()

    def _state(self, cell: Cell) -> CellState:
        if held := self._tree.held.get(cell.id):
            return CellState.GRANTED if held.how is Gained.GRANTED else CellState.OWNED
        if cell.id in self._now.free:
            return CellState.FREE
        return CellState.OPEN if cell.id in self._now.open else CellState.CLOSED

    def _clicked(self, at: int, checked: bool = False) -> None:
        self._on_choose(self._tree.cells[at].id)

    def act(self, button: CellButton) -> None:
        """Enter on a cell that is not chosen yet only chooses it."""
        cell = self._tree.cells[self._buttons.index(button)]
        if cell.id == self._chosen:
            self._on_act()
        else:
            self._on_choose(cell.id)

    def move_by(self, down: int, right: int) -> None:
        """Goes to the next cell that way, past any gap."""
        if not (start := self._tree.cell.get(self._chosen)):
            self._on_choose(self._tree.cells[0].id)
            return
        if down:
            beyond = [each for each in self._tree.cells if (each.row - start.row) * down > 0]
        else:
            beyond = [
                e for e in self._tree.cells if e.row == start.row and (e.column - start.column) * right > 0
            ]

        def distance(cell: Cell) -> tuple[int, int]:
            return abs(cell.row - start.row), min(abs(each - start.column) for each in cell.columns)

        if beyond:
            self._on_choose(min(beyond, key=distance).id)

    def arrange(self) -> None:
        for button, cell in zip(self._buttons, self._tree.cells, strict=False):
            button.setGeometry(self.place(cell.row, cell.column, cell.span))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        owned = self._now.owned
        with QPainter(self) as painter:
            for one, other, column in self._tree.links:
                ends = {one.id, other.id}
                is_the_way = bool(ends - owned) and all(each in self._way or each in owned for each in ends)
                tint = (
                    colour("accent")
                    if ends <= owned
                    else _tinted("accent", 130)
                    if ends & owned
                    else colour("edge")
                )
                place = self.between(
                    one.row,
                    one.columns[-1] if column is None else column,
                    down=column is not None,
                    thickness=5,
                )
                painter.fillRect(place, colour("advantage") if is_the_way else tint)
