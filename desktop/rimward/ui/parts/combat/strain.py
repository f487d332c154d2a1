"""Catching one's breath after an encounter."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from rimward.errors import Refusal
from rimward.operations.recovery import recover_strain
from rimward.queries.characters import find_character
from rimward.queries.checks import check_odds, ready_check
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.combat.recovery import CALMING_SKILLS
from rimward.rules.mechanisms.when import Fact
from rimward.rules.rolling.throwing import Throwing
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, boxed, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import pool_runs, quiet, strong
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.check.real_dice import Roller
from rimward.ui.parts.check.talent_chips import TalentsChip
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView


class StrainRecovery(Popover):
    """A popover in which everyone who has strain rolls Cool or Discipline to recover it.

    Each rolls the better of the two, unless the other is picked.
    """

    def __init__(self, context: Context, anchor: QWidget, ids: Sequence[str], rolls: RollView) -> None:
        campaign = context.campaign
        strained = [one for who in ids if (one := find_character(campaign, who)) and one.strain]
        skills = [skill for skill in CALMING_SKILLS if skill in context.book.skill]
        if not strained or not skills:
            raise Refusal("Nobody has strain to recover." if skills else "There is no Cool or Discipline.")
        super().__init__(anchor)
        self._campaign, self._rolls = campaign, rolls
        self._chips: list[tuple[Chip, ReadyCheck]] = []
        self._chosen: dict[str, ReadyCheck] = {}
        self._talents: dict[str, TalentsChip] = {}
        grid, firsts = QGridLayout(), []
        for place, one in enumerate(strained):
            grid.addWidget(Line(strong(one.name), quiet(f"{one.strain} strain")), place, 0)
            self._talents[one.id] = TalentsChip(context, self._change)
            grid.addWidget(self._talents[one.id], place, 1)
            checks = [
                ready_check(campaign, CheckPlan(Approach(one.id, skill), facts=(Fact.RECOVERY,)))
                for skill in skills
            ]
            for at, check in enumerate(checks, 2):
                chip = Chip(name=f"{check.leader.skill_name} for {one.name}")
                self._chips.append((chip, check))
                grid.addWidget(chip, place, at)
            firsts.append(max(checks, key=lambda check: check_odds(campaign, check).success))
        grid.setColumnStretch(0, 1)
        buttons = RollButtons(self._roll, self._rollers)
        foot = row(Label("Each success recovers 1 strain.", ink="quiet"), STRETCH, buttons)
        rows = boxed(grid)
        for check in firsts:
            self._choose(check)
        self.open(column(heading("Recover strain"), rows, foot), width=780, focus=buttons.roll)

    def _change(self, plan: CheckPlan) -> None:
        self._choose(ready_check(self._campaign, plan))

    def _choose(self, chosen: ReadyCheck) -> None:
        way = chosen.plan.approach
        self._chosen[str(way.who)] = chosen
        self._talents[str(way.who)].show_check(chosen)
        for chip, plain in (each for each in self._chips if each[1].plan.approach.who == way.who):
            check = chosen if plain.plan.approach == way else plain
            chip.set_chosen(check is chosen)
            chip.set_runs(check.leader.skill_name, *pool_runs(check.pools[0].pool, 12))
            chip.on_click = partial(self._choose, check)

    def _rollers(self) -> list[Roller]:
        return [Roller(check.leader.name, check.pools[0].pool) for check in self._chosen.values()]

    def _roll(self, throwing: Throwing) -> None:
        plans = [check.plan for check in self._chosen.values()]
        self._rolls.roll(lambda: recover_strain(self._campaign, plans, throwing))
        self.close()
