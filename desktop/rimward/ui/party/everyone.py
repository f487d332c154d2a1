"""One check for the whole party."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.rolls import Throwing, roll_group
from rimward.queries.checks import ready_check
from rimward.queries.party import Candidate, each_alone
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.log import Entry
from rimward.ui.check.pool_row import RollButtons
from rimward.ui.check.real_dice import Roller
from rimward.ui.desk import Desk
from rimward.ui.party.rows import Prospect
from rimward.ui.party.task import TaskBar
from rimward.ui.widgets.chip import HEIGHT
from rimward.ui.widgets.layout import STRETCH, Repeater, column, row, rule, scrolling
from rimward.ui.widgets.popover import Popover
from rimward.ui.widgets.runs import quiet, strong
from rimward.ui.widgets.text import Label

_ROWS_IN_VIEW = 12


class EveryoneRoll(Popover):
    def __init__(
        self, desk: Desk, anchor: QWidget, plan: CheckPlan, present: Callable[[Callable[[], Entry]], object]
    ) -> None:
        super().__init__(anchor)
        self._campaign, self._present = desk.campaign, present
        self._everyone: list[Candidate] = []
        # An opponent who rolls dice of their own cannot meet a whole party.
        if len(ready_check(desk.campaign, plan).pools) > 1:
            plan = replace(plan, opponent=None)
        rows = column(gap=0)
        area = scrolling(rows)
        self._rows = Repeater(rows, lambda _: Prospect(desk))
        task = TaskBar(desk, "Everyone roll", plan, self._line_up)
        area.setFixedHeight(min(len(self._everyone), _ROWS_IN_VIEW) * HEIGHT + 4)
        buttons = RollButtons(self._roll, self._rollers)
        hint = Label("Each rolls alone, without help.", ink="quiet", size=12)
        self.open(column(task, rule(), area, row(hint, STRETCH, buttons)), width=720, focus=buttons.roll)

    def _line_up(self, plan: CheckPlan) -> None:
        self._everyone = each_alone(self._campaign, plan)
        for line, each in self._rows.pair(self._everyone):
            line.set_value(each, strong(each.check.leader.name), quiet(each.check.leader.words, 12))

    def _rollers(self) -> list[Roller]:
        return [Roller(each.check.leader.name, each.pool) for each in self._everyone]

    def _roll(self, throwing: Throwing) -> None:
        plans = [each.check.plan for each in self._everyone]
        self._present(partial(roll_group, self._campaign, plans, throwing))
        self.close()
