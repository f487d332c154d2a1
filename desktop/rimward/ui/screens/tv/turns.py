"""The turn order, as far as the players know it."""

from rimward.queries.for_players import public_turn_order
from rimward.rules.players.table import PublicSlot
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.layout import STRETCH, Card, column
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, as_name, quiet, strong

_ROWS = 11


class TurnPanel(Card):
    def __init__(self, campaign: Campaign) -> None:
        self._line = Line()
        super().__init__(column(self._line, STRETCH), margin=10)
        self._campaign = campaign
        self.setFixedWidth(200)

    def refresh(self) -> None:
        order = public_turn_order(self._campaign)
        self.setVisible(order is not None)
        if not order:
            return
        now = next((at for at, slot in enumerate(order.slots) if slot.is_current), 0)
        # A long order moves up, so that the present turn and those after it stay in view.
        first = max(min(now - 2, len(order.slots) - _ROWS), 0)
        runs: list[Run] = [strong(f"Round {order.round}", size=24)]
        for slot in order.slots[first : first + _ROWS]:
            runs += [BREAK, as_name(_slot_words(slot))]
        more = len(order.slots) - first - _ROWS
        self._line.set_runs(*runs, BREAK, quiet(f"and {more} more" if more > 0 else "", 16))


def _slot_words(slot: PublicSlot) -> Words:
    name = slot.name or ("PC slot" if slot.is_pc else "NPC slot")
    if slot.is_current:
        return strong(f"▸ {name}", "accent_text", 19)
    return Words(name, "advantage" if slot.is_pc else "bad", size=19)
