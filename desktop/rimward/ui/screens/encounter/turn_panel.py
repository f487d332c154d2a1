"""The check of the combatant whose turn it is, in place of an attack."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from rimward.operations.piloting import roll_duty
from rimward.queries.encounters import running_encounter
from rimward.queries.ground import ships_in
from rimward.queries.turn import duty_done
from rimward.queries.vehicles import find_vehicle
from rimward.rules.checks.plan import Approach, CheckPlan, usual_opposition
from rimward.rules.combat.encounter import Encounter
from rimward.rules.log import Entry
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.vehicles.crew import flown_by, piloting_skill
from rimward.rules.vehicles.duties import Duty
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import Typing
from rimward.ui.kit.widgets.layout import row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.parts.check.panel import CheckPanel
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView


class TurnCheck(CheckPanel):
    """The panel for a turn that is any check, which a target opposes."""

    def __init__(self, context: Context, rolls: RollView) -> None:
        super().__init__(context, rolls.roll)
        self.buttons = self.row.buttons
        # The crew's action that the check is for, and who is to do it.
        self._duty: tuple[Duty, object] | None = None

    @property
    def target(self) -> str | None:
        opponent = self.draft.plan.opponent
        return opponent.who if opponent and isinstance(opponent.who, str) else None

    @property
    def duty(self) -> Duty | None:
        plan = self.draft.plan
        return self._duty[0] if self._duty and self._duty[1] == plan.approach.who else None

    def start(self, plan: CheckPlan, duty: Duty | None = None) -> None:
        self._duty = (duty, plan.approach.who) if duty else None
        self.next_plan()
        self.draft.set_plan(plan)

    def rolling(self) -> Callable[[CheckPlan, Throwing], Entry]:
        if not (duty := self.duty):
            return super().rolling()
        return lambda plan, throwing: roll_duty(self.campaign, plan, duty, throwing)

    def mark_rolled(self, plan: CheckPlan) -> None:
        self._duty = None
        super().mark_rolled(plan)

    def set_attacker(self, attacker: str | None, others: Sequence[str]) -> None:
        if attacker and attacker != self.draft.plan.approach.who:
            last = self.next_plan()
            self.draft.set_plan(CheckPlan(replace(last.approach, who=attacker), last.difficulty))

    def use_piloting(self) -> None:
        """Turns to Piloting, for one who pilots something in the fight."""
        plan, fight, self._duty = self.next_plan(), running_encounter(self.campaign), None
        if fight and (flown := flown_by(plan.approach.who, ships_in(self.campaign, fight))):
            approach = Approach(plan.approach.who, piloting_skill(flown[0]))
            self.draft.set_plan(replace(plan, approach=approach, vehicle=flown[0].id))

    def set_target(self, target: str) -> None:
        plan = self.next_plan()
        self.draft.set_plan(
            replace(plan, opponent=usual_opposition(self.context.book, plan.approach, target))
        )


class DutyResult(QWidget):
    """Names the crew's action that is being set up, or offers the result of one that was rolled."""

    def __init__(self, context: Context, on_apply: Callable[[], object]) -> None:
        super().__init__()
        self._context, self._campaign, self._words = context, context.campaign, Line(wrap=True)
        self._apply = Chip("Apply", name="Apply the action", look=Look.PRIMARY, on_click=on_apply)
        self.setLayout(row((self._words, 1), self._apply))

    @property
    def waits(self) -> bool:
        return self._apply.isVisible()

    def show_duty(self, fight: Encounter, set_up: Duty | None) -> None:
        done = duty_done(self._campaign, fight.duty) if fight.duty else None
        duty = fight.duty if done else set_up
        arriving = done is not None and not self.waits
        self.setVisible(duty is not None)
        self._apply.setVisible(done is not None)
        if (
            arriving
            and self._context.live.gm_rolled_last
            and not isinstance(self.window().focusWidget(), Typing)
        ):
            self._apply.setFocus()
        if duty:
            ship, foe = (find_vehicle(self._campaign, each) for each in (duty.ship, duty.foe))
            self._words.set_runs(
                strong(f"{ship.name} · {duty.action}" if done and ship else duty.action, "accent_text"),
                done.words if done else quiet(f"against {foe.name}" if foe else ""),
            )
