"""Everyone's pool in every skill."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from rimward.queries.characters import party
from rimward.queries.party import Cell, party_grid
from rimward.rules.checks.plan import Approach
from rimward.rules.text import signed
from rimward.ui.kit.theme.sheets import Sheet, dress
from rimward.ui.kit.widgets.chip import ENTER_KEYS, HEIGHT
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Run, Words, pool_runs, quiet, spoken, strong, typeset
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import Label, as_tip, colour
from rimward.ui.parts.context import Context

_COLUMN_WIDTH, _NAMES_WIDTH, _LOWEST_ROW = 120, 180, 17
# What the title, the names, the margins and a scroll bar take from the window.
_FRAME_HEIGHT, _FRAME_WIDTH = 110, 40


def _cell_runs(cell: Cell) -> tuple[Run, ...]:
    pool = cell.pool
    dice = [Words(signed(pool.bonus), bold=cell.best)] if pool.has_numbers else pool_runs(pool, 13)
    return (*(dice or [quiet("–")]), *([strong("★", "accent_text", 12)] if cell.best else []))


class _CellPainter(QStyledItemDelegate):
    def __init__(self, table: "SkillTable") -> None:
        super().__init__(table)
        self._table = table

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        cell = self._table.cells[index.row()][index.column()]
        rect = QRectF(self._table.visualRect(index))
        painter.save()
        painter.fillRect(QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1), colour("line"))
        edge = colour("accent") if index == self._table.currentIndex() else None
        paint_frame(painter, rect.adjusted(2, 0, -2, -1), colour("raised") if cell.best else None, edge, 5)
        page = typeset(_cell_runs(cell), int(rect.width()) - 16)
        page.paint(painter, QPointF(rect.left() + 8, rect.top() + (rect.height() - page.size.height()) // 2))
        painter.restore()


class SkillTable(QTableWidget):
    def __init__(self, context: Context, on_pick: Callable[[Approach], object]) -> None:
        grid, pcs = party_grid(context.campaign), party(context.campaign)
        super().__init__(len(grid), len(pcs))
        self.cells = list(grid.values())
        self._on_pick = on_pick
        self.setAccessibleName("Party grid")
        self.setHorizontalHeaderLabels([pc.name for pc in pcs])
        self.setVerticalHeaderLabels([skill.name for skill in grid])
        for at, (skill, cells) in enumerate(grid.items()):
            for place, (pc, cell) in enumerate(zip(pcs, cells, strict=True)):
                item = QTableWidgetItem()
                words = f"{pc.name} · {skill.name}" + (", the party's best" if cell.best else "")
                item.setToolTip(as_tip(words))
                item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{words}: {spoken(_cell_runs(cell))}")
                self.setItem(at, place, item)
        self.setItemDelegate(_CellPainter(self))
        self._set_style()
        self.cellEntered.connect(self.setCurrentCell)
        self.cellClicked.connect(self._pick)

    def _set_style(self) -> None:
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setCornerButtonEnabled(False)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setSectionsClickable(False)
            header.setMinimumSectionSize(_LOWEST_ROW)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
            header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.horizontalHeader().setDefaultSectionSize(_COLUMN_WIDTH)
        self.horizontalHeader().setFixedHeight(HEIGHT)
        self.verticalHeader().setFixedWidth(_NAMES_WIDTH)
        dress(self, Sheet.TABLE)

    def fit_within(self, width: int, height: int) -> None:
        """Sizes the table to at most this width and height.

        Rows close up to show all the skills at once; past that, the table scrolls under its headings.
        """
        pitch = max(min(height // self.rowCount(), HEIGHT), _LOWEST_ROW)
        self.verticalHeader().setDefaultSectionSize(pitch)
        wide, tall = _NAMES_WIDTH + self.columnCount() * _COLUMN_WIDTH, self.rowCount() * pitch
        bar = self.style().pixelMetric(QStyle.PixelMetric.PM_ScrollBarExtent)
        self.setFixedSize(
            min(wide + bar * (tall > height) + 2, width),
            min(tall, height) + bar * (wide > width) + HEIGHT + 2,
        )

    def _pick(self, skill: int, pc: int) -> None:
        with refusals(self):
            self._on_pick(self.cells[skill][pc].approach)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            self._pick(self.currentRow(), self.currentColumn())
        else:
            super().keyPressEvent(event)


class PartyGrid(Popover):
    def __init__(self, context: Context, anchor: QWidget, load: Callable[[Approach], object]) -> None:
        super().__init__(anchor)
        self._load = load
        self.table = table = SkillTable(context, self._pick)
        table.fit_within(anchor.window().width() - _FRAME_WIDTH, anchor.window().height() - _FRAME_HEIGHT)
        table.setCurrentCell(0, 0)
        hint = Label("★ marks the best. A click loads the check.", ink="quiet", size=12)
        self.open(
            column(row(Label("Party grid", size=17, bold=True), STRETCH, hint), table, gap=4), focus=table
        )

    def _pick(self, approach: Approach) -> None:
        self._load(approach)
        self.close()
