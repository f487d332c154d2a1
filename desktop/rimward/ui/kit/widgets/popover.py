"""Small panels that open at a control and close on Escape or a click elsewhere."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMargins, QPoint, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QLayout, QWidget

from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.focus import move_focus
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.room import height_for, keep_within, least_size, room_around
from rimward.ui.kit.widgets.surface import Surface
from rimward.ui.kit.widgets.text import Label

_CLEARANCE = QMargins(4, 4, 4, 4)


class Popover(Surface):
    closed = Signal()

    def __init__(self, anchor: QWidget) -> None:
        super().__init__(anchor.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._anchor = anchor
        self._room = room_around(anchor).marginsRemoved(_CLEARANCE)

    def open(
        self, layout: QLayout, *, width: int = 0, focus: QWidget | None = None, margin: int = 12
    ) -> None:
        """Opens below the anchor if there is room, or else above it; over a large anchor, in its middle."""
        layout.setContentsMargins(margin, margin, margin, margin)
        self.setLayout(layout)
        if width:
            self.setFixedWidth(width)
        self._size_to_contents()
        anchor, room = self._anchor, self._room
        top = anchor.mapToGlobal(QPoint())
        x, y = top.x(), top.y() + anchor.height() + 4
        if anchor.height() > room.height() / 2:
            x, y = (
                top.x() + (anchor.width() - self.width()) // 2,
                top.y() + (anchor.height() - self.height()) // 3,
            )
        elif y + self.height() > room.bottom():
            y = top.y() - self.height() - 4
        self.move(x, y)
        keep_within(self, room)
        self.show()
        if focus:
            focus.setFocus()
        else:
            self.focusNextChild()

    def fit(self) -> None:
        """Resizes the popover to its contents. Call when they have grown or shrunk."""
        self._size_to_contents()
        keep_within(self, self._room)

    def _size_to_contents(self) -> None:
        if not (layout := self.layout()):
            return
        self.ensurePolished()
        # Or Qt would grow the popover to its layout's minimum, wherever the screen ends.
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        layout.activate()
        width = max(min(self.sizeHint().width(), self.maximumWidth()), self.minimumWidth())
        width = min(width, self._room.width())
        height = max(min(height_for(self, width), self.maximumHeight()), self.minimumHeight())
        self.resize(width, height)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self.resize(self.size().expandedTo(least_size(self)))
            keep_within(self, self._room)
        return handled

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards)

    def closeEvent(self, event: QCloseEvent) -> None:
        commit_typing(self)
        self.closed.emit()
        super().closeEvent(event)

    def then_close(self, action: Callable[[], object]) -> Callable[[], None]:
        """An `on_click` that stores any typing, runs `action` and closes the popover.

        A refusal leaves the popover open, with the message in it.
        """

        def run() -> None:
            commit_typing(self)
            action()
            self.close()

        return run


def close_popovers() -> None:
    while (popup := QApplication.activePopupWidget()) and popup.close():
        pass


def confirm(anchor: QWidget, question: str, verb: str, action: Callable[[], object]) -> None:
    """Asks a question in a popover, and runs `action` if the button named `verb` is clicked.

    Only for what the rules say to ask about. Anything else is simply done, as it can be undone.
    """
    popover = Popover(anchor)
    cancel = Chip("Cancel", on_click=popover.close)
    agree = Chip(verb, on_click=popover.then_close(action), look=Look.PRIMARY)
    popover.open(
        column(Label(question, wrap=True), row(STRETCH, cancel, agree), gap=12), width=380, focus=cancel
    )
