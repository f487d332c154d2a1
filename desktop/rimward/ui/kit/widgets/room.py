"""Keeps windows, dialogs and popovers within the room that there is, scrolling what cannot fit."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QLayout, QScrollArea, QWidget

from rimward.ui.kit.widgets.layout import boxed, column, make_clear

# What a 1366 by 768 laptop at 125% leaves for a window. Everything fits it without scrolling sideways.
SMALLEST = QSize(1090, 560)
# A window under this size gives up what it can do without.
_ROOMY = QSize(1280, 640)
_USUAL, _LARGE = 1366, 2560
_REVEALED = 90


class Pane(QScrollArea):
    """Fills itself with `contents`, and scrolls only while it is smaller than `least`."""

    def __init__(self, contents: QWidget, least: QSize | None = None) -> None:
        super().__init__()
        make_clear(self)
        self._least = least
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidgetResizable(least is None)
        self.setWidget(contents)
        contents.setAutoFillBackground(False)
        QApplication.instance().focusChanged.connect(self._follow_focus)  # type: ignore[union-attr]

    def sizeHint(self) -> QSize:
        return self.widget().sizeHint() + QSize(self.verticalScrollBar().sizeHint().width(), 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._least:
            whole, bar = self.maximumViewportSize(), self.verticalScrollBar().sizeHint().width()
            bars = QSize(
                bar * (whole.height() < self._least.height()), bar * (whole.width() < self._least.width())
            )
            self.widget().setFixedSize((whole - bars).expandedTo(self._least))
        super().resizeEvent(event)

    def reveal(self, part: QWidget, around: int = _REVEALED) -> None:
        """Scrolls to `part` and so many pixels `around` it, once the layout has settled."""

        def scroll() -> None:
            if part.isVisible():
                self.ensureWidgetVisible(part, 0, around)

        QTimer.singleShot(0, part, scroll)

    def start_again(self, part: QWidget) -> None:
        """Scrolls as near to the top as leaves `part` in view."""
        self.verticalScrollBar().setValue(0)
        self.reveal(part, 4)

    def _follow_focus(self, _: QWidget | None, now: QWidget | None) -> None:
        if now and self.widget().isAncestorOf(now) and now.height() < self.height():
            self.ensureWidgetVisible(now, 8, 8)


def is_small(widget: QWidget) -> bool:
    """Whether the widget's window is too narrow or too low for the usual arrangement."""
    return widget.window().width() < _ROOMY.width() or is_low(widget)


def is_low(widget: QWidget) -> bool:
    return widget.window().height() < _ROOMY.height()


def side_width(screen: QWidget, smallest: int, usual: int, largest: int) -> int:
    """A side column's width in this window, given what it is in the smallest, a laptop's and a large one."""
    width = screen.window().width()
    start, end, low, high = (
        (SMALLEST.width(), _USUAL, smallest, usual) if width < _USUAL else (_USUAL, _LARGE, usual, largest)
    )
    return round(low + (high - low) * max(0, min((width - start) / (end - start), 1)))


def room_around(anchor: QWidget) -> QRect:
    """Where something that opens at `anchor` may lie: over the main window, and on the monitor."""
    main = anchor.window()
    while behind := main.parentWidget():
        main = behind.window()
    room, screen = QRect(main.mapToGlobal(QPoint()), main.size()), anchor.screen().availableGeometry()
    if room.width() > screen.width() and room.width() >= SMALLEST.width():
        # A window that spans monitors, or has none.
        return room
    room.setSize(room.size().expandedTo(SMALLEST).boundedTo(screen.size()))
    # A dialog may have been dragged off the window.
    if not room.contains(middle := anchor.mapToGlobal(anchor.rect().center())):
        room.moveCenter(middle)
    return _moved_into(room, screen)


def height_for(window: QWidget, width: int) -> int:
    """How tall the window would like to be at this width."""
    pane = _pane(window)
    contents = pane.widget() if pane else window
    frame = 2 * window.contentsMargins().top() if pane else 0
    if contents.hasHeightForWidth():
        return contents.heightForWidth(width - frame) + frame
    return contents.sizeHint().height() + frame


def least_size(window: QWidget) -> QSize:
    """The size below which the window's contents would be squeezed, at its present width."""
    if not (layout := window.layout()):
        return QSize()
    least = layout.totalMinimumSize()
    if _pane(window):
        least.setHeight(height_for(window, window.width()))
    elif layout.hasHeightForWidth():
        least.setHeight(max(least.height(), layout.totalMinimumHeightForWidth(window.width())))
    return least


def keep_within(window: QWidget, room: QRect) -> None:
    """Shrinks and moves a dialog or popover until it is within `room`. What no longer fits then scrolls."""
    if window.width() > room.width() or window.height() > room.height():
        size, least = window.size().boundedTo(room.size()), least_size(window)
        too_wide = window.width() > room.width() and least.width() > room.width()
        if (too_wide or least.height() > room.height()) and not _pane(window):
            _make_scroll(window)
        window.setMinimumSize(window.minimumSize().boundedTo(size))
        window.resize(size)
    place = QRect(window.mapToGlobal(QPoint()) if window.isVisible() else window.pos(), window.size())
    if not room.contains(place):
        window.move(window.pos() + _moved_into(place, room).topLeft() - place.topLeft())


def grow_to_hold(window: QWidget, size: QSize) -> None:
    """Grows a window towards `size`, as far as its monitor goes."""
    screen = window.screen().availableGeometry()
    frame = window.frameGeometry().size() - window.size()
    wanted = window.size().expandedTo(size.boundedTo(screen.size() - frame))
    if wanted != window.size():
        window.resize(wanted)
        window.move(_moved_into(QRect(window.pos(), wanted + frame), screen).topLeft())


def _moved_into(place: QRect, room: QRect) -> QRect:
    left = max(room.left(), min(place.left(), room.right() + 1 - place.width()))
    top = max(room.top(), min(place.top(), room.bottom() + 1 - place.height()))
    return QRect(QPoint(left, top), place.size())


def _pane(window: QWidget) -> Pane | None:
    return next((each for each in window.children() if isinstance(each, Pane)), None)


def _make_scroll(window: QWidget) -> None:
    layout, focus = window.layout(), window.focusWidget()
    assert layout
    layout.setSizeConstraint(QLayout.SizeConstraint.SetDefaultConstraint)
    pane = Pane(boxed(layout))
    window.setLayout(outer := column(pane))
    outer.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
    pane.show()
    if focus:
        focus.setFocus()
