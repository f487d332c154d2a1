"""A player's dice: one check or attack, and the tray."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from rimward.rules.checks.plan import CheckPlan
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row
from rimward.ui.kit.widgets.room import Pane
from rimward.ui.kit.widgets.text import heading
from rimward.ui.parts.check.destiny import DestinySpending
from rimward.ui.parts.check.panel import CheckPanel
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.combat.attack import AttackPanel
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView

WIDTH = 700


class DiceDrawer(Card):
    def __init__(self, context: Context, on_close: Callable[[], object]) -> None:
        super().__init__()
        self._on_close = on_close
        self.rolls = RollView(context)
        self.check, self.attack = CheckPanel(context, self.rolls.roll), AttackPanel(context, self.rolls)
        self.check.keep_to_one_player()
        spendings: Iterable[DestinySpending] = self.attack.findChildren(DestinySpending)
        for part in spendings:
            part.hide()
        clear = Chip("Clear", tip="Drop the modifiers", on_click=lambda: self._panel.clear())
        close = Chip("Close", name="Close the dice tray", tip="Escape", on_click=on_close)
        top = row(heading("Dice tray"), STRETCH, clear, close, gap=6)
        below = Pane(boxed(column(self.check, self.attack, (self.rolls, 1))))
        context.presenter.released.connect(partial(below.reveal, self.rolls.headline))
        self.setLayout(column(top, (below, 1), margin=12))
        self.attack.hide()
        self.set_chosen(True)
        self.setFixedWidth(WIDTH)

    @property
    def _panel(self) -> CheckPanel | AttackPanel:
        return self.check if self.attack.isHidden() else self.attack

    @property
    def buttons(self) -> RollButtons:
        return self._panel.row.buttons

    def start(self, plan: CheckPlan) -> None:
        if plan.attack:
            self.attack.start(plan, ())
        self.attack.setVisible(plan.attack is not None)
        self.check.setVisible(plan.attack is None)
        if not plan.attack:
            self.check.draft.set_plan(plan)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._on_close()
        else:
            super().keyPressEvent(event)
