"""Who should try? The party's best leaders and pairs for one check."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from rimward.queries.party import Candidate, best_leaders, best_pairs
from rimward.rules.checks.plan import CheckPlan
from rimward.ui.kit.widgets.chip import HEIGHT
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, column, row, rule, scrolling
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.kit.widgets.text import heading
from rimward.ui.parts.context import Context
from rimward.ui.screens.table.party_tools.rows import CandidateChip
from rimward.ui.screens.table.party_tools.task import TaskBar

_ROWS_IN_VIEW = 8
_PAIRS_LISTED = 30


class Ranking(Popover):
    def __init__(
        self, context: Context, anchor: QWidget, plan: CheckPlan, load: Callable[[CheckPlan], object]
    ) -> None:
        super().__init__(anchor)
        self._campaign, self._load = context.campaign, load
        alone, helped = column(gap=0), column(gap=0)
        areas = scrolling(column(alone, STRETCH, gap=0)), scrolling(column(helped, STRETCH, gap=0))
        self._leaders = Repeater(alone, lambda _: CandidateChip(context, self._pick))
        self._pairs = Repeater(helped, lambda _: CandidateChip(context, self._pick))
        task = TaskBar(context, "Who should try?", plan, self._rank)
        most = max(len(self._leaders.shown), len(self._pairs.shown))
        for area in areas:
            area.setFixedHeight(min(most, _ROWS_IN_VIEW) * HEIGHT + 4)
        lists = row((column(heading("Alone"), areas[0], gap=4), 3), gap=16)
        if self._pairs.shown:
            lists.addLayout(column(heading("With help"), areas[1], gap=4), 5)
        self.open(
            column(task, rule(), lists),
            width=900 if self._pairs.shown else 720,
            focus=next(iter(self._leaders.shown), task.skill),
        )

    def _rank(self, plan: CheckPlan) -> None:
        leaders, pairs = best_leaders(self._campaign, plan), best_pairs(self._campaign, plan)
        for chip, leader in self._leaders.pair(leaders):
            chip.set_value(leader, strong(leader.check.leader.name))
        for chip, pair in self._pairs.pair(pairs[:_PAIRS_LISTED]):
            check = pair.check
            assert check.way
            helper = f"with {check.helpers[0].name}"
            chip.set_value(pair, strong(check.leader.name), helper, quiet(check.way.words, 12))

    def _pick(self, candidate: Candidate) -> None:
        self._load(candidate.check.plan)
        self.close()
