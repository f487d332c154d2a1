"""The base of each part of a vehicle's sheet."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.vehicles import edit_vehicle
from rimward.queries.characters import character
from rimward.queries.checks import ready_check
from rimward.queries.vehicles import find_vehicle
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.picker import Option
from rimward.ui.kit.widgets.runs import Run, pool_runs
from rimward.ui.parts.bestiary.options import stock_options
from rimward.ui.parts.check.options import character_options
from rimward.ui.parts.context import Context
from rimward.ui.parts.owners import Owner


class SheetPart(QWidget):
    vehicle: Vehicle

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.campaign = context, context.campaign

    def set_vehicle(self, vehicle: Vehicle) -> None:
        self.vehicle = vehicle
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError

    def edit(self, what: str, *, merge: bool = False, **changes: Any) -> None:
        edit_vehicle(self.campaign, self.vehicle.id, what, lambda old: replace(old, **changes), merge=merge)

    @property
    def owner(self) -> Owner[Vehicle]:
        campaign, ship = self.campaign, self.vehicle
        return Owner(
            self.context.drafts,
            ship.id,
            ship.name,
            ship,
            lambda: find_vehicle(campaign, ship.id),
            lambda new, what: edit_vehicle(campaign, ship.id, what, lambda _: new, merge=True),
        )

    def set_number(self, field: str, value: int) -> None:
        self.edit(field.replace("_", " "), merge=True, **{field: value})

    def seat_options(self, nobody: str) -> list[Option[str | None]]:
        return [*character_options(self.context), Option(nobody, None), *stock_options(self.context)]

    def name_of(self, who: str) -> str:
        return character(self.campaign, who).name

    def dice(self, plan: CheckPlan) -> list[Run]:
        """A check's dice as runs, or none if the check is refused.

        The sheet must still show, so that it can be mended.
        """
        try:
            return pool_runs(ready_check(self.campaign, plan).pools[0].pool, 14)
        except Refusal:
            return []

    def start(self, plan: CheckPlan) -> None:
        commit_typing(self.window())
        ready_check(self.campaign, plan)
        self.context.check_wanted.emit(plan)
