"""The Race screen: the set-up, or the race."""

from PySide6.QtWidgets import QStackedWidget
from shiboken6 import isValid

from rimward.queries.races import current_race, race_event, set_up
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import column
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.context import Context
from rimward.ui.parts.view import View
from rimward.ui.screens.race.fairness import FairnessDialog
from rimward.ui.screens.race.running import Running
from rimward.ui.screens.race.setup import SetUp


class RaceScreen(View):
    topics = (*View.topics, Topic.RACE)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.set_up = SetUp(context, self.ask_fair)
        self.running = Running(context, self.ask_fair, self.refresh_if_shown)
        self._fairness: FairnessDialog | None = None
        self._pages = QStackedWidget()
        self._pages.addWidget(self.set_up)
        self._pages.addWidget(self.running)
        self.setLayout(column(self._pages))

    @property
    def buttons(self) -> RollButtons | None:
        return self.running.prompt.buttons if self._pages.currentWidget() is self.running else None

    def refresh(self) -> None:
        race, event = current_race(self.campaign), race_event(self.campaign)
        page = self.running if race else self.set_up
        turned = self._pages.currentWidget() is not page
        self._pages.setCurrentWidget(page)
        if race and event:
            self.running.show_race(race, event.latest)
        else:
            self.set_up.refresh()
        if turned:
            (self.running.prompt.buttons.roll if race else self).setFocus()

    def ask_fair(self) -> None:
        """Opens the fairness dialog for the set-up, or for a race under way as it stood at the start."""
        commit_typing(self)
        if self._fairness and isValid(self._fairness):
            self._fairness.reject()
        event = race_event(self.campaign)
        scenario = event.race.scenario if event and event.race else set_up(self.campaign)
        self._fairness = FairnessDialog(self, self.context, scenario)
