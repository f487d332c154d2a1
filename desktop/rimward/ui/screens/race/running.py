"""A race under way: the stages, the track, what it waits for, the tray and the story."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rimward.operations.races import leave_race
from rimward.queries.races import latest_roll_entry
from rimward.rules.checks.record import Attempt
from rimward.rules.race.state import Race
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import Card, Flow, Repeater, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.room import is_small, side_width
from rimward.ui.kit.widgets.runs import BREAK, Words, as_name, quiet, strong, symbol_runs
from rimward.ui.kit.widgets.text import heading, set_tip
from rimward.ui.parts.check.asking import PhoneChip
from rimward.ui.parts.context import Context
from rimward.ui.parts.log.panel import WIDTH
from rimward.ui.parts.presenter import ShowsThrows
from rimward.ui.parts.rolls.amend import Amend, amend_chip
from rimward.ui.parts.rolls.stage import lay_dice
from rimward.ui.parts.track import Track
from rimward.ui.screens.race.correcting import Correction
from rimward.ui.screens.race.prompt import Prompt
from rimward.ui.screens.race.story import Story

_NAMED_STAGES = 6
# In a small window the lanes give way to the table of declarations.
_LOW_LANE, _TALL_LANE = 25, 120


class Running(QWidget, ShowsThrows):
    def __init__(self, context: Context, ask_fair: Callable[[], object], refresh: Callable[[], None]) -> None:
        super().__init__()
        self._context = context
        self._race: Race | None = None
        strip = Flow(gap=10)
        self._stages = Repeater(strip, lambda _: Line())
        self._abandon = Chip(
            "Abandon", tip="End the race unfinished", on_click=partial(leave_race, context.campaign)
        )
        to_phones = PhoneChip(
            context, "To the phones", lambda desk: desk.hand_out_the_race(desk.handed or {})
        )
        top = Card(
            row((strip, 1), to_phones, Chip("Is this race fair?", on_click=ask_fair), self._abandon), margin=9
        )
        self.track = Track(
            context.settings, lambda who: Correction(self.track.lanes[who], context.campaign, who)
        )
        self.prompt = Prompt(context, self._throw, refresh)
        self.tray, self._result = Tray(), Line()
        self._result.setFixedHeight(44)
        self._amend = amend_chip(self._change_die)
        self.tray.die_clicked.connect(self._change_die)
        dice = column((self.tray, 1), row((self._result, 1), self._amend), gap=4)
        self.story = Story()
        title = row(heading("The race so far"), margin=6)
        side = Card(column(title, self.story, gap=0), margin=7)
        self._side = side
        track = Card(column(self.track), margin=5)
        main = column(top, track, (row(self.prompt, (dice, 1), gap=10), 1), gap=6)
        self.setLayout(row((main, 1), side, gap=12))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.prompt.setFixedWidth(side_width(self, 570, 580, 820))
        self._side.setFixedWidth(side_width(self, 200, WIDTH, 480))
        self._fit_track()
        if self._race:
            self._show_stages(self._race)

    def _fit_track(self) -> None:
        self.track.setMaximumHeight(len(self.track.lanes) * (_LOW_LANE if is_small(self) else _TALL_LANE))

    def show_race(self, race: Race, latest: Attempt | None) -> None:
        self._race = race
        self._show_stages(race)
        self._abandon.setVisible(not race.finished)
        self.prompt.show_race(race)
        self.track.show_race(race, self.prompt.up)
        self._fit_track()
        self.story.show_race(race)
        self._amend.setEnabled(latest is not None)
        if latest:
            lay_dice(self.tray, latest.roll)
            tally = latest.roll.tally
            set_tip(self._result, latest.skill)
            result = [strong(str(tally.total), size=15)] if latest.roll.pool.has_numbers else []
            self._result.set_runs(
                as_name(strong(latest.name)),
                BREAK,
                *result,
                *symbol_runs(tally.symbols, 18),
            )
        else:
            self.tray.clear("The dice land here.\nClick a lane to correct a score or a ship.")
            self._result.set_runs()

    def _show_stages(self, race: Race) -> None:
        stages = race.scenario.stages
        # To the phones takes the room that a small window has for the names.
        names_all = len(stages) <= _NAMED_STAGES and not (is_small(self) and self._context.desk)
        for at, (line, stage) in enumerate(self._stages.pair(stages)):
            is_now, is_over = at == race.stage and not race.finished, at < race.stage or race.finished
            name = stage.name if is_now or names_all else ""
            mark = (
                Words("✓", "good") if is_over else strong(str(at + 1), "accent_text" if is_now else "quiet")
            )
            arrow = quiet("  →" if at + 1 < len(stages) else "")
            line.set_runs(mark, strong(name, "accent_text", 15) if is_now else quiet(name), arrow)
            line.setMinimumHeight(28)
            set_tip(line, f"{stage.name}\n{stage.text}".strip())

    def _change_die(self, die: int = 0) -> None:
        with refusals(self):
            stage = latest_roll_entry(self._context.campaign)
            assert stage.record
            Amend(self._context, self._amend, stage, len(stage.record.attempts) - 1, self.tray, die)

    def _throw(self, store: Callable[[], Attempt]) -> None:
        self._context.presenter.roll(store, self._lay)

    def throw_for_a_player(self, stored: object) -> list[Tray]:
        return self._lay(stored) if isinstance(stored, Attempt) else []

    def _lay(self, attempt: Attempt) -> list[Tray]:
        self._result.set_runs(strong(attempt.name), quiet("Rolling…"))
        lay_dice(self.tray, attempt.roll, animate=self._context.settings.now.animate)
        return [self.tray]
