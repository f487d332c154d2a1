"""The GM's hand on one racer: score, damage, handling, critical hits and withdrawal."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.races import correct
from rimward.queries.races import race
from rimward.rules.race.corrections import MAX_SCORE, correct_score, correct_ship, withdraw
from rimward.rules.race.standings import standings
from rimward.rules.race.state import Lane
from rimward.rules.text import signed
from rimward.rules.vehicles.critical_hits import damage_of
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Flow, column, row
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label


class Correction(Popover):
    """A popover that corrects or withdraws one racer.

    Nothing changes until Apply, so that five clicks are one line of the story and one undo step.
    """

    def __init__(self, anchor: QWidget, campaign: Campaign, who: int) -> None:
        super().__init__(anchor)
        now = race(campaign)
        self._campaign, self._who = campaign, who
        self._lane: Lane = now.lanes[who]
        ship = self._lane.vehicle
        self._score = _stepper("Score", self._lane.score, 0, MAX_SCORE)
        controls: list[QWidget] = [self._score]
        self._repaired: set[int] = set()
        if ship:
            self._hull = _stepper("Hull trauma", ship.hull_trauma, 0, 9999)
            self._strain = _stepper("System strain", ship.system_strain, 0, 9999)
            self._handling = _stepper("Change in handling", self._lane.handling, -20, 20, signed)
            controls += [self._hull, self._strain, self._handling]
            controls += [self._repair_chip(at, damage_of(hit).name) for at, hit in enumerate(ship.criticals)]
        leave = partial(correct, campaign, who, "Withdraw", partial(withdraw, who=who))
        out = [Chip("Withdraw", on_click=self.then_close(leave))] if who in now.order else []
        apply = Chip("Apply", on_click=self.then_close(self._apply), look=Look.PRIMARY)
        title = Label(f"Correct {now.scenario.field[who].name}", size=15, bold=True, wrap=True)
        # A lane has room for only so many.
        effects = next(each.effects for each in standings(now) if each.who == who)
        told = [Label("\n".join(effects), ink="quiet", size=12, wrap=True)] if effects else []
        self.open(column(title, *told, Flow(*controls), row(*out, STRETCH, apply)), width=420)

    def _repair_chip(self, at: int, name: str) -> Chip:
        def toggle() -> None:
            self._repaired ^= {at}
            chip.set_chosen(at in self._repaired)

        chip = Chip(f"Repair {name}", on_click=toggle)
        return chip

    def _corrected(self, ship: Vehicle) -> Vehicle:
        hits = tuple(hit for at, hit in enumerate(ship.criticals) if at not in self._repaired)
        return replace(ship, hull_trauma=self._hull.value, system_strain=self._strain.value, criticals=hits)

    def _apply(self) -> None:
        campaign, who, lane = self._campaign, self._who, self._lane
        with campaign.step(f"Correct {race(campaign).scenario.field[who].name}"):
            if self._score.value != lane.score:
                correct(campaign, who, "Correct", partial(correct_score, who=who, score=self._score.value))
            if lane.vehicle:
                ship, handling = self._corrected(lane.vehicle), self._handling.value
                if (ship, handling) != (lane.vehicle, lane.handling):
                    correct(campaign, who, "Correct", lambda now: correct_ship(now, who, ship, handling))


def _stepper(name: str, value: int, low: int, high: int, written: Callable[[int], str] = str) -> Stepper:
    stepper: Stepper = Stepper(
        name,
        low=low,
        high=high,
        written=written,
        on_change=lambda new: stepper.set_value(new, marked=new != value),
    )
    stepper.set_value(value)
    return stepper
