"""The contestants' cards, in a grid."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from rimward.rules.checks.contest import MAX_CONTESTANTS
from rimward.rules.checks.plan import CheckPlan
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.stage import grid_places
from rimward.ui.screens.contest.card import ContestantCard


class Lineup(QWidget):
    """A card for each stored plan. `edited` asks for other plans, after a change on a card."""

    edited = Signal(object)
    die_clicked = Signal(ContestantCard, int)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.cards: list[ContestantCard] = []
        self._context = context
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)

    @property
    def plans(self) -> list[CheckPlan]:
        return [card.draft.plan for card in self.cards]

    def show_plans(self, plans: Sequence[CheckPlan]) -> None:
        count = len(self.cards)
        for card in self.cards[len(plans) :]:
            card.hide()
            self._grid.removeWidget(card)
            card.deleteLater()
        with QSignalBlocker(self):
            for card, plan in zip(self.cards, plans, strict=False):
                card.show_plan(plan)
        self.cards = self.cards[: len(plans)] + [self._card(plan) for plan in plans[count:]]
        if count != len(plans):
            self._arrange()

    def _card(self, plan: CheckPlan) -> ContestantCard:
        card = ContestantCard(self._context, plan, self._remove)
        card.draft.changed.connect(self._card_changed)
        card.tray.die_clicked.connect(lambda die: self.die_clicked.emit(card, die))
        return card

    def _card_changed(self) -> None:
        self.edited.emit(self.plans)

    def _remove(self, leaving: ContestantCard) -> None:
        self.edited.emit([card.draft.plan for card in self.cards if card is not leaving])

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
