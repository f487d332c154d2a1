"""The check that is being put together, shared by the controls that edit and show it."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from rimward.queries.checks import ready_check, repaired
from rimward.rules.plan import CheckPlan, ReadyCheck
from rimward.ui.desk import Desk


class Draft(QObject):
    changed = Signal()

    def __init__(self, desk: Desk, plan: CheckPlan, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.desk = desk
        self.check: ReadyCheck = ready_check(desk.campaign, plan)

    @property
    def plan(self) -> CheckPlan:
        return self.check.plan

    def set_plan(self, plan: CheckPlan) -> None:
        """A plan that is refused changes nothing."""
        self.check = ready_check(self.desk.campaign, plan)
        self.changed.emit()

    def change(self, **changes: Any) -> None:
        self.set_plan(replace(self.plan, **changes))

    def catch_up(self) -> bool:
        """Works the plan out again from what is stored now. False if its leader has gone."""
        plan = repaired(self.desk.campaign, self.plan)
        if plan:
            self.set_plan(plan)
        return plan is not None
