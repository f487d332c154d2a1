"""The Campaign rules screen."""

from PySide6.QtGui import QResizeEvent

from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Choices, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, boxed, column, row, scrolling
from rimward.ui.kit.widgets.room import side_width
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.view import View
from rimward.ui.screens.rules.lists import CharacteristicsPanel, SkillsPanel
from rimward.ui.screens.rules.options import AssistancePanel, GatePanel, LevelsPanel, NamePanel
from rimward.ui.screens.rules.spends import SpendsPanel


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
        self._spends = SpendsPanel(context)
        self._skills = boxed(row(characteristics, (skills, 1), gap=10))
        self._pages = Choices({"Skills": False, "Spends": True}, self._show_spends, Look.FLAT)
        self._pages.setFixedWidth(self._pages.sizeHint().width())
        self._panels = [*options, characteristics, skills]
        side = scrolling(column(*options[:-1], (options[-1], 1), gap=10))
        self._side, self._characteristics = side, characteristics
        title = row(
            Label("Campaign rules", size=20, bold=True),
            Label("Changes reach every sheet at once, and each can be undone.", ink="quiet"),
            STRETCH,
            self._pages,
            gap=16,
        )
        self.setLayout(column(title, (row(side, (self._skills, 1), (self._spends, 1), gap=10), 1)))
        self._pages.setVisible(context.game.has_symbols)
        self._show_spends(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._side.setFixedWidth(side_width(self, 350, 432, 640))
        self._characteristics.setFixedWidth(side_width(self, 190, 220, 360))

    def _show_spends(self, wanted: bool) -> None:
        commit_typing(self)
        self._pages.set_value(wanted)
        hidden, shown = (self._skills, self._spends) if wanted else (self._spends, self._skills)
        hidden.hide()
        shown.show()
        if wanted:
            self._spends.refresh()

    def refresh(self) -> None:
        for panel in self._panels:
            panel.refresh()
        if not self._spends.isHidden():
            self._spends.refresh()
