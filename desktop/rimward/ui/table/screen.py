"""The Table: the party, one check, the dice and the log."""

from functools import partial

from rimward.operations.rolls import Throwing, roll_free
from rimward.rules.modifier import Change
from rimward.rules.plan import CheckPlan
from rimward.rules.pool import Pool
from rimward.ui.check.free import FreeDice
from rimward.ui.check.help import toggle_helper
from rimward.ui.check.pool_row import RollButtons
from rimward.ui.command.bar import CommandBar
from rimward.ui.desk import Desk, View
from rimward.ui.log.panel import LogPanel
from rimward.ui.party.tools import PartyTools
from rimward.ui.rolls.view import RollView
from rimward.ui.table.check_panel import CheckPanel
from rimward.ui.table.party import Action, PartyColumn
from rimward.ui.widgets.chip import Chip
from rimward.ui.widgets.layout import Card, column, row


class TableScreen(View):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.tools = PartyTools(self)
        self.party = PartyColumn(desk, self.lead, self._actions_for, self.tools)
        self.rolls = RollView(desk)
        self.check = CheckPanel(desk, self.rolls.roll)
        self.check.draft.changed.connect(self._mark_leader)
        self._free: FreeDice | None = None
        self._panels = column(self.check)
        self._free_chip = Chip(
            "Free dice", tip="Roll any dice, with no character", on_click=self._toggle_free
        )
        self._free_chip.set_chosen(False)
        self._clear = Chip("Clear", tip="Drop the helpers and modifiers", on_click=self.clear)
        self.log = LogPanel(desk)
        self.bar = CommandBar(self)
        top = column(row((self.bar, 1), self._clear, self._free_chip, gap=6), self.bar.reading, gap=3)
        middle = column(column(top, Card(self._panels), gap=4), (self.rolls, 1), gap=10)
        self.setLayout(row(self.party, (middle, 1), self.log, gap=12))

    @property
    def buttons(self) -> RollButtons:
        """Those of whichever panel is showing."""
        return (self._free if self._free and self._free_chip.isChecked() else self.check).row.buttons

    def refresh(self) -> None:
        if self._free:
            self._free.set_pool(self._free.pool)

    def start_check(self, plan: CheckPlan) -> None:
        self.check.draft.set_plan(plan)
        self._show_free(False)

    def start_free(self, pool: Pool | None = None) -> None:
        if not self._free:
            self._free = FreeDice(self.desk, self._roll_free)
            self._panels.addWidget(self._free)
        self._free.set_pool(pool or self._free.pool)
        self._show_free(True)

    def lead(self, who: str) -> None:
        self.check.lead(who)
        self._show_free(False)

    def add(self, change: Change) -> None:
        plan = self.check.draft.plan
        self.start_check(plan.with_by_hand(change, plan.by_hand(change) + 1))

    def clear(self) -> None:
        if self._free_chip.isChecked():
            self.start_free(Pool())
        else:
            self.check.clear()

    def _toggle_free(self) -> None:
        if self._free_chip.isChecked():
            self._show_free(False)
        else:
            self.start_free()

    def _show_free(self, free: bool) -> None:
        self._free_chip.set_chosen(free)
        self.check.setVisible(not free)
        if self._free:
            self._free.setVisible(free)
        self._mark_leader()

    def _mark_leader(self) -> None:
        self.party.mark(None if self._free_chip.isChecked() else self.check.draft.plan.approach.who)

    def _roll_free(self, throwing: Throwing) -> None:
        assert self._free
        self.rolls.roll(partial(roll_free, self.campaign, self._free.pool, throwing))

    def _actions_for(self, who: str) -> list[Action]:
        plan = self.check.draft.plan
        if not self.desk.game.has_assistance or who in set(plan.cast) - set(plan.helpers):
            return []
        label = "Stop helping" if who in plan.helpers else "Help with this check"
        return [Action(label, partial(toggle_helper, self.check.draft, who))]
