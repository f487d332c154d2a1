"""The contestants' cards, in a grid."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from rimward.queries.checks import ready_check
from rimward.rules.checks.contest import MAX_CONTESTANTS, check_field
from rimward.rules.checks.plan import CheckPlan
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.stage import grid_places
from rimward.ui.screens.contest.card import ContestantCard


class Lineup(QWidget):
    changed = Signal()
    die_clicked = Signal(ContestantCard, int)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.cards: list[ContestantCard] = []
        self._context = context
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.setProperty("role", "clear")

    @property
    def plans(self) -> list[CheckPlan]:
        return [card.draft.plan for card in self.cards]

    def set_plans(self, plans: Sequence[CheckPlan]) -> None:
        """All or nothing: if one plan is refused, no card changes."""
        if len(plans) > MAX_CONTESTANTS:
            check_field(len(plans))
        for plan in plans:
            ready_check(self._context.campaign, plan)
        count = len(self.cards)
        was_blocked = self.blockSignals(True)
        for card in self.cards[len(plans) :]:
            card.hide()
            self._grid.removeWidget(card)
            card.deleteLater()
        for card, plan in zip(self.cards, plans, strict=False):
            card.draft.set_plan(plan)
        self.cards = self.cards[: len(plans)] + [self._card(plan) for plan in plans[count:]]
        self.blockSignals(was_blocked)
        if count != len(plans):
            self._arrange()
        self.changed.emit()

    def _card(self, plan: CheckPlan) -> ContestantCard:
        card = ContestantCard(self._context, plan, self._remove)
        card.draft.changed.connect(self.changed)
        card.tray.die_clicked.connect(lambda die: self.die_clicked.emit(card, die))
        return card

    def _remove(self, leaving: ContestantCard) -> None:
        self.set_plans([card.draft.plan for card in self.cards if card is not leaving])

    def _arrange(self) -> None:
        places = grid_places(len(self.cards))
        self._grid.setSpacing(10 if len(self.cards) <= 4 else 6)
        for card, place in zip(self.cards, places, strict=True):
            self._grid.addWidget(card, *place)
            card.set_crowd(len(self.cards))
            card.show()
        for at in range(MAX_CONTESTANTS):
            self._grid.setRowStretch(at, int(any(at == line for line, _ in places)))
            self._grid.setColumnStretch(at, int(any(at == place for _, place in places)))
        self._grid.activate()
