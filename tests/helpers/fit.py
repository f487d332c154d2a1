"""Finds text that is clipped or overlaps, and controls that are off the edge or lack the theme."""

from itertools import combinations

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QScrollBar,
    QTextEdit,
    QWidget,
)

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import Message
from rimward.ui.kit.widgets.meter import Bar
from rimward.ui.kit.widgets.room import Pane
from rimward.ui.kit.widgets.runs import typeset
from rimward.ui.kit.widgets.stepper import NumberField
from rimward.ui.screens.player.dice_drawer import DiceDrawer
from tests.helpers.driving import settle

# Text may end in an ellipsis only where this many pixels of it are left to read.
READABLE = 64
# A line of text has this much air above and below its letters.
_AIR = 3
_SHORTEST_TRACK = 16
_FLOATING = (Message, DiceDrawer)


def misfits(root, window):
    """What is wrong in `root`, which is the main `window` or a dialog or popover over it, in words."""
    settle()
    widgets = [each for each in root.findChildren(QWidget) if each.isVisible() and each.window() is root]
    found = [
        f"{_name(each)} {fault}"
        for each in widgets
        for fault in (_off_edge(each), _cut(each), _bare(each))
        if fault
    ]
    for parent in (root, *widgets):
        found += _overlaps(parent)
    if not _place(window).contains(_place(root)):
        found.append(f"{_name(root)} lies outside the window, at {_place(root).getRect()}")
    return list(dict.fromkeys(found))


def _place(widget):
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


def _name(widget):
    words = widget.text() if isinstance(widget, QLabel | Line | Chip) else widget.accessibleName()
    owner = widget.parentWidget()
    while owner and type(owner).__module__.startswith(("PySide6", "rimward.ui.kit")):
        owner = owner.parentWidget()
    return f"{type(widget).__name__} {words[:30]!r} in {type(owner).__name__}"


def _off_edge(widget):
    parent = widget.parentWidget()
    area = parent.parentWidget()
    if isinstance(area, QAbstractScrollArea) and area.viewport() is parent:
        slides = area.verticalScrollBarPolicy() is Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        over = widget.width() - parent.width()
        if isinstance(area, QScrollArea) and over > 0 and (isinstance(area, Pane) or not slides):
            return f"is {over} too wide for its scroll area"
    elif not widget.size().isEmpty() and not parent.rect().adjusted(-1, -1, 1, 1).contains(widget.geometry()):
        return f"at {widget.geometry().getRect()} is off the edge of {parent.size().toTuple()}"
    return ""


def _bare(widget):
    kinds = (QLineEdit, QPlainTextEdit, QTextEdit, QScrollBar)
    if not isinstance(widget, kinds) or isinstance(widget, NumberField):
        return ""
    # A scroll bar may have its look from the list or text box that it belongs to.
    wanted, wearer = "QScrollBar" if isinstance(widget, QScrollBar) else "QMenu", widget
    while wearer and wanted not in wearer.styleSheet():
        wearer = wearer.parentWidget() if isinstance(widget, QScrollBar) else None
    return "" if wearer else "is not dressed"


def _cut(widget):
    width, height = widget.width(), widget.height()
    if isinstance(widget, QLabel) and widget.text():
        wraps = widget.wordWrap()
        tall = widget.heightForWidth(width) if wraps else widget.fontMetrics().height()
        wide = 0 if wraps else widget.fontMetrics().horizontalAdvance(widget.text())
    elif isinstance(widget, Line) and widget.runs:
        wraps = widget.sizePolicy().hasHeightForWidth()
        tall, wide = widget.heightForWidth(width), 0 if wraps else widget.sizeHint().width()
    elif isinstance(widget, Chip) and widget.runs:
        tall, wide = typeset(widget.runs).size.height(), typeset(widget.runs).size.width()
        if wide > width - 2 * widget._padding and len(widget.text()) <= 16:
            return f"is shortened to {width}"
    elif isinstance(widget, QLineEdit):
        tall, wide = widget.fontMetrics().height(), widget.fontMetrics().horizontalAdvance(widget.text())
    elif isinstance(widget, Bar):
        left = round(widget.track().width())
        return f"has only {left} between its name and its figures" if left < _SHORTEST_TRACK else ""
    elif isinstance(widget, RunList) and widget.values:
        return _cut_rows(widget)
    else:
        return ""
    if tall > height + _AIR:
        return f"needs a height of {tall}, and has {height}"
    return f"needs a width of {wide}, and has {width}" if width < min(wide, READABLE) else ""


def _cut_rows(rows):
    if rows.viewport().height() < min(rows.sizeHintForRow(0), 40):
        return f"is only {rows.height()} high"
    for place in range(min(len(rows.values), 8)):
        if rows.page_height(place) > rows.visualRect(rows.model().index(place, 0)).height():
            return f"has a row that runs into the next: {rows.row_text(place)[:30]!r}"
    return ""


def _overlaps(parent):
    if isinstance(parent, QAbstractScrollArea):
        return []
    children = [
        each
        for each in parent.children()
        if isinstance(each, QWidget)
        and each.isVisible()
        and not (each.isWindow() or isinstance(each, _FLOATING))
    ]
    places = [
        (each, each.geometry().adjusted(1, 1, -1, -1)) for each in children if not each.size().isEmpty()
    ]
    return [
        f"{_name(one)} overlaps {_name(other)}"
        for (one, here), (other, there) in combinations(places, 2)
        if here.intersects(there)
    ]
