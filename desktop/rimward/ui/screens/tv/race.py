"""The race for the players: its stage, the track, and whose turn it is."""

from rimward.queries.for_players import public_race
from rimward.ui.kit.widgets.layout import Card, column
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import BREAK, pool_runs, quiet, strong
from rimward.ui.parts.context import Context
from rimward.ui.parts.track import Track
from rimward.ui.screens.tv.names import shrunk

_WIDTH, _MARGIN = 420, 8


class RacePanel(Card):
    def __init__(self, context: Context) -> None:
        self.track, self._stage, self._next = Track(context.settings), Line(wrap=True), Line(wrap=True)
        super().__init__(column(self._stage, (self.track, 1), self._next, gap=4), margin=_MARGIN)
        # With room for a pool and for who is next, so that the lanes keep their height.
        self._next.setMinimumHeight(58)
        self._campaign = context.campaign
        self.setFixedWidth(_WIDTH)

    def refresh(self) -> None:
        race = public_race(self._campaign)
        self.setVisible(race is not None)
        if race:
            self._stage.set_runs(strong(race.stage, size=20))
            dice = pool_runs(race.pool, 16) if race.pool else []
            prompt = shrunk(strong(race.prompt, "accent_text", 16), _WIDTH - 2 * (_MARGIN + 1))
            self._next.set_runs(prompt, BREAK, *dice, BREAK, quiet(race.up_next))
            self.track.show_lanes(race.lanes, race.course, {})
