"""The Campaign rules screen."""

from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.layout import STRETCH, column, row, scrolling
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.view import View
from rimward.ui.screens.rules.lists import CharacteristicsPanel, SkillsPanel
from rimward.ui.screens.rules.options import AssistancePanel, GatePanel, LevelsPanel, NamePanel


class RulebookScreen(View):
    topics = (Topic.CAMPAIGN,)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        options = [NamePanel(context), GatePanel(context)]
        if context.game.has_assistance:
            options.append(AssistancePanel(context))
        if context.game.has_expertise_picks:
            options.append(LevelsPanel(context))
        characteristics, skills = CharacteristicsPanel(context), SkillsPanel(context)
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
