"""What a screen reader is told of the controls that we paint ourselves, and of news."""

import weakref
from collections import deque

from PySide6.QtGui import (
    QAccessible,
    QAccessibleActionInterface,
    QAccessibleAnnouncementEvent,
    QAccessibleValueChangeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QAccessibleWidget, QWidget
from shiboken6 import isValid

Role = QAccessible.Role
_VALUE = "spoken_value"
# Qt deletes each with its widget. Until then Python must not.
_interfaces: deque["_Interface"] = deque()


class _Interface(QAccessibleWidget):
    def __init__(self, widget: QWidget, role: Role) -> None:
        super().__init__(widget, role)
        self._widget = weakref.ref(widget)

    def text(self, kind: QAccessible.Text) -> str:
        if kind is QAccessible.Text.Value and (widget := self._widget()):
            return widget.property(_VALUE) or ""
        return super().text(kind)

    def actionNames(self) -> list[str]:
        presses = isinstance(self._widget(), QAbstractButton)
        return [*[QAccessibleActionInterface.pressAction()] * presses, *super().actionNames()]

    def doAction(self, name: str) -> None:
        if name == QAccessibleActionInterface.pressAction() and isinstance(
            button := self._widget(), QAbstractButton
        ):
            button.click()
        else:
            super().doAction(name)


def set_role(widget: QWidget, role: Role) -> None:
    """Gives a widget a role. Call it after connecting signals to the widget's own methods.

    Such a connection makes Qt take it for another class, and forget the role.
    A factory would do the same, but Qt would call it several times for every widget that there is.
    """
    for _ in range(min(len(_interfaces), 2)):
        if isValid(oldest := _interfaces.popleft()):
            _interfaces.append(oldest)
    _interfaces.append(interface := _Interface(widget, role))
    QAccessible.registerAccessibleInterface(interface)


def set_spoken_value(widget: QWidget, value: str) -> None:
    """Sets the value of a widget that has had `set_role`."""
    if value != widget.property(_VALUE):
        widget.setProperty(_VALUE, value)
        if is_listening():
            QAccessible.updateAccessibility(QAccessibleValueChangeEvent(widget, value))


def is_listening() -> bool:
    """Whether a screen reader, or something like one, is at work."""
    return QAccessible.isActive()


def announce(widget: QWidget, text: str, *, urgent: bool = False) -> None:
    """Has a screen reader say the text, wherever the focus is. What is `urgent` interrupts it."""
    if text and is_listening():
        event = QAccessibleAnnouncementEvent(widget, text)
        if urgent:
            event.setPoliteness(QAccessible.AnnouncementPoliteness.Assertive)
        QAccessible.updateAccessibility(event)
