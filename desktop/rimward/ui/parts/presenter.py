"""Ties the live table's held results to the window's trays and signals."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from rimward.live.table import LiveTable
from rimward.storage.notice import Notice
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.kit.widgets.layout import finish_layouts

T = TypeVar("T")
_ONLY_SKIP = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)


class ShowsThrows:
    """A widget with trays in which a player's dice can land, while it is on view."""

    def throw_for_a_player(self, stored: object) -> Sequence[Tray]:
        """Throws the dice of what was stored and gives their trays, or gives none if it is not for here."""
        raise NotImplementedError


class Presenter(QObject):
    changed = Signal(Notice)
    # After `changed`, for views that were asked to refresh while the dice rolled.
    released = Signal()
    # What was stored, and the trays in which it is now rolling, if any.
    thrown = Signal(object, object)

    def __init__(self, table: LiveTable, parent: QObject) -> None:
        super().__init__(parent)
        self._table = table
        self._trays: list[Tray] = []
        table.results.landing.add(self._stop_trays)
        table.results.changed.add(self.changed.emit)
        table.results.released.add(self.released.emit)

    @property
    def is_holding(self) -> bool:
        return self._table.results.is_holding

    def roll(self, store: Callable[[], T], throw: Callable[[T], Sequence[Tray]], *, by_gm: bool = True) -> T:
        """Runs the operation `store`. `throw` starts the trays on its result, and gives them.

        A player's roll leaves the GM's keys and clicks alone.
        """

        def start_trays(stored: T) -> bool:
            self._trays = [tray for tray in throw(stored) if tray.is_rolling()]
            for tray in self._trays:
                tray.landed.connect(self._one_landed)
            if by_gm and self._trays and (app := QApplication.instance()):
                app.installEventFilter(self)
            self.thrown.emit(stored, self._trays)
            finish_layouts()
            return bool(self._trays)

        return self._table.roll(store, start_trays, by_gm=by_gm)

    def land(self) -> None:
        self._table.results.land()
        finish_layouts()

    def _stop_trays(self) -> None:
        trays, self._trays = self._trays, []
        if trays and (app := QApplication.instance()):
            app.removeEventFilter(self)
        for tray in trays:
            tray.landed.disconnect(self._one_landed)
            # One that has landed by itself goes on to its afterglow.
            if tray.is_rolling():
                tray.skip()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Lands the dice at any click or key, which still does its job unless that is to roll again."""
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
