"""The Table: the party, one check, the dice and the log."""

from functools import partial

from PySide6.QtGui import QResizeEvent

from rimward.queries.characters import party
from rimward.ui.kit.widgets.layout import boxed, column, row
from rimward.ui.kit.widgets.room import Pane, is_low, side_width
from rimward.ui.parts.check.help import toggle_helper
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.command.bar import CommandBar
from rimward.ui.parts.context import Context
from rimward.ui.parts.log.panel import LogPanel
from rimward.ui.parts.pages.beside import LogOrPage
from rimward.ui.parts.rolls.view import RollView
from rimward.ui.parts.view import View
from rimward.ui.screens.table.panels import RollPanels
from rimward.ui.screens.table.party import Action, PartyColumn
from rimward.ui.screens.table.party_tools.tools import PartyTools
from rimward.ui.screens.table.runner import TableRunner


class TableScreen(View):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.rolls = RollView(context)
        self.panels = panels = RollPanels(context, self.rolls)
        self.check = panels.check
        self.tools = PartyTools(self, panels)
        self.party = PartyColumn(context, panels.lead, self._actions_for, self.tools)
        panels.leader_changed.connect(self.party.mark)
        self.log = LogPanel(context)
        self.side = LogOrPage(context, self.log, 330)
        self.bar = CommandBar(self, TableRunner(panels))
        self.check.draft.changed.connect(self.bar.follow_check)
        top = column(row((self.bar, 1), *panels.chips, gap=6), self.bar.reading, gap=3)
        middle = Pane(boxed(column(panels, (self.rolls, 1), gap=8)))
        context.presenter.released.connect(partial(middle.reveal, self.rolls.headline))
        self.setLayout(row(self.party, (column(top, (middle, 1), gap=4), 1), self.side, gap=12))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.party.setFixedWidth(side_width(self, 196, 224, 320))
        self.log.setFixedWidth(side_width(self, 200, 290, 480))
        self.side.set_page_width(side_width(self, 250, 330, 600))
        self.rolls.keep_low(is_low(self))

    @property
    def buttons(self) -> RollButtons:
        return self.panels.buttons

    def refresh(self) -> None:
        self.panels.refresh()

    def add_note(self) -> None:
        self.side.show_page(False)
        self.log.note.setFocus()

    def open_health_panel(self, who: str | None = None) -> None:
        from rimward.ui.parts.combat.health import open_health_panel

        who = who or self.panels.leader()
        open_health_panel(self.context, self.party.card_of(who) or self.bar, who)

    def recover_strain(self) -> None:
        from rimward.ui.parts.combat.health import open_strain_recovery

        open_strain_recovery(self.context, self.bar, [each.id for each in party(self.campaign)], self.rolls)

    def _actions_for(self, who: str) -> list[Action]:
        attack = (
            [Action("Attack…", partial(self.panels.start_attack, who))]
            if self.context.game.has_combat_rules
            else []
        )
        return [
            *self._helping(who),
            *attack,
            Action("Damage, heal or condition…", partial(self.open_health_panel, who)),
        ]

    def _helping(self, who: str) -> list[Action]:
        plan = self.check.draft.plan
        if not self.context.game.has_assistance or who in set(plan.cast) - set(plan.helpers):
            return []
        label = "Stop helping" if who in plan.helpers else "Help with this check"
        return [Action(label, partial(toggle_helper, self.check.draft, who))]
