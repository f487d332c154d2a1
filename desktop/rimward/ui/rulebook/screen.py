"""The Campaign rules screen."""

from rimward.storage.notice import Topic
from rimward.ui.desk import Desk, View
from rimward.ui.rulebook.lists import CharacteristicsPanel, SkillsPanel
from rimward.ui.rulebook.options import AssistancePanel, GatePanel, NamePanel
from rimward.ui.widgets.layout import STRETCH, column, row, scrolling
from rimward.ui.widgets.text import Label


class RulebookScreen(View):
    topics = (Topic.CAMPAIGN,)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        options = [NamePanel(desk), GatePanel(desk)]
        if desk.game.has_assistance:
            options.append(AssistancePanel(desk))
        characteristics, skills = CharacteristicsPanel(desk), SkillsPanel(desk)
        self._panels = [*options, characteristics, skills]
        side = scrolling(column(*options[:-1], (options[-1], 1), gap=10))
        side.setFixedWidth(432)
        characteristics.setFixedWidth(220)
        title = row(
            Label("Campaign rules", size=20, bold=True),
            Label("Changes reach every sheet at once, and each can be undone.", ink="quiet"),
            STRETCH,
            gap=16,
        )
        self.setLayout(column(title, (row(side, characteristics, (skills, 1), gap=10), 1)))

    def refresh(self) -> None:
        for panel in self._panels:
            panel.refresh()
