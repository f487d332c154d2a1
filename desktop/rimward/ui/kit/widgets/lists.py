"""Long lists whose rows are runs of words, dice and symbols."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, QStringListModel, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from rimward.ui.kit.widgets.chip import ENTER_KEYS, paint_focus
from rimward.ui.kit.widgets.clipboard import copy, open_menu, written
from rimward.ui.kit.widgets.layout import make_clear
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.runs import Run, Typeset, spoken, typeset
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import colour

T = TypeVar("T")
Index: TypeAlias = QModelIndex | QPersistentModelIndex
_PADDING = 6


class RunList(QListView, Generic[T]):
    """A list with a row for each value, made of the runs that `describe` gives.

    `wrap` gives rows of any height with lines between; otherwise all are as tall as the first.
    """

    def __init__(
        self,
        name: str,
        describe: Callable[[T], Sequence[Run]],
        on_pick: Callable[[T], object] | None = None,
        *,
        wrap: bool = False,
        empty: str = "",
    ) -> None:
        super().__init__()
        make_clear(self)
        self.values: Sequence[T] = ()
        self.describe, self.wrap, self.empty = describe, wrap, empty
        self._on_pick = on_pick
        # Whether wrapped rows show the current one while another control has the focus.
        self.marks_current = False
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setAccessibleName(name)
        self.setUniformItemSizes(not wrap)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(24)
        self.setMouseTracking(True)
        self.clicked.connect(self._clicked)
        if wrap and not on_pick:
            self.allow_selecting()

    def allow_selecting(self) -> None:
        """Lets several rows be selected, with Shift, Ctrl or a drag, and gives them a menu to copy them."""
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)

    @property
    def selects_several(self) -> bool:
        return self.selectionMode() is QListView.SelectionMode.ExtendedSelection

    def copy(self) -> None:
        """Copies the selected rows, or else the current one, or else the first."""
        places = sorted(each.row() for each in self.selectedIndexes()) or [max(self.currentIndex().row(), 0)]
        if self.values:
            copy(self, "\n\n".join(written(self.describe(self.values[at])) for at in places))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.selects_several and self.values:
            open_menu(self, event.globalPos(), {"Copy": self.copy, "Select all": self.selectAll})
        else:
            event.ignore()

    def _clicked(self) -> None:
        adding = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
        if not (self.selects_several and QApplication.keyboardModifiers() & adding):
            self.pick_current()

    def set_values(self, values: Sequence[T], current: int = -1) -> None:
        self.values = values
        self._model.setStringList([""] * len(values))
        if 0 <= current < len(values):
            self.setCurrentIndex(self._model.index(current))

    def extend(self, more: Sequence[T]) -> None:
        if more:
            self.values = [*self.values, *more]
            self._model.insertRows(self._model.rowCount(), len(more))

    @property
    def current(self) -> T | None:
        return self.values[self.currentIndex().row()] if self.currentIndex().isValid() else None

    @property
    def shows_focus(self) -> bool:
        return self.hasFocus() and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)

    def pick_current(self) -> None:
        if self._on_pick and self.currentIndex().isValid():
            with refusals(self):
                self._on_pick(self.values[self.currentIndex().row()])

    def row_text(self, place: int) -> str:
        return spoken(self.describe(self.values[place]))

    def page(self, place: int) -> Typeset:
        # Wrapped rows always leave room for the scrollbar, or its coming would make them overlap.
        beside_the_bar = self.contentsRect().width() - self.verticalScrollBar().sizeHint().width()
        width = max((beside_the_bar if self.wrap else self.viewport().width()) - 2 * _PADDING, 20)
        return typeset(tuple(self.describe(self.values[place])), width, self.wrap)

    def page_height(self, place: int) -> int:
        return self.page(place).size.height()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.pick_current()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.values:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("quiet"))
                room = self.viewport().rect().adjusted(_PADDING, _PADDING, -_PADDING, 0)
                painter.drawText(room, Qt.TextFlag.TextWordWrap, self.empty)
        if self.shows_focus and not self.currentIndex().isValid():
            with QPainter(self.viewport()) as painter:
                paint_focus(painter, QRectF(self.viewport().rect()))


class _Model(QStringListModel):
    """Its strings only keep the count, for which Qt asks twice a row, too often to be answered in Python."""

    def __init__(self, view: RunList[Any]) -> None:
        super().__init__(view)
        self._view = view

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        readable = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
        return self._view.row_text(index.row()) if readable and index.isValid() else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: RunList[Any]) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        height = self._view.page_height(index.row())
        return QSize(20, height + 2 * _PADDING + (3 if self._view.wrap else 0))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        # Late, as the first paint needs none of its hundreds of enums.
        from PySide6.QtWidgets import QStyle

        view, rect = self._view, QRectF(self._view.visualRect(index))
        state: QStyle.StateFlag = option.state  # type: ignore[attr-defined]
        is_current = index == view.currentIndex() and (view.hasFocus() or not view.wrap or view.marks_current)
        painter.save()
        if view.wrap:
            painter.fillRect(
                QRectF(_PADDING, rect.bottom() - 1, rect.width() - 2 * _PADDING, 1), colour("line")
            )
        is_selected = view.selects_several and view.hasFocus() and state & QStyle.StateFlag.State_Selected
        if is_current or is_selected or state & QStyle.StateFlag.State_MouseOver:
            paint_frame(
                painter, rect, colour("raised"), colour("edge") if is_current or is_selected else None, 6
            )
        if is_current and view.shows_focus:
            paint_focus(painter, rect)
        page = view.page(index.row())
        page.paint(painter, QPointF(_PADDING, rect.top() + (rect.height() - page.size.height()) // 2))
        painter.restore()
