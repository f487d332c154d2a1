"""Short messages that appear by the control that they are about, and never block."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPoint, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from rimward.errors import Refusal
from rimward.ui.kit.widgets.access import announce
from rimward.ui.kit.widgets.surface import paint_frame
from rimward.ui.kit.widgets.text import Label, colour

_WIDEST = 460
_MARGIN = 8
_FOOT = "foot"


class Message(Label):
    """A message that floats over a window for a few seconds. Each window has at most one."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(wrap=True)
        self.setParent(window)
        self.setContentsMargins(12, 9, 12, 9)
        self.is_refusal = False
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.hide)

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, edge = map(colour, ("card", "bad") if self.is_refusal else ("raised", "edge"))
        with QPainter(self) as painter:
            paint_frame(painter, QRectF(self.rect()), fill, edge, 8)
            if self.is_refusal:
                paint_frame(painter, QRectF(self.rect()).adjusted(1, 1, -1, -1), None, edge, 7)
        super().paintEvent(event)

    def show_by(self, widget: QWidget, text: str, *, refused: bool) -> None:
        window = self.window()
        self.setText(text)
        self.is_refusal = refused
        self.update()
        width = min(self.fontMetrics().boundingRect(text).width() + 40, _WIDEST, window.width() - 2 * _MARGIN)
        self.resize(width, self.heightForWidth(width))
        top = widget.mapTo(window, QPoint()) if widget.window() is window else QPoint()
        x, y = top.x(), top.y() + widget.height() + 4
        if widget.window() is not window or not widget.isVisible() or widget.height() > window.height() / 3:
            floor = window.height() - (window.property(_FOOT) or 0)
            x, y = (window.width() - width) // 2, floor - self.height() - 3 * _MARGIN
        elif y + self.height() > window.height():
            y = top.y() - self.height() - 4
        self.move(int(max(_MARGIN, min(x, window.width() - width - _MARGIN))), int(max(y, 0)))
        self.show()
        self.raise_()
        self._timer.start(2500 + 55 * len(text))


def _open_window(widget: QWidget) -> QWidget:
    """The widget's window or, if that was a popover that has just closed, the one behind it."""
    window = widget.window()
    while not window.isVisible() and (behind := window.parentWidget()):
        window = behind.window()
    return window


def _message(window: QWidget) -> Message | None:
    return next((child for child in window.children() if isinstance(child, Message)), None)


def tell(widget: QWidget, text: str, *, refused: bool = False) -> None:
    window = _open_window(widget)
    (_message(window) or Message(window)).show_by(widget, text, refused=refused)
    announce(window, text, urgent=refused)


def keep_messages_above(window: QWidget, foot: int) -> None:
    """Keeps the window's messages off this much of its foot."""
    window.setProperty(_FOOT, foot)
    if message := _message(window):
        message.move(message.x(), min(message.y(), window.height() - foot - message.height() - _MARGIN))


def current_message(widget: QWidget) -> str:
    """The message now showing in the widget's window."""
    message = _message(_open_window(widget))
    return message.text() if message and not message.isHidden() else ""


@contextmanager
def refusals(widget: QWidget, *, unasked: bool = False) -> Iterator[None]:
    """Shows a refusal at the widget. What was said before goes, unless this work is `unasked` for."""
    window = widget.window()
    if not unasked and (message := _message(window)):
        message.hide()
    try:
        yield
    except Refusal as refusal:
        tell(widget if isValid(widget) else window, str(refusal), refused=True)
