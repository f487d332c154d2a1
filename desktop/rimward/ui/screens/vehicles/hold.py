"""What a vehicle has in its hold."""

from rimward.queries.loot import stashes
from rimward.rules.loot.goods import Goods, loose_items
from rimward.rules.loot.stash import Stash
from rimward.rules.text import listed
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import Card, row
from rimward.ui.kit.widgets.text import Label, heading, set_tip
from rimward.ui.parts.context import Context
from rimward.ui.parts.view import View


class Hold(View):
    topics = (Topic.STASHES,)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._ship = ""
        self._cargo, self._load = Label(), Label(ink="quiet")
        add = Chip("Load…", name="Load the hold", on_click=lambda: self._open("", self._ship))
        self._unload = Chip("Unload…", name="Unload the hold", on_click=lambda: self._open(self._ship, None))
        parts = row(heading("Hold"), (self._cargo, 1), self._load, add, self._unload)
        self.setLayout(row(Card(parts, margin=9)))

    def show_vehicle(self, vehicle_id: str) -> None:
        self._ship = vehicle_id
        self.refresh()

    def refresh(self) -> None:
        stash = stashes(self.campaign).get(self._ship, Stash())
        items = loose_items(stash.items)
        goods = [Goods(stash.credits)] * bool(stash.credits) + [Goods(each.count, each) for each in items]
        self._cargo.setText(listed([str(each) for each in goods]) or "Empty")
        self._cargo.set_ink("text" if goods else "quiet")
        set_tip(self._cargo, "\n".join(map(str, goods[:40])))
        load = sum(each.encumbrance * each.count for each in items)
        self._load.setText(f"Enc. {load:,}" if load else "")
        self._unload.setEnabled(bool(goods))

    def _open(self, giver: str, taker: str | None) -> None:
        # Late, as the screen opens without it.
        from rimward.ui.parts.loot.dialog import LootDialog

        LootDialog(self, self.context, giver, taker).open()
