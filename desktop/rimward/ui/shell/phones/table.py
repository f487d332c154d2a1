"""All that the window has while the phones are on, but for their server."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from rimward.live.phones.desk import Desk
from rimward.live.phones.hub import Hub
from rimward.ui.kit.widgets.messages import keep_messages_above
from rimward.ui.parts.context import Context
from rimward.ui.shell.phones.dice import PlayersDice
from rimward.ui.shell.phones.waiting import WaitingBar


class PhonesAtTheTable:
    """The desk and its widgets over a workspace. The server asks the `hub`, on the window's thread."""

    def __init__(self, context: Context, over: QWidget) -> None:
        self._context, self.desk = context, Desk(context.live)
        self.hub = Hub(self.desk)
        self.waiting = WaitingBar(context, self.desk, over)
        self.dice = PlayersDice(context, over, self.waiting)
        self.desk.present = self.dice.present
        context.set_desk(self.desk)

    def close(self) -> None:
        self._context.presenter.land()
        self.hub.close()
        self.desk.close()
        self._context.set_desk(None)
        keep_messages_above(self.waiting.window(), 0)
        for each in (self.dice, self.waiting):
            # Or one could still fire, and read a campaign that has been closed.
            timer: QTimer
            for timer in each.findChildren(QTimer):
                timer.stop()
            each.hide()
            each.deleteLater()
