"""The pursuer or the quarry: who it is, in what and how fast, above its dice."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.chases import set_chase
from rimward.operations.stand_ins import in_play
from rimward.operations.vehicles import set_speed
from rimward.queries.chases import chase, piloting_plan
from rimward.queries.checks import ready_check
from rimward.rules.checks.plan import CheckPlan, Extra
from rimward.rules.vehicles.chase import ROLES
from rimward.rules.vehicles.crew import PILOTING
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import heading
from rimward.ui.parts.bestiary.options import stock_vehicle_options
from rimward.ui.parts.check.editor import ApproachPickers
from rimward.ui.parts.check.options import pick_roller
from rimward.ui.parts.check.vehicle import VehiclePicker
from rimward.ui.parts.context import Context
from rimward.ui.screens.contest.card import ContestantCard


class ChaseSide(QWidget):
    def __init__(self, context: Context, role: int) -> None:
        super().__init__()
        self._context, self._campaign, self._role = context, context.campaign, role
        self._shown = chase(context.campaign).plans[role]
        self.card = ContestantCard(context, self._shown)
        self.card.set_crowd(2)
        draft, name = self.card.draft, ROLES[role]
        self._who = Chip(name=name, on_click=self._pick)
        self._skill = ApproachPickers(
            context,
            lambda: draft.plan.approach,
            lambda approach: draft.change(approach=approach, help=None),
            f"{name}'s ",
        )
        self._vehicle = VehiclePicker(
            draft, partial(stock_vehicle_options, context), partial(in_play, context.campaign)
        )
        self._speed = Stepper("Speed", name=f"{name}'s speed", high=20, on_change=self._set_speed)
        who = row(heading(name), self._who, STRETCH, self._speed)
        self.setLayout(
            column(who, row(self._skill.skill, self._vehicle, STRETCH, gap=6), (self.card, 1), gap=5)
        )
        draft.changed.connect(self._edited)

    def show_plan(self, plan: CheckPlan, speed: int) -> None:
        self._shown = ready_check(self._campaign, plan).plan
        self.card.draft.set_plan(plan)
        check = self.card.draft.check
        self._who.set_runs(strong(check.leader.name), quiet("▾"))
        self._skill.show(check.plan.approach, check.leader)
        self._vehicle.show_check()
        self._speed.set_value(speed)

    def _edited(self) -> None:
        """Stores the draft that the card's editors have changed, or puts it back if the chase refuses it."""
        draft = self.card.draft
        if draft.plan != self._shown:
            with refusals(self):
                try:
                    self._store(plan=draft.plan)
                except Refusal:
                    draft.set_plan(self._shown)
                    raise

    def _store(self, **changes: Any) -> None:
        old = chase(self._campaign)
        set_chase(self._campaign, old.with_runner(self._role, replace(old.runners[self._role], **changes)))

    def _pick(self) -> None:
        other = chase(self._campaign).plans[1 - self._role]
        pick_roller(self._context, self._who, self._replace, other.cast, ROLES[self._role])

    def _replace(self, who: str | Extra) -> None:
        flying = self._shown.approach.skill in PILOTING
        self._store(
            plan=piloting_plan(self._campaign, who)
            if flying
            else CheckPlan(replace(self._shown.approach, who=who))
        )

    def _set_speed(self, speed: int) -> None:
        if flown := self.card.draft.check.vehicle:
            set_speed(self._campaign, flown.id, speed)
        else:
            self._store(speed=speed)
