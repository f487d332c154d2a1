"""The Destiny pool, always in view."""

from dataclasses import replace
from functools import partial

from rimward import operations
from rimward.queries.campaigns import overview
from rimward.rules.checks.destiny import MAX_POINTS, Side
from rimward.rules.rolling.dice import Symbol
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import column, row
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Glyph, quiet, strong
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.parts.context import Context
from rimward.ui.parts.view import View

_DRAWN = 6


class DestinyBar(View):
    topics = (Topic.CAMPAIGN,)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._title = Chip(
            quiet("Destiny"),
            name="Set the Destiny pool",
            tip="Add or remove points",
            look=Look.FLAT,
            padding=5,
            on_click=self.edit,
        )
        self._sides = {
            side: Chip(
                name=f"Flip a {side} point",
                tip=f"Flip a {side} point",
                look=Look.FLAT,
                padding=2,
                on_click=partial(self._flip, side),
            )
            for side in Side
        }
        self.setLayout(row(self._title, *self._sides.values(), gap=0))

    def _flip(self, side: Side) -> None:
        operations.destiny.flip_destiny(self.campaign, side)

    def refresh(self) -> None:
        destiny = overview(self.campaign).destiny
        is_small = destiny.light + destiny.dark <= _DRAWN
        for side, chip in self._sides.items():
            points, pip = destiny.points(side), Glyph(Symbol[side.name], 18)
            chip.set_runs(*([pip] * points if is_small else [pip, strong(f"×{points}")]))
            chip.setVisible(points > 0)

    def edit(self) -> None:
        def show() -> None:
            for side, stepper in steppers.items():
                stepper.set_value(overview(self.campaign).destiny.points(side))

        def change(side: Side, points: int) -> None:
            operations.destiny.set_destiny(
                self.campaign, replace(overview(self.campaign).destiny, **{side.value: points})
            )
            show()

        steppers = {
            side: Stepper(
                Glyph(Symbol[side.name]),
                name=side.capitalize(),
                high=MAX_POINTS,
                on_change=partial(change, side),
            )
            for side in Side
        }
        show()
        Popover(self._title).open(column(row(*steppers.values())))
