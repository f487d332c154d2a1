"""The Advancement tab of a sheet."""

from collections.abc import Callable
from functools import partial

from rimward.operations.advancement import advance, today
from rimward.queries.library import library_talents
from rimward.ui.advancement.buyer import Buyer
from rimward.ui.advancement.ladder import Ladder
from rimward.ui.advancement.ledger import Ledger
from rimward.ui.advancement.shop import Shop
from rimward.ui.characters.section import Section
from rimward.ui.desk import Desk
from rimward.ui.widgets.layout import Card, column, row


class Advancement(Section):
    """Beside the ledger is what XP does in this game: it is spent in a shop, or climbs a ladder."""

    def __init__(self, desk: Desk, use: Callable[[], Shop | Ladder]) -> None:
        super().__init__(desk)
        self._use = use()
        self._ledger = Ledger(spends=isinstance(self._use, Shop))
        self.setLayout(row((Card(column(self._use)), 1), self._ledger))

    def refresh(self) -> None:
        campaign = self.campaign
        change = partial(advance, campaign, self.character.id)
        buyer = Buyer(self.character, self.desk.book, library_talents(campaign), today(campaign), change)
        self._use.set_buyer(buyer)
        self._ledger.set_buyer(buyer)
