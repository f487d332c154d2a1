"""The command bar over a fight."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from rimward.operations.attacks import roll_attack
from rimward.operations.rolls import roll_check
from rimward.queries.characters import find_character
from rimward.queries.checks import check_odds, find_target
from rimward.queries.encounters import running_encounter
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.command.line import Command
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.text import percent
from rimward.ui.kit.widgets.chip import HEIGHT
from rimward.ui.kit.widgets.layout import column
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Run, pool_runs, quiet, strong
from rimward.ui.parts.check.panel import first_plan
from rimward.ui.parts.command.bar import CommandBar
from rimward.ui.parts.command.runner import Runner
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView

_WIDTH = 760
_KEYS = quiet("Enter does it · Shift+Enter only sets a check up · Escape closes", 12)


class FightRunner(Runner):
    """Shows a line's dice in its `pool`, and leaves the fight's own check alone."""

    def __init__(self, context: Context, rolls: RollView, screen: QWidget) -> None:
        super().__init__(context, rolls)
        self._screen = screen
        self.pool = Line()
        self.pool.setFixedHeight(HEIGHT)
        self.put_back()

    def base(self) -> CheckPlan:
        fight, plan = running_encounter(self.campaign), first_plan(self.context)
        acting = find_character(self.campaign, (fight and fight.turns.acting) or "")
        return plan.led_by(acting.id) if acting else plan

    def preview(self, command: Command) -> None:
        runs: list[Run] = pool_runs(command.pool, 20) if command.pool else []
        if len(command.plans) == 1 and not (command.everyone or command.doubts):
            (check,) = self.checks(command)
            runs = pool_runs(check.pools[0].pool, 20, check.pools[0].sources)
            if target := find_target(self.campaign, check.plan.target):
                runs += ["  ", f"at {target.name}"]
            if self.context.settings.now.show_odds:
                chance = percent(check_odds(self.campaign, check).success)
                runs += ["  ", strong(chance), quiet("to hit" if check.plan.attack else "to succeed")]
        self.pool.set_runs(*(runs or [_KEYS]))

    def put_back(self) -> None:
        self.pool.set_runs(_KEYS)

    def finish(self) -> None:
        self.put_back()

    def run(self, command: Command) -> None:
        said = self.describe(command)
        super().run(command)
        # The bar closes, and a card that changed may be scrolled out of view.
        if command.deed:
            tell(self._screen, said)

    def roll_one(self, plan: CheckPlan, throwing: Throwing) -> None:
        self.rolls.roll(partial(roll_attack if plan.attack else roll_check, self.campaign, plan, throwing))

    def set_up(self, plan: CheckPlan) -> None:
        self.context.check_wanted.emit(plan)


class FightBar(Popover):
    """A command bar at the top of the `screen`, which rolls into `rolls`. It opens as soon as it is made."""

    def __init__(self, context: Context, screen: QWidget, rolls: RollView) -> None:
        super().__init__(screen)
        runner = FightRunner(context, rolls, screen)
        self.bar = bar = CommandBar(self, runner, floating_choices=False)
        bar.was_read.connect(self._fit_to_choices)
        bar.finished.connect(self.close)
        self.open(
            column(bar, bar.reading, bar.choices, runner.pool, gap=4), width=_WIDTH, focus=bar, margin=8
        )
        self.move(screen.mapToGlobal(QPoint((screen.width() - _WIDTH) // 2, 0)))

    def _fit_to_choices(self) -> None:
        if layout := self.layout():
            layout.activate()
        self.fit()
