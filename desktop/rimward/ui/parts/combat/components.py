"""Choosing the component that a critical hit knocks out, and switching components off and on."""

from collections.abc import Callable
from functools import partial

from rimward.operations.vehicles import edit_vehicle
from rimward.rules.vehicles.components import (
    A_ROUND,
    awaits_a_choice,
    components,
    switched,
    with_failed,
)
from rimward.rules.vehicles.vehicle import Part, Vehicle
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import quiet, strong

_LOSSES: dict[str, str] = {
    Part.SHIELDS: "no defence",
    Part.ENGINES: "speed 0",
    Part.SENSORS: "no Scan or Plot Course",
    Part.COMMS: "no Slice, Jam or Spoof",
    Part.HYPERDRIVE: "no jump",
    Part.ANOTHER: "yours to tell",
}


def switches(campaign: Campaign, ship: Vehicle) -> list[Option[Callable[[], object]]]:
    found: list[Option[Callable[[], object]]] = []
    for part, name in components(ship).items():
        ways = {"on again": None} if ship.is_offline(part) else {"off for a round": A_ROUND, "off": 0}
        # The rest go off only by a hit, which keeps this list short.
        if part and part in list(Part) and not ship.is_offline(part):
            continue
        for words, rounds in ways.items():
            switch = partial(switched, part=part, rounds=rounds)
            found.append(
                Option(f"{name}: {words}", partial(edit_vehicle, campaign, ship.id, "components", switch))
            )
    return found


class FailureChip(Chip):
    """Asks which component has failed, and is hidden unless a hit waits for that."""

    _ship: Vehicle

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(
            strong("What fails? ▾", "accent_text", 12), name="The component that fails", on_click=self._ask
        )
        self._campaign = campaign

    def show_vehicle(self, ship: Vehicle) -> None:
        self._ship = ship
        self.setVisible(awaits_a_choice(ship))

    def _ask(self) -> None:
        ship = self._ship
        working = [
            Option(name, part, [quiet(_LOSSES.get(part, ""), 12)])
            for part, name in components(ship).items()
            if part == Part.ANOTHER or not ship.is_offline(part)
        ]
        OptionList(self, working, self._fail)

    def _fail(self, part: str) -> None:
        edit_vehicle(self._campaign, self._ship.id, "components", partial(with_failed, part=part))
