"""The phones while they are on: joins their server to the window's thread, and follows the party."""

import gc
from functools import cache
from socket import socket
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from rimward.queries.campaigns import overview
from rimward.queries.characters import party
from rimward.storage.notice import Notice, Topic
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.parts.context import Context
from rimward.ui.shell.phones.table import PhonesAtTheTable
from rimward.web.links import Links
from rimward.web.server import Server

# After so many seconds of answering phones, the window gets a turn to paint.
_TURN = 0.004


class Serving(QObject):
    # Who is in the party, who is connected, or a link has changed.
    changed = Signal()
    _woken = Signal()

    def __init__(self, context: Context, over: QWidget, listener: socket) -> None:
        super().__init__(over)
        self._context, self._over = context, over
        self._answering, self._stirring = QTimer(self), QTimer(self)
        for timer, slot in ((self._answering, self._answer), (self._stirring, self._stir)):
            timer.setSingleShot(True)
            timer.timeout.connect(slot)
        self._woken.connect(self._wake, Qt.ConnectionType.QueuedConnection)
        # The names of the PCs who have a link, and those of them whose page is open.
        self.names: dict[str, str] = {}
        self.connected: frozenset[str] = frozenset()
        self._links = Links(overview(context.campaign).id)
        self._admit()
        self.table = PhonesAtTheTable(context, over)
        self.table.desk.shows_odds = context.settings.now.phones_show_odds
        try:
            self.server = Server(listener, self.table.hub, self._links, self._woken.emit, _is_in_a_dialog)
        except BaseException:
            self.table.close()
            raise
        self.table.hub.changed.add(self._stirring.start)
        context.presenter.changed.connect(self._follow)
        _spare_the_libraries()

    def link(self, who: str) -> str:
        return self.server.link(who)

    def revoke(self, who: str) -> None:
        self._links.revoke(who)
        self.server.stir()
        self.changed.emit()

    def show_odds(self, shown: bool) -> None:
        self.table.desk.shows_odds = shown
        self.table.desk.changed.tell()

    def stop(self) -> None:
        self._context.presenter.changed.disconnect(self._follow)
        self.table.hub.changed.remove(self._stirring.start)
        self.server.stop()
        self.table.close()
        self.deleteLater()

    def _wake(self) -> None:
        if self.connected != self.server.connected:
            self.connected = self.server.connected
            self.changed.emit()
        self._answering.start()

    def _answer(self) -> None:
        until = perf_counter() + _TURN
        while self.server.calls and perf_counter() < until:
            self.server.calls.run_next()
        if self.server.calls:
            self._answering.start()

    def _stir(self) -> None:
        """Once for all that has changed in one turn of the event loop."""
        self.server.stir()

    def _follow(self, notice: Notice) -> None:
        if notice.touches(Topic.CHARACTERS):
            before = self.names
            with refusals(self._over, unasked=True):
                self._admit()
            if self.names != before:
                self.changed.emit()

    def _admit(self) -> None:
        names = {each.id: each.name for each in party(self._context.campaign)}
        try:
            self._links.admit(names)
        finally:
            self.names = {who: name for who, name in names.items() if self._links.admits(who)}


def _is_in_a_dialog() -> bool:
    """A dialog shows what it read when it opened, and would write over anything newer."""
    return QApplication.activeModalWidget() is not None


@cache
def _spare_the_libraries() -> None:
    """The server's libraries live to the end, and looking through them for garbage stalls every phone."""
    gc.freeze()
