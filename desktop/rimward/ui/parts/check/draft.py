"""The check that is being put together, shared by the controls that edit and show it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from rimward.errors import Refusal
from rimward.queries.characters import party
from rimward.queries.checks import ready_check, repaired
from rimward.rules.checks.check import Check
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.mechanisms.offers import Offer
from rimward.ui.parts.context import Context


class CheckDraft(QObject):
    """A plan that is being edited, and the check that it comes to.

    With `offers`, the players are shown the pool as it is put together.
    """

    changed = Signal()

    def __init__(
        self, context: Context, plan: CheckPlan, parent: QObject | None = None, *, offers: bool = True
    ) -> None:
        super().__init__(parent)
        self.context, self._offers = context, offers
        self.check: ReadyCheck = ready_check(context.campaign, plan)
        # In a race, which builds the check itself, the one that is really to be rolled.
        self.built_elsewhere: Check | None = None
        context.offer_taken.connect(self._taken_by_a_player)

    @property
    def to_roll(self) -> ReadyCheck:
        """The check with the pool that will be rolled."""
        built = self.built_elsewhere
        return replace(self.check, check=built, pools=self.context.game.pools(built)) if built else self.check

    @property
    def plan(self) -> CheckPlan:
        return self.check.plan

    def set_plan(self, plan: CheckPlan) -> None:
        """Replaces the plan. One that is refused changes nothing."""
        old, self.check = self.plan, ready_check(self.context.campaign, plan)
        new = self.plan
        self.changed.emit()
        if self._offers:
            self.context.live.follow_edit(old, new)

    def change(self, **changes: Any) -> None:
        self.set_plan(replace(self.plan, **changes))

    def add(self, change: Change) -> None:
        self.set_plan(self.plan.with_by_hand(change, self.plan.by_hand(change) + 1))

    @property
    def is_a_pcs(self) -> bool:
        return any(each.id == self.plan.approach.who for each in party(self.context.campaign))

    def _taken_by_a_player(self, offer: Offer, times: int) -> None:
        if self._offers and self.plan == self.context.live.offered:
            with suppress(Refusal):
                self.set_plan(self.plan.with_taken(offer, times))

    def catch_up(self) -> bool:
        """Works the plan out again from what is stored now. False if its leader has gone."""
        plan = repaired(self.context.campaign, self.plan)
        if plan:
            self.set_plan(plan)
        return plan is not None
