"""Shows a line's check on the Table as it is typed, and rolls it from there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rimward.frozen import frozen
from rimward.queries.checks import repaired
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.rolling.throwing import Throwing
from rimward.ui.parts.command.runner import Runner
from rimward.ui.screens.table.panels import RollPanels

if TYPE_CHECKING:
    from rimward.rules.command.line import Command


@frozen
class _Before:
    """The Table when the line was begun. `next_plan` is what the line builds on."""

    plan: CheckPlan
    next_plan: CheckPlan
    free: bool
    # The attack that was showing, if one was.
    attack: CheckPlan | None


class TableRunner(Runner):
    def __init__(self, panels: RollPanels) -> None:
        super().__init__(panels.context, panels.rolls)
        self._panels = panels
        self._before: _Before | None = None
        self._shown: tuple[CheckPlan, ...] = ()

    def base(self) -> CheckPlan:
        check = self._panels.check
        if self._before is None:
            attack = self._panels.draft.plan if self._panels.draft is not check.draft else None
            free = not attack and self._panels.buttons is not check.row.buttons
            self._before = _Before(check.draft.plan, check.next_plan(), free, attack)
        return repaired(self.campaign, self._before.next_plan) or check.draft.plan

    def preview(self, command: Command) -> None:
        if command.pool:
            self._panels.start_free(command.pool)
        elif len(command.plans) != 1:
            self.put_back()
        # What was ticked by hand stays while only the real dice are being typed.
        elif command.plans != self._shown:
            self._panels.start_check(command.plans[0])
        self._shown = command.plans

    def checks(self, command: Command) -> list[ReadyCheck]:
        """A single check is read off the Table, where it may have been changed by hand since."""
        return [self._panels.draft.check] if len(command.plans) == 1 else super().checks(command)

    def put_back(self) -> None:
        if self._before and (plan := repaired(self.campaign, self._before.plan)):
            self._panels.start_check(plan)
            if self._before.free:
                self._panels.start_free()
            elif (attack := self._before.attack) and attack.attack and repaired(self.campaign, attack):
                self._panels.start_check(attack)

    def finish(self) -> None:
        self._before, self._shown = None, ()

    def roll_one(self, plan: CheckPlan, throwing: Throwing) -> None:
        self._panels.roll(throwing)

    def set_up(self, plan: CheckPlan) -> None:
        self._panels.buttons.roll.setFocus()
