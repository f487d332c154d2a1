"""The track, whose turn it is and the latest of the story."""

from rimward.queries.for_players import public_race
from rimward.queries.races import GM
from rimward.rules.race import engine
from rimward.ui.kit.widgets.layout import Card, column
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import BREAK, pool_runs, strong
from rimward.ui.parts.context import Context
from rimward.ui.parts.track import Track


class RacePanel(Card):
    def __init__(self, context: Context) -> None:
        self.track, self._stage, self._next = Track(context.settings), Line(), Line()
        super().__init__(column(self._stage, (self.track, 1), self._next, gap=4), margin=8)
        # With room for a pool, so that the lanes keep their height.
        self._next.setMinimumHeight(38)
        self._campaign = context.campaign
        self.setFixedWidth(420)

    def refresh(self) -> None:
        race = public_race(self._campaign)
        self.setVisible(race is not None)
        if not race:
            return
        needed, field = engine.need(race), race.scenario.field
        self._stage.set_runs(
            strong(race.scenario.stages[race.stage].name if needed else "The finish", size=20)
        )
        if needed is None:
            up, words = None, race.story[-1].text
        elif isinstance(needed, engine.NeedsDeclarations):
            up = needed.racers[0]
            words = f"{field[up].thrower} declares for {field[up].name}"
        else:
            up = needed.who
            verb = "chooses" if isinstance(needed, engine.NeedsChoice) else "throws"
            words = f"{field[up].thrower} {verb}" if field[up].thrower else needed.title
        # A pool is a rating, so only those who are to pick it up see it beforehand.
        dice = []
        if isinstance(needed, engine.NeedsCheck) and field[needed.who].thrower not in ("", GM):
            dice = pool_runs(needed.pool, 16)
        self._next.set_runs(strong(words, "accent_text", 16), BREAK, *dice)
        self.track.show_race(race, up)
