"""Tab goes through a window in the order of its layouts, and shows where it is.

Qt's own order is that in which controls were made, and on a Mac it has only text fields and lists.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile
from typing import cast

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QGridLayout,
    QLayout,
    QPlainTextEdit,
    QScrollArea,
    QWidget,
)

from rimward.ui.kit.widgets.chip import paint_focus
from rimward.ui.kit.widgets.lists import RunList

# The property of an area that takes the focus only to be read.
TO_READ = "to_read"
_MARGIN = 24
_DOWNWARDS, _LAST = "reads_downwards", "reads_last"


def in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    """The widget and all that is shown in it: as its layouts list them, and then the rest by place."""
    yield widget
    for child in _shown_in(widget):
        yield from in_reading_order(child)


def _shown_in(widget: QWidget) -> list[QWidget]:
    children = [each for each in widget.children() if isinstance(each, QWidget)]
    children = [each for each in children if not each.isHidden() and not each.isWindow()]
    laid_out = list(_laid_out(layout, children)) if (layout := widget.layout()) else []
    known = set(laid_out)
    return [*laid_out, *sorted((each for each in children if each not in known), key=_place_of)]


def _round_from(start: QWidget, window: QWidget) -> Iterator[QWidget]:
    """All that is read after `start`, and then all before it. It looks no further than it is asked."""
    yield from islice(in_reading_order(start), 1, None)
    widget = start
    while widget is not window:
        beside = _shown_in(around := widget.parentWidget())
        for later in beside[beside.index(widget) + 1 :]:
            yield from in_reading_order(later)
        widget = around
    yield from takewhile(lambda each: each is not start, in_reading_order(window))


def _place_of(widget: QWidget) -> tuple[bool, int, int]:
    return bool(widget.property(_LAST)), widget.y(), widget.x()


def read_last(widget: QWidget) -> None:
    """Has Tab come to a widget that is in no layout only after those that it lies among."""
    widget.setProperty(_LAST, True)


def _laid_out(layout: QLayout, children: list[QWidget]) -> Iterator[QWidget]:
    # Asked by `indexOf`, as PySide would go on taking an item from `itemAt` for alive after Qt deletes it.
    parts: list[QWidget | QLayout] = [each for each in layout.children() if isinstance(each, QLayout)]
    parts += children
    places = {at: part for part in parts if (at := layout.indexOf(part)) >= 0}
    for at in sorted(places, key=partial(_turn_of, layout)):
        part = places[at]
        yield from _laid_out(part, children) if isinstance(part, QLayout) else [part]


def _turn_of(layout: QLayout, at: int) -> tuple[int, int]:
    if not isinstance(layout, QGridLayout):
        return at, 0
    row, column, _, _ = cast(tuple[int, int, int, int], layout.getItemPosition(at))
    return (column, row) if layout.property(_DOWNWARDS) else (row, column)


def read_downwards(grid: QGridLayout) -> None:
    """Has Tab go down each column of a grid, for one that is a list set in columns."""
    grid.setProperty(_DOWNWARDS, True)


def _is_tab_stop(widget: QWidget) -> bool:
    takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    return bool(takes_tab) and widget.isEnabled() and not widget.focusProxy() and not _is_covered(widget)


def _is_covered(widget: QWidget) -> bool:
    """Whether it lies under something else, such as a drawer. What is only scrolled out of view does not."""
    window, seen, around = widget.window(), widget.rect(), widget
    while around is not window:
        around = around.parentWidget()
        seen &= QRectF(widget.mapFrom(around, QPointF()), around.size()).toRect()
    points = () if seen.isEmpty() else (seen.topLeft(), seen.center(), seen.bottomRight())
    on_top = (window.childAt(widget.mapTo(window, each)) for each in points)
    return bool(points) and all(
        each and not widget.isAncestorOf(each) and not each.isAncestorOf(widget) for each in on_top
    )


def move_focus(window: QWidget, forwards: bool) -> bool:
    """A window's `focusNextPrevChild`. From a whole screen that has the focus, Tab goes into it."""
    now = window.focusWidget() or window
    while now is not window and not (now.window() is window.window() and now.isVisibleTo(window)):
        now = now.parentWidget() or window
    ahead = _round_from(now, window)
    stop = next(filter(_is_tab_stop, ahead if forwards else reversed(list(ahead))), None)
    if stop:
        window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        stop.setFocus(Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason)
        _bring_into_view(stop)
        if stop.hasFocus() and _needs_a_ring(stop):
            _Ring(stop)
    return stop is not None


def _bring_into_view(stop: QWidget) -> None:
    """Scrolls to it. A scroll area does that by itself only when Tab began inside it."""
    around: QWidget | None = stop.parentWidget()
    while around:
        if isinstance(around, QScrollArea) and around.widget().isAncestorOf(stop):
            # Not `ensureWidgetVisible`, which shows only a field's cursor, and the middle of what is tall.
            for down in (min(stop.height(), around.viewport().height()), 0):
                point = stop.mapTo(around.widget(), QPointF(0, down)).toPoint()
                around.ensureVisible(point.x(), point.y(), 0, _MARGIN)
        around = None if around.isWindow() else around.parentWidget()


def _needs_a_ring(stop: QWidget) -> bool:
    """Whether it is an area to read, which has no look of its own for the focus."""
    if isinstance(stop, QAbstractScrollArea):
        return not isinstance(stop, RunList | QPlainTextEdit)
    return bool(stop.property(TO_READ))


class _Ring(QWidget):
    """An outline over a widget, for as long as that has the focus."""

    def __init__(self, around: QWidget) -> None:
        super().__init__(around)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(around.rect())
        around.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        around = self.parentWidget()
        if event.type() is QEvent.Type.Resize:
            self.setGeometry(around.rect())
        elif event.type() is QEvent.Type.FocusOut and around.window().focusWidget() is not around:
            self.hide()
            self.deleteLater()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_focus(painter, QRectF(self.rect()).adjusted(-1, -1, 1, 1), radius=8)
