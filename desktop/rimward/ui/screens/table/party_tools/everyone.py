"""One check for the whole party."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.rolls import roll_group
from rimward.queries.checks import ready_check, repaired
from rimward.queries.party import Candidate, candidate, each_alone, for_anybody
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.log import Entry
from rimward.rules.rolling.throwing import Throwing
from rimward.ui.kit.widgets.chip import HEIGHT
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, column, row, rule, scrolling
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.check.real_dice import Roller
from rimward.ui.parts.check.talent_chips import TalentsChip
from rimward.ui.parts.context import Context
from rimward.ui.screens.table.party_tools.rows import CandidateRow
from rimward.ui.screens.table.party_tools.task import TaskBar

_ROWS_IN_VIEW = 12
_ALONE = "Each rolls alone, without help."


class _Row(QWidget):
    def __init__(self, context: Context, on_change: Callable[[CheckPlan], object]) -> None:
        super().__init__()
        self._line, self._talents = CandidateRow(context), TalentsChip(context, on_change)
        self._line.add_after_words(self._talents)
        self.setLayout(row(self._line))

    def set_value(self, roller: Candidate) -> None:
        leader = roller.check.leader
        self._line.set_value(roller, strong(leader.name), quiet(leader.words, 12))
        self._talents.show_check(roller.check)


class EveryoneRoll(Popover):
    def __init__(
        self,
        context: Context,
        anchor: QWidget,
        plan: CheckPlan,
        present: Callable[[Callable[[], Entry]], object],
    ) -> None:
        super().__init__(anchor)
        self._campaign, self._present = context.campaign, present
        self._everyone: list[Candidate] = []
        self._desk, self._asked, on_table = context.desk, None, plan
        self._hint = Label(_ALONE, ink="quiet", size=12)
        asked = self._desk.asked_of_all(on_table) if self._desk else None
        standing = [now for e in (asked.everybody if asked else ()) if (now := repaired(self._campaign, e))]
        plan = for_anybody(standing[0]) if standing else plan
        # An opponent who rolls dice of their own cannot meet a whole party.
        if len(ready_check(context.campaign, plan).pools) > 1:
            plan = replace(plan, opponent=None)
        rows = column(gap=0)
        area = scrolling(rows)
        self._rows = Repeater(rows, lambda _: _Row(context, self._change))
        task = TaskBar(context, "Everyone roll", plan, self._line_up)
        for each in standing:
            self._change(each)
        self._asked = asked
        self._show()
        area.setFixedHeight(min(len(self._everyone), _ROWS_IN_VIEW) * HEIGHT + 4)
        buttons = RollButtons(self._roll, self._rollers)
        buttons.offer_to_phones(context, lambda about: about.group(self._plans, on_table), self.close)
        self.open(
            column(task, rule(), area, row(self._hint, STRETCH, buttons)), width=720, focus=buttons.roll
        )

    def _line_up(self, plan: CheckPlan) -> None:
        self._everyone = each_alone(self._campaign, plan)
        self._show()

    def _change(self, plan: CheckPlan) -> None:
        """Takes over what was ticked for one of them."""
        who = plan.approach.who
        self._everyone = [
            candidate(self._campaign, plan) if each.check.plan.approach.who == who else each
            for each in self._everyone
        ]
        self._show()

    def _show(self) -> None:
        for line, each in self._rows.pair(self._everyone):
            line.set_value(each)
        self._tell_the_phones()

    def _tell_the_phones(self) -> None:
        """They follow while it is the skill that they were asked for. Another skill is another roll."""
        desk, asked, plans = self._desk, self._asked, self._plans
        if (
            desk
            and asked in desk.questions
            and asked
            and plans[0].approach.skill == asked.everybody[0].approach.skill
        ):
            asked.change(plans)
            desk.changed.tell()
            self._hint.setText("The phones have this roll, and follow what you change.")
        else:
            self._hint.setText(_ALONE)

    @property
    def _plans(self) -> list[CheckPlan]:
        return [each.check.plan for each in self._everyone]

    def _rollers(self) -> list[Roller]:
        return [Roller(each.check.leader.name, each.pool) for each in self._everyone]

    def _roll(self, throwing: Throwing) -> None:
        self._present(partial(roll_group, self._campaign, self._plans, throwing))
        self.close()
