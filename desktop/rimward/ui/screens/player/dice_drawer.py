"""A player's dice: one check and the tray."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row
from rimward.ui.kit.widgets.text import heading
from rimward.ui.parts.check.destiny import DestinySpending
from rimward.ui.parts.check.panel import CheckPanel
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView

WIDTH = 700


class DiceDrawer(Card):
    def __init__(self, context: Context, on_close: Callable[[], object]) -> None:
        super().__init__()
        self._on_close = on_close
        self.rolls = RollView(context)
        self.check = CheckPanel(context, self.rolls.roll)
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
