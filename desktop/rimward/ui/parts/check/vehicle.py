"""The vehicle of a Piloting check."""

from collections.abc import Callable, Iterable

from rimward.queries.vehicles import vehicles_in_play
from rimward.rules.checks.plan import NO_VEHICLE
from rimward.rules.text import signed
from rimward.rules.vehicles.crew import PILOTING
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.parts.check.draft import CheckDraft


def vehicle_options(fleet: Iterable[Vehicle]) -> list[Option[str]]:
    return [
        Option(
            each.name,
            each.id,
            [quiet(f"silhouette {each.silhouette} · handling {signed(each.handling)}", 12)],
        )
        for each in fleet
    ]


class VehiclePicker(Picker[str]):
    """`more` are further vehicles on offer, and `take` gives the id to fly for whichever is picked."""

    def __init__(
        self,
        draft: CheckDraft,
        more: Callable[[], list[Option[str]]] | None = None,
        take: Callable[[str], str] = str,
    ) -> None:
        super().__init__("Vehicle", self._options, lambda chosen: draft.change(vehicle=take(chosen)))
        self._draft, self._more = draft, more

    def _options(self) -> list[Option[str]]:
        return [
            *vehicle_options(vehicles_in_play(self._draft.context.campaign)),
            Option("No vehicle", NO_VEHICLE),
            *(self._more() if self._more else ()),
        ]

    def show_check(self) -> None:
        check, flown = self._draft.check, self._draft.check.vehicle
        self.set_value(
            flown.id if flown else NO_VEHICLE, f"in {flown.name}" if flown else quiet("No vehicle")
        )
        self.set_chosen(flown is not None)
        self.setVisible(check.plan.approach.skill in PILOTING and bool(self._more or self._options()[1:]))
