"""The offer of what the fallen carried."""

from rimward.operations.loot import leave_spoils
from rimward.queries.loot import goods_of, holder, latest_spoils
from rimward.rules.text import listed
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import Card, row
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.view import View


class SpoilsOffer(View):
    """Shows the latest fight's spoils until they are taken or left."""

    topics = (Topic.STASHES, Topic.CHARACTERS)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._spoils = ""
        self._heading, self._goods = heading(""), Label()
        take = Chip("Search the fallen…", on_click=self._open)
        leave = Chip(
            "Leave it", name="Leave the spoils", on_click=lambda: leave_spoils(self.campaign, self._spoils)
        )
        self._card = Card(row(self._heading, (self._goods, 1), leave, take), margin=9)
        self._row = row(self._card)
        self.setLayout(self._row)

    def refresh(self) -> None:
        self._spoils = latest_spoils(self.campaign) or ""
        self._card.setVisible(bool(self._spoils))
        self._row.setContentsMargins(0, 0, 0, 8 * bool(self._spoils))
        if self._spoils:
            self._heading.setText(holder(self.campaign, self._spoils).title)
            self._goods.setText(listed([str(each) for each in goods_of(self.campaign, self._spoils)]))

    def _open(self) -> None:
        # Late, as a fight runs without it.
        from rimward.ui.parts.loot.dialog import LootDialog

        LootDialog(self, self.context, self._spoils).open()
