"""Before the start: the scenario and its stages on the left, the field on the right."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from rimward.exchange.scenario_file import read_scenario, write_scenario
from rimward.operations import race_setup
from rimward.operations.exports import refuse_a_campaign
from rimward.operations.races import start_race
from rimward.queries.races import set_up, stock_scenarios
from rimward.rules.race.scenario import Scoring, Stage
from rimward.rules.rolling.pool import parse_pool
from rimward.storage.file_names import safe_stem
from rimward.ui.kit.widgets.chip import Chip, Choices, Look
from rimward.ui.kit.widgets.fields import LineField, commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Card, Repeater, column, row, rule, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.room import side_width
from rimward.ui.kit.widgets.runs import pool_runs, quiet, strong
from rimward.ui.kit.widgets.save_dialog import ask_path
from rimward.ui.kit.widgets.text import Label, heading, set_tip
from rimward.ui.parts.context import Context
from rimward.ui.parts.owners import Owner
from rimward.ui.screens.race.field import RacerRow

_HINT = "Name who declares and throws for each racer, or leave it to the app."


class _StageRow(QWidget):
    def __init__(self, context: Context, place: int) -> None:
        super().__init__()
        self._context, self._place, self._number = context, place, place + 1
        self._name, self._text = Line(), Label(ink="quiet", size=12, wrap=True)
        self._dice = LineField(f"Dice of stage {place + 1}", placeholder="No dice")
        self._dice.setFixedWidth(84)
        set_tip(self._dice, "Added to everybody's check: p Difficulty, r Challenge, k Setback, b Boost")
        self.setLayout(column(rule(), row((self._name, 1), self._dice), self._text, gap=3))

    def show_stage(self, stage: Stage) -> None:
        dice = pool_runs(parse_pool(stage.dice), 14) if stage.dice else []
        self._name.set_runs(strong(f"{self._number}  {stage.name}"), *dice, quiet("terrain" * stage.terrain))
        self._text.setText(stage.text)
        campaign, place = self._context.campaign, self._place
        owner = Owner(
            self._context.drafts,
            ("stage", place, stage.name),
            f"The race, {stage.name}",
            stage,
            lambda: next(
                (now for now in set_up(campaign).stages[place:][:1] if now.name == stage.name), None
            ),
            lambda new, _: race_setup.set_stage_dice(campaign, place, new.dice),
        )
        self._dice.show_text(owner.field("dice"))


class SetUp(QWidget):
    def __init__(self, context: Context, ask_fair: Callable[[], object]) -> None:
        super().__init__()
        self._campaign = campaign = context.campaign
        stock = [Option(each.name, each) for each in stock_scenarios()]
        self._scenario = Picker("Scenario", lambda: stock, partial(race_setup.choose_scenario, campaign))
        self._text, self._count = Label(ink="quiet", wrap=True), heading("")
        self._scoring = Choices(
            {"Scores add up": Scoring.TOTAL, "Each stage alone": Scoring.STAGE},
            partial(race_setup.set_scoring, campaign),
        )
        stages, racers = column(gap=10), column(gap=14)
        self._stages = Repeater(stages, partial(_StageRow, context))
        self._racers = Repeater(racers, partial(RacerRow, context))
        files = row(
            Chip("Open a scenario…", on_click=self._open),
            Chip("Save as a file…", on_click=self._save),
            STRETCH,
        )
        course = scrolling(column(self._text, self._scoring, stages, STRETCH))
        left = Card(column(self._scenario, (course, 1), files))
        self._course = left
        add = Chip("Add a racer", on_click=partial(race_setup.add_racer, campaign))
        start = Chip("Start the race", on_click=self._start, look=Look.PRIMARY)
        foot = row(
            (Label(_HINT, ink="quiet", size=12, wrap=True), 1),
            Chip("Is this race fair?", on_click=ask_fair),
            start,
        )
        right = Card(column(row(self._count, STRETCH, add), (scrolling(column(racers, STRETCH)), 1), foot))
        self.setLayout(row(left, (right, 1), gap=12))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._course.setFixedWidth(side_width(self, 410, 410, 900))

    def refresh(self) -> None:
        scenario = set_up(self._campaign)
        self._scenario.set_value(None, strong(scenario.name, size=17))
        self._text.setText(scenario.text)
        self._scoring.set_value(scenario.scoring)
        self._count.setText(f"The field of {len(scenario.field)}")
        for line, stage in self._stages.pair(scenario.stages):
            line.show_stage(stage)
        for racer, _ in self._racers.pair(scenario.field):
            racer.show_racer(scenario)

    def _start(self) -> None:
        commit_typing(self)
        start_race(self._campaign)

    def _open(self) -> None:
        commit_typing(self)
        folder = str(self._campaign.path.parent)
        chosen, _ = QFileDialog.getOpenFileName(self, "Open a scenario", folder, "Scenarios (*.json)")
        if chosen:
            race_setup.choose_scenario(self._campaign, read_scenario(Path(chosen)))

    def _save(self) -> None:
        commit_typing(self)
        scenario = race_setup.repaired_field(set_up(self._campaign))
        if path := ask_path(self, self._campaign.path.with_name(f"{safe_stem(scenario.name)}.json")):
            refuse_a_campaign(self._campaign, path)
            write_scenario(path, scenario)
            tell(self, f"Saved {path.name} in {path.parent}.")
