"""The tabs of a sheet on which XP and credits are spent."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rimward.rules.trees.tree import TreeKind
from rimward.ui.kit.widgets.layout import Card, column, row
from rimward.ui.parts.advancement.buyer import stored_buyer
from rimward.ui.parts.advancement.ladder import Ladder
from rimward.ui.parts.advancement.ledger import Ledger
from rimward.ui.parts.advancement.training import Training
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.section import MakeSection, Section

if TYPE_CHECKING:
    from rimward.ui.parts.shop.shop import Shop
    from rimward.ui.parts.trees.tabs import TreeTabs


class Advancement(Section):
    """The ledger, beside what XP does in this game: it buys ranks, or climbs a ladder."""

    needs_height = True

    def __init__(self, context: Context, use: Callable[[], Training | Ladder]) -> None:
        super().__init__(context)
        self._use = use()
        self._ledger = Ledger(spends=isinstance(self._use, Training))
        self.setLayout(row((Card(column(self._use)), 1), self._ledger))

    def refresh(self) -> None:
        buyer = stored_buyer(self.context, self.character)
        self._use.set_buyer(buyer)
        self._ledger.set_buyer(buyer)


class WithTrees(Section):
    """A list of what is owned, and for a PC the trees in which it is bought.

    Those are made when first shown.
    """

    needs_height = True

    def __init__(self, context: Context, listing: MakeSection, kinds: tuple[TreeKind, ...]) -> None:
        super().__init__(context)
        self.listing, self._kinds = listing(context), kinds
        self.trees: TreeTabs | None = None
        self._body = column(self.listing)
        self.setLayout(self._body)

    @property
    def wants_room(self) -> bool:
        return bool(self.trees and self.trees.shows_a_tree)

    def refresh(self) -> None:
        if not self.trees:
            from rimward.ui.parts.trees.tabs import TreeTabs

            self.trees = TreeTabs(self._kinds, self.listing, self.turned.emit, self.previewed.emit)
            self._body.addWidget(self.trees)
        self.trees.set_buyer(stored_buyer(self.context, self.character))
        if not self.wants_room:
            self.listing.set_character(self.character)


class ShopTab(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.shop: Shop | None = None
        self._body = column()
        self.setLayout(self._body)

    @property
    def wants_room(self) -> bool:
        return True

    def came_forward(self) -> None:
        if self.shop:
            self.shop.focus_search()

    def refresh(self) -> None:
        if not self.shop:
            from rimward.ui.parts.shop.shop import Shop

            self.shop = Shop()
            self._body.addWidget(self.shop)
        self.shop.set_buyer(stored_buyer(self.context, self.character))
