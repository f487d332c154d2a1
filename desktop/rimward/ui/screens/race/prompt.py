"""What the race is waiting for: a declaration, a roll or a choice; and at the end, the podium."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from rimward.operations import races
from rimward.queries.races import race
from rimward.rules.checks.record import Attempt
from rimward.rules.players.race import actor, next_player
from rimward.rules.race.engine import NeedsCheck, NeedsChoice, NeedsD100, NeedsDeclarations
from rimward.rules.race.state import Race
from rimward.rules.race.troubles import held_by
from rimward.rules.rolling.throwing import Throwing
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Card, Flow, Repeater, column, row, scrolling
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.check.real_dice import RealDice, Roller
from rimward.ui.parts.context import Context
from rimward.ui.screens.race.declaring import DeclarationGrid
from rimward.ui.screens.race.podium import Podium
from rimward.ui.screens.race.rolling import NextRoll


class Prompt(Card):
    """The card that asks for the race's next step.

    `throw` stores a roll and shows it. The one main button declares, rolls or chooses.
    """

    def __init__(
        self, context: Context, throw: Callable[[Callable[[], Attempt]], object], refresh: Callable[[], None]
    ) -> None:
        self.title, self._hint = Label(size=17, bold=True, wrap=True), Label(wrap=True)
        self._pages, foot = QStackedWidget(), row(gap=6)
        super().__init__(column(self.title, self._hint, (self._pages, 1), foot, gap=5))
        self._context, self._throw, self._refresh = context, throw, refresh
        self.up: int | None = None
        self._asked: object = None
        self._option = 0
        self.grid, self.next_roll, self._podium = DeclarationGrid(), NextRoll(context), Podium()
        self.next_roll.draft.changed.connect(refresh)
        options = Flow()
        self._choice = scrolling(column(options, STRETCH))
        self._options = Repeater(options, lambda at: Chip(on_click=partial(self._pick, at)))
        for page in (self.grid, self.next_roll, self._choice, self._podium):
            self._pages.addWidget(page)
        self.buttons = RollButtons(self._go_on, self._rollers)
        self.buttons.real.on_click = lambda: RealDice(
            self.buttons.real, self._rollers(), self._go_on, may_go_unrecorded=False
        )
        self._other = Picker("Another racer", self._declarers, self._ask_of)
        self._rest = Chip("Roll the rest of the stage", on_click=self._roll_rest)
        self._again = Chip(
            "New race", on_click=partial(races.leave_race, context.campaign), look=Look.PRIMARY
        )
        foot.addLayout(
            row(self._other, self._rest, (self.grid.key, 99), STRETCH, self.buttons, self._again, gap=6)
        )

    def show_race(self, now: Race) -> None:
        asked, self._asked = self._asked, (now.stage, now.agenda[:1], now.declared)
        if asked != self._asked:
            self.up, self._option = None, 0
        self.next_roll.follow(now, afresh=asked != self._asked)
        needed, field = self.next_roll.extras.need(self._context.campaign, now), now.scenario.field
        stage = now.scenario.stages[now.stage]
        if needed is None:
            self._podium.show_race(now)
            self._turn_to(self._podium, "The podium" if now.order else "Nobody finishes", "", "")
        elif isinstance(needed, NeedsDeclarations):
            self.up = self.up if self.up is not None and self.up in now.order else needed.racers[0]
            racer = field[self.up]
            self.grid.ask(now, self.up, show_odds=self._context.settings.now.show_odds)
            title = f"{racer.pilot or racer.name}, declare for {stage.name}"
            hint = f"{racer.thrower or 'The GM'} chooses. {stage.text}"
            if hit := held_by(now.lanes[self.up], now.stage):
                hint = f"{hit}: by the rules it keeps its last speed and stance. {stage.text}"
            self._turn_to(self.grid, title, hint, "Declare")
        elif isinstance(needed, NeedsChoice):
            self.up = needed.who
            for chip, words in self._options.pair(needed.options):
                chip.set_runs(words)
            self._pick(min(self._option, len(needed.options) - 1))
            hint = f"{actor(now, needed.who) or 'The GM'} chooses."
            self._turn_to(self._choice, needed.title, hint, "Choose")
        else:
            self.up = needed.who
            self.next_roll.ask(needed)
            racer = field[needed.who]
            what = needed.check.ratings.words if isinstance(needed, NeedsCheck) else "the d100"
            hint = f"{racer.thrower or 'The app'} rolls for {racer.pilot or racer.name}: {what}."
            self._turn_to(self.next_roll, needed.title, f"{hint}\n{next_player(now)}".strip(), "Roll")

    def _turn_to(self, page: QWidget, title: str, hint: str, verb: str) -> None:
        self._pages.setCurrentWidget(page)
        self.title.setText(title)
        self._hint.setText(hint)
        self._hint.set_ink("quiet" if page is self.grid else "accent_text")
        self._hint.setVisible(bool(hint))
        self.buttons.roll.set_runs(verb)
        for part, wanted in (
            (self.buttons, bool(verb)),
            (self.buttons.real, page is self.next_roll),
            (self._rest, page is self.next_roll),
            (self._other, page is self.grid),
            (self.grid.key, page is self.grid),
            (self._again, not verb),
        ):
            part.setVisible(wanted)
            # Or a shortcut could still click it.
            part.setEnabled(wanted)

    def _pick(self, option: int) -> None:
        self._option = option
        for at, chip in enumerate(self._options.shown):
            chip.set_chosen(at == option)

    def _declarers(self) -> list[Option[int]]:
        now = race(self._context.campaign)
        return [Option(now.scenario.field[who].name, who) for who in now.order]

    def _ask_of(self, who: int | None) -> None:
        self.up = who
        self._refresh()

    def _rollers(self) -> list[Roller]:
        now = race(self._context.campaign)
        needed = self.next_roll.extras.need(self._context.campaign, now)
        assert isinstance(needed, NeedsCheck | NeedsD100)
        return [Roller(now.scenario.field[needed.who].name, needed.pool)]

    def _go_on(self, throwing: Throwing) -> None:
        campaign, page = self._context.campaign, self._pages.currentWidget()
        if page is self.next_roll:
            self._throw(lambda: races.roll_next(campaign, throwing, self.next_roll.extras))
        elif page is self._choice:
            races.choose(campaign, self._option)
        elif chosen := self.grid.chosen:
            races.declare(campaign, chosen)
            # One who declared again is still up, and may have changed nothing.
            if self.up == chosen.who:
                self._ask_of(None)

    def _roll_rest(self) -> None:
        self._throw(lambda: races.roll_stage(self._context.campaign, self.next_roll.extras))
