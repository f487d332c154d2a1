"""A player's dice: one check and the tray."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from rimward.ui.check.destiny import DestinySpending
from rimward.ui.desk import Desk
from rimward.ui.rolls.view import RollView
from rimward.ui.table.check_panel import CheckPanel
from rimward.ui.widgets.chip import Chip
from rimward.ui.widgets.layout import STRETCH, Card, column, row
from rimward.ui.widgets.text import heading

WIDTH = 700


class DiceDrawer(Card):
    def __init__(self, desk: Desk, on_close: Callable[[], object]) -> None:
        super().__init__()
        self._on_close = on_close
        self.rolls = RollView(desk)
        self.check = CheckPanel(desk, self.rolls.roll)
        # Helpers and the Destiny pool are in the GM's campaign. Here they are a Boost or an upgrade by hand.
        for part in (self.check.approach.add_helper, *self.check.findChildren(DestinySpending)):
            part.hide()
        clear = Chip("Clear", tip="Drop the modifiers", on_click=self.check.clear)
        close = Chip("Close", name="Close the dice tray", tip="Escape", on_click=on_close)
        top = row(heading("Dice tray"), STRETCH, clear, close, gap=6)
        self.setLayout(column(top, self.check, (self.rolls, 1), margin=12))
        self.setProperty("chosen", True)
        self.setFixedWidth(WIDTH)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._on_close()
        else:
            super().keyPressEvent(event)
