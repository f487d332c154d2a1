"""The buttons at the foot of the party column, and what joins their tools to the Table."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.errors import Refusal
from rimward.queries.characters import party
from rimward.queries.party import for_anybody
from rimward.rules.checks.plan import Approach, CheckPlan, Extra
from rimward.rules.log import Entry
from rimward.rules.rolling.throwing import BY_APP
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import column, row
from rimward.ui.screens.table.panels import RollPanels


def _button(label: str, tip: str, on_click: Callable[[], None]) -> Chip:
    chip = Chip(label, tip=tip, on_click=on_click)
    chip.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return chip


class PartyTools(QWidget):
    def __init__(self, screen: QWidget, panels: RollPanels) -> None:
        super().__init__()
        self._screen, self._panels, self._context = screen, panels, panels.context
        rank = _button("Who should try?", "The party's best for this check", self.who_should_try)
        grid = _button("Party grid", "Everyone in every skill", self.party_grid)
        everyone = _button("Everyone roll", "This check for the whole party", self.everyone_roll)
        self.setLayout(column(rank, row(grid, everyone, gap=6), gap=6))

    def who_should_try(self) -> None:
        from rimward.ui.screens.table.party_tools.ranking import Ranking

        self._need_party()
        Ranking(
            self._context, self, for_anybody(self._panels.check.draft.plan), self._context.check_wanted.emit
        )

    def party_grid(self) -> None:
        from rimward.ui.screens.table.party_tools.grid import PartyGrid

        self._need_party()
        PartyGrid(self._context, self, self._load)

    def everyone_roll(self) -> None:
        from rimward.ui.screens.table.party_tools.everyone import EveryoneRoll

        self._need_party()
        EveryoneRoll(self._context, self, for_anybody(self._panels.check.draft.plan), self._roll_all)

    def _roll_all(self, store: Callable[[], Entry]) -> None:
        plan = self._panels.check.draft.plan
        self._panels.rolls.roll(store)
        self._panels.check.mark_rolled(plan)

    def quick_roll(self, who: str | Extra | None = None, anchor: QWidget | None = None) -> None:
        """Opens the board of one character's skills: by default, of the one who has the check."""
        from rimward.ui.screens.table.party_tools.board import SkillBoard

        plan = replace(self._next_check(), opponent=None)
        anchor = anchor or self._screen
        SkillBoard(self._context, anchor, plan.led_by(who or plan.approach.who), self._roll)

    def _next_check(self) -> CheckPlan:
        return for_anybody(self._panels.check.next_plan())

    def _load(self, approach: Approach) -> None:
        self._context.check_wanted.emit(replace(self._next_check().led_by(approach.who), approach=approach))

    def _roll(self, plan: CheckPlan) -> None:
        self._panels.start_check(plan)
        self._panels.check.roll(BY_APP)

    def _need_party(self) -> None:
        if not party(self._context.campaign):
            raise Refusal("There are no player characters yet. Make them on the Characters screen.")
