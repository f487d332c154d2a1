"""The turn order, as far as the players know it."""

from collections.abc import Sequence

from rimward.queries.for_players import public_turn_order
from rimward.rules.players.table import PublicSlot
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.layout import STRETCH, Card, column
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet, strong, typeset
from rimward.ui.screens.tv.names import shrunk

_ROWS = 11
_WIDTH, _MARGIN = 200, 10
_ROOM = _WIDTH - 2 * (_MARGIN + 1)


class TurnPanel(Card):
    def __init__(self, campaign: Campaign) -> None:
        self._line = Line(wrap=True)
        super().__init__(column(self._line, STRETCH), margin=_MARGIN)
        self._campaign = campaign
        self.setFixedWidth(_WIDTH)

    def refresh(self) -> None:
        order = public_turn_order(self._campaign)
        self.setVisible(order is not None)
        if not order:
            return
        now = next((at for at, slot in enumerate(order.slots) if slot.is_current), 0)
        names = [shrunk(_slot_words(slot), _ROOM) for slot in order.slots]
        title = strong(f"Round {order.round}", size=24)
        # Names that wrap leave room for fewer.
        for rows in range(_ROWS, 0, -1):
            runs = _listed(title, names, now, rows)
            if typeset(runs, _ROOM, True).size.height() <= _height_of(_ROWS):
                break
        self._line.set_runs(*runs)


def _listed(title: Words, names: Sequence[Words], now: int, rows: int) -> tuple[Run, ...]:
    # A long order moves up, so that the present turn and those after it stay in view.
    first = max(min(now - min(2, rows - 1), len(names) - rows), 0)
    lines = (run for name in names[first : first + rows] for run in (BREAK, name))
    more = len(names) - first - rows
    return title, *lines, BREAK, quiet(f"and {more} more" if more > 0 else "", 16)


def _height_of(rows: int) -> int:
    """The height of a list of so many short names, with more to come."""
    return typeset(_listed(strong("1", size=24), [Words("A", size=19)] * (rows + 1), 0, rows)).size.height()


def _slot_words(slot: PublicSlot) -> Words:
    name = slot.name or ("PC slot" if slot.is_pc else "NPC slot")
    if slot.is_current:
        return strong(f"▸ {name}", "accent_text", 19)
    return Words(name, "advantage" if slot.is_pc else "bad", size=19)
