"""The ground of a fight, with those whom the players can see."""

from PySide6.QtWidgets import QWidget

from rimward.queries.for_players import public_ground
from rimward.rules.players.table import PublicSpot, PublicToken
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.layout import STRETCH, Card, Repeater, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet

_LINES = 4


def _token(token: PublicToken) -> Words:
    ink = "quiet" if not token.is_up else "advantage" if token.with_pcs else "bad"
    return Words(token.name + " (cover)" * token.is_in_cover, ink, token.is_up, 14)


def _runs(spot: PublicSpot) -> list[Run]:
    """A line for each, with a brace before those who are engaged. A crowd shares its lines."""
    lines: list[list[Run]] = []
    for group in spot.groups:
        braces = ["┌", *"│" * (len(group) - 2), "└"] if group[1:] else [""]
        lines += [[Words(brace, size=14), _token(each)] for brace, each in zip(braces, group, strict=True)]
    if lines[_LINES:]:
        lines = [[run for group in spot.groups for run in _in_a_row(group)]]
    return [quiet(spot.name, 12), *(run for line in lines for run in (BREAK, *line))]


def _in_a_row(group: tuple[PublicToken, ...]) -> list[Run]:
    return [quiet("["), *map(_token, group), quiet("]")] if group[1:] else [_token(group[0])]


class _Spot(Card):
    def __init__(self) -> None:
        self.line = Line(wrap=True)
        super().__init__(column(self.line, STRETCH, gap=0), margin=6)


class GroundPanel(QWidget):
    """A box for each spot, the empty ones too, as each is a manoeuvre."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign, self._row = campaign, row(gap=4)
        self._spots = Repeater(self._row, lambda _: _Spot())
        self.setLayout(self._row)

    def refresh(self) -> None:
        spots = public_ground(self._campaign)
        self.setVisible(bool(spots))
        for box, spot in self._spots.pair(spots):
            box.line.set_runs(*_runs(spot))
            people = sum(map(len, spot.groups))
            self._row.setStretchFactor(box, 1 + bool(spot.name) + 3 * bool(people) + people // _LINES * 3)
