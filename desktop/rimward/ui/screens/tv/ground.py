"""The ground of a fight, with those whom the players can see."""

from PySide6.QtCore import Qt

from rimward.queries.for_players import public_ground
from rimward.rules.players.table import PublicSpot, PublicToken
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.layout import Card, Repeater, row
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
    return [quiet(spot.name or "·", 12), *(run for line in lines for run in (BREAK, *line))]


def _in_a_row(group: tuple[PublicToken, ...]) -> list[Run]:
    return [quiet("["), *map(_token, group), quiet("]")] if group[1:] else [_token(group[0])]


class GroundPanel(Card):
    def __init__(self, campaign: Campaign) -> None:
        self._row = row(gap=10)
        super().__init__(self._row, margin=8)
        self._campaign, self._spots = campaign, Repeater(self._row, lambda _: Line(wrap=True))

    def refresh(self) -> None:
        spots = public_ground(self._campaign)
        self.setVisible(bool(spots))
        for line, spot in self._spots.pair(spots):
            line.set_runs(*_runs(spot))
            people = sum(map(len, spot.groups))
            self._row.setStretchFactor(line, 1 + bool(spot.name) + 3 * bool(people) + people // _LINES * 3)
            self._row.setAlignment(line, Qt.AlignmentFlag.AlignTop)
