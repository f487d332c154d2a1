"""Holds a roll and its consequences back from every view until the dice have landed."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from rimward.storage.campaign import Campaign
from rimward.storage.notice import Notice
from rimward.ui.kit.tray.tray import Tray

T = TypeVar("T")
_ONLY_SKIP = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)


class Presenter(QObject):
    changed = Signal(Notice)
    # After `changed`, for views that were asked to refresh while the dice rolled.
    released = Signal()
    # What was stored, and the trays in which it is now rolling, if any.
    thrown = Signal(object, object)

    def __init__(self, campaign: Campaign, parent: QObject) -> None:
        super().__init__(parent)
        self._held = Notice()
        self._storing = False
        self._trays: list[Tray] = []
        campaign.listeners.append(self._noticed)

    @property
    def is_holding(self) -> bool:
        return self._storing or bool(self._trays)

    def roll(self, store: Callable[[], T], throw: Callable[[T], Sequence[Tray]]) -> T:
        """`store` is the operation. `throw` starts the trays on its result, and gives them."""
        self.land()
        self._storing = True
        try:
            stored = store()
            self._trays = [tray for tray in throw(stored) if tray.is_rolling()]
            self.thrown.emit(stored, self._trays)
        finally:
            self._storing = False
            if not self._trays:
                self._release()
        for tray in self._trays:
            tray.landed.connect(self._one_landed)
        if self._trays and (app := QApplication.instance()):
            app.installEventFilter(self)
        return stored

    def land(self) -> None:
        trays, self._trays = self._trays, []
        if trays and (app := QApplication.instance()):
            app.removeEventFilter(self)
        for tray in trays:
            tray.landed.disconnect(self._one_landed)
            tray.skip()
        self._release()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Any click or key skips the animation and still does its job, unless that is to roll again."""
        if not watched.isWidgetType() or event.type() not in (
            QEvent.Type.KeyPress,
            QEvent.Type.MouseButtonPress,
        ):
            return False
        self.land()
        if isinstance(event, QKeyEvent):
            return event.key() in _ONLY_SKIP and not isinstance(watched, QLineEdit | QPlainTextEdit)
        return isinstance(watched, Tray)

    def _one_landed(self) -> None:
        if not any(tray.is_rolling() for tray in self._trays):
            self.land()

    def _noticed(self, notice: Notice) -> None:
        self._held |= notice
        if not self._storing:
            self.land()

    def _release(self) -> None:
        notice, self._held = self._held, Notice()
        if notice.rows:
            self.changed.emit(notice)
        self.released.emit()
