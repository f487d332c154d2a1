"""The Advancement tab of a sheet."""

from collections.abc import Callable
from functools import partial

from rimward.operations.advancement import advance, today
from rimward.queries.library import library_talents
from rimward.ui.kit.widgets.layout import Card, column, row
from rimward.ui.parts.advancement.buyer import Buyer
from rimward.ui.parts.advancement.ladder import Ladder
from rimward.ui.parts.advancement.ledger import Ledger
from rimward.ui.parts.advancement.shop import Shop
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.section import Section


class Advancement(Section):
    """The ledger, beside what XP does in this game: it is spent in a shop, or climbs a ladder."""

    def __init__(self, context: Context, use: Callable[[], Shop | Ladder]) -> None:
        super().__init__(context)
        self._use = use()
        self._ledger = Ledger(spends=isinstance(self._use, Shop))
        self.setLayout(row((Card(column(self._use)), 1), self._ledger))

    def refresh(self) -> None:
        campaign = self.campaign
        change = partial(advance, campaign, self.character.id)
        buyer = Buyer(self.character, self.context.book, library_talents(campaign), today(campaign), change)
        self._use.set_buyer(buyer)
        self._ledger.set_buyer(buyer)
