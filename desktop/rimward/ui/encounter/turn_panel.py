"""What the combatant whose turn it is can roll, in each game."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rimward.rules.games import GameKey
from rimward.rules.plan import CheckPlan, usual_opposition
from rimward.ui.combat.attack import AttackPanel
from rimward.ui.desk import Desk
from rimward.ui.rolls.view import RollView
from rimward.ui.table.check_panel import CheckPanel


class TurnCheck(CheckPanel):
    """The d20 game has no combat rules here, so a turn is any check, and a target opposes it."""

    def __init__(self, desk: Desk, rolls: RollView) -> None:
        super().__init__(desk, rolls.roll)
        self.buttons = self.row.buttons

    def set_attacker(self, attacker: str | None, others: Sequence[str]) -> None:
        if attacker and attacker != self.draft.plan.approach.who:
            last = self.going_on()
            self.draft.set_plan(CheckPlan(replace(last.approach, who=attacker), last.difficulty))

    def set_target(self, target: str) -> None:
        plan = self.going_on()
        self.draft.set_plan(replace(plan, opponent=usual_opposition(self.desk.book, plan.approach, target)))


TURN_PANELS: dict[GameKey, Callable[[Desk, RollView], AttackPanel | TurnCheck]] = {
    GameKey.NARRATIVE: AttackPanel,
    GameKey.D20: TurnCheck,
}
