"""Rows, columns, cards and flows, in a line each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, TypeAlias, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QListView,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from rimward.ui.kit.theme.sheets import Sheet, dress
from rimward.ui.kit.theme.style import ROLES
from rimward.ui.kit.widgets.surface import Surface

_NESTED_LAYOUTS = 12
W = TypeVar("W", bound=QWidget)
T = TypeVar("T")
Box = TypeVar("Box", bound=QBoxLayout)

# None is a stretch, and (part, 1) is a part that takes the spare room.
Part: TypeAlias = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
STRETCH = None


def _fill(box: Box, parts: Sequence[Part], gap: int, margin: int) -> Box:
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    for entry in parts:
        part, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, stretch)
        else:
            box.addLayout(part, stretch)
    return box


def row(*parts: Part, gap: int = 8, margin: int = 0) -> QHBoxLayout:
    return _fill(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = 8, margin: int = 0) -> QVBoxLayout:
    return _fill(QVBoxLayout(), parts, gap, margin)


def boxed(layout: QLayout) -> QWidget:
    """A layout as one widget, to be shown, hidden or sized as a whole."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Card(Surface):
    edge, radius = "line", 10

    def __init__(self, layout: QLayout | None = None, *, margin: int = 12) -> None:
        super().__init__()
        if layout is not None:
            layout.setContentsMargins(margin, margin, margin, margin)
            self.setLayout(layout)

    def set_chosen(self, chosen: bool) -> None:
        self.edge = "accent" if chosen else "line"
        self.update()


def rule() -> QFrame:
    line = QFrame()
    line.setFixedHeight(1)
    line.setBackgroundRole(ROLES["line"])
    line.setAutoFillBackground(True)
    return line


def make_clear(area: QScrollArea | QListView) -> None:
    """Takes away a new scroll area's frame and ground, and gives it the theme's scroll bars."""
    area.setFrameShape(QFrame.Shape.NoFrame)
    # For a viewport that Qt made, PySide would first load every kind of widget, to find which it is.
    area.setViewport(QWidget())
    for bar in (area.verticalScrollBar(), area.horizontalScrollBar()):
        dress(bar, Sheet.SCROLL_BAR)


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    make_clear(area)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(contents := boxed(layout))
    contents.setAutoFillBackground(False)
    return area


class Folding(QWidget):
    """Two parts side by side or, in less than `width`, one above the other."""

    def __init__(self, first: Part, second: Part, width: int, *, gap: int = 8) -> None:
        super().__init__()
        self._width, self._box = width, row(first, second, gap=gap)
        self.setLayout(self._box)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def resizeEvent(self, event: QResizeEvent) -> None:
        way = QBoxLayout.Direction
        self._box.setDirection(way.TopToBottom if self.width() < self._width else way.LeftToRight)


class Flow(QLayout):
    """A row that runs on to further lines."""

    def __init__(self, *widgets: QWidget, gap: int = 6) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        # Qt asks for the same width dozens of times in one layout.
        self._heights: dict[int, int] = {}
        self.setSpacing(gap)
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def insert(self, place: int, widget: QWidget) -> None:
        self.addWidget(widget)
        self._items.insert(place, self._items.pop())

    def invalidate(self) -> None:
        self._heights = {}
        super().invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:  # type: ignore[override, unused-ignore]
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:  # type: ignore[override]
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = max((place.bottom() + 1 for _, place in self._places(width)), default=0)
        return self._heights[width]

    def height_if(self, shown: Mapping[QWidget, bool], width: int) -> int:
        """The height that it would have with some widgets shown or hidden. Trying it would repaint all."""
        widgets = [each for item in self._items if (each := item.widget())]
        hints = [each.sizeHint() for each in widgets if shown.get(each, not each.isHidden())]
        return max((place.bottom() + 1 for place in self._in_lines(hints, width)), default=0)

    def sizeHint(self) -> QSize:
        places = [place for _, place in self._places(1 << 20)]
        return (
            QSize(places[-1].right() + 1, max(place.height() for place in places)) if places else QSize(0, 0)
        )

    def minimumSize(self) -> QSize:
        return QSize(0, 0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> Iterator[tuple[QLayoutItem, QRect]]:
        shown = [item for item in self._items if not item.isEmpty()]
        return zip(shown, self._in_lines([item.sizeHint() for item in shown], width), strict=True)

    def _in_lines(self, hints: Sequence[QSize], width: int) -> Iterator[QRect]:
        height = max((hint.height() for hint in hints), default=0)
        x = y = 0
        for hint in hints:
            if x and x + hint.width() > width:
                x, y = 0, y + height + self.spacing()
            yield QRect(QPoint(x, y), QSize(min(hint.width(), width), height))
            x += hint.width() + self.spacing()


def finish_layouts() -> None:
    """Lays out all that has changed. Left to itself, a change climbs one layout between two paints."""
    for _ in range(_NESTED_LAYOUTS):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


class Repeater(Generic[W]):
    """A widget for each of some values. Reusing the widgets is quick, and keeps the focus where it is.

    They go at the layout's end or, in a `Flow`, `before` one of its widgets.
    """

    def __init__(self, layout: QLayout, make: Callable[[int], W], before: QWidget | None = None) -> None:
        self.layout, self._before = layout, before
        self.shown: list[W] = []
        self._make = make
        self._made: list[W] = []

    def pair(self, values: Sequence[T], *, show: bool = True) -> list[tuple[W, T]]:
        """A widget for each value. The spare ones are hidden, and with `show` the others are shown."""
        while len(self._made) < len(values):
            widget = self._make(len(self._made))
            if self._before and isinstance(self.layout, Flow):
                self.layout.insert(self.layout.indexOf(self._before), widget)
            else:
                self.layout.addWidget(widget)
            self._made.append(widget)
        for place, widget in enumerate(self._made):
            # Showing a widget that has no parent yet would make it a window.
            if (show and widget.parentWidget()) or place >= len(values):
                widget.setVisible(place < len(values))
        self.shown = self._made[: len(values)]
        return list(zip(self.shown, values, strict=True))
