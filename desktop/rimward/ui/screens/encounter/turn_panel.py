"""The check of the combatant whose turn it is, in place of an attack."""

from collections.abc import Sequence
from dataclasses import replace

from rimward.queries.vehicles import fleet
from rimward.rules.checks.plan import Approach, CheckPlan, usual_opposition
from rimward.rules.vehicles.crew import flown_by, piloting_skill
from rimward.ui.parts.check.panel import CheckPanel
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView


class TurnCheck(CheckPanel):
    """The panel for a turn that is any check, which a target opposes. The d20 game has no other kind here."""

    def __init__(self, context: Context, rolls: RollView) -> None:
        super().__init__(context, rolls.roll)
        self.buttons = self.row.buttons

    def set_attacker(self, attacker: str | None, others: Sequence[str]) -> None:
        if attacker and attacker != self.draft.plan.approach.who:
            last = self.next_plan()
            self.draft.set_plan(CheckPlan(replace(last.approach, who=attacker), last.difficulty))

    def use_piloting(self) -> None:
        """Turns to Piloting, for one who pilots something."""
        plan = self.next_plan()
        if flown := flown_by(plan.approach.who, fleet(self.campaign)):
            self.draft.set_plan(replace(plan, approach=Approach(plan.approach.who, piloting_skill(flown[0]))))

    def set_target(self, target: str) -> None:
        plan = self.next_plan()
        self.draft.set_plan(
            replace(plan, opponent=usual_opposition(self.context.book, plan.approach, target))
        )
