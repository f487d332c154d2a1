"""The popover that hands out loot which is written in words."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.loot.new_loot import LootWords
from rimward.ui.parts.loot.shares import ROW_HEIGHT, Shares

_FEWEST_ROWS, _MOST_ROWS = 3, 6


class HandOut(Popover):
    """Asks who gets what, and hands it out as one undo step, which `then` is part of. It opens when made.

    `source` is the reason in the ledgers and the log, so the players read it.
    """

    def __init__(
        self,
        anchor: QWidget,
        context: Context,
        words: str = "",
        source: str = "",
        then: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(anchor)
        self._source, self._then = source, then
        self.shares = Shares(context)
        self._words = LootWords(self.shares, words)
        go = Chip("Hand it out", look=Look.PRIMARY, on_click=self._hand_out)
        self._words.returnPressed.connect(go.click)
        self._words.read()
        # One row is spare, and the height then stays, so that no control moves as goods are divided.
        rows = min(max(len(self.shares.portions) + 1, _FEWEST_ROWS), _MOST_ROWS)
        self.shares.setFixedHeight((rows + 1) * ROW_HEIGHT - 12)
        buttons = row(Chip("Cancel", on_click=self.close), STRETCH, go)
        layout = column(Label("Hand out loot", size=17, bold=True), self._words, self.shares, buttons)
        self.open(layout, width=640, focus=go if self.shares.portions else self._words)

    def _hand_out(self) -> None:
        self._words.check()
        # What follows may rebuild the page that the anchor is on.
        window = self._anchor.window()
        told = self.shares.hand_out(self._source, self._then)
        self.close()
        tell(window, told)
