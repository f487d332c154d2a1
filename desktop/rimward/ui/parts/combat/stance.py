"""A vehicle's stance, which it keeps until it is changed."""

from rimward.operations.vehicles import edit_vehicle
from rimward.rules.vehicles.flying import with_stance
from rimward.rules.vehicles.vehicle import Stance, Vehicle
from rimward.ui.kit.widgets.chip import Look
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.runs import Words, quiet
from rimward.ui.kit.widgets.text import set_tip
from rimward.ui.parts.context import Context

_OPTIONS: list[Option[Stance | None]] = [
    Option("No stance", None),
    Option(Stance.TARGET.label, Stance.TARGET, [quiet("upgrades attacks by it and at it", 11)]),
    Option(Stance.EVASIVE.label, Stance.EVASIVE, [quiet("makes attacks by it and at it harder", 11)]),
]


class StancePicker(Picker[Stance | None]):
    def __init__(self, context: Context, name: str, look: Look = Look.OUTLINED, whose: str = "") -> None:
        super().__init__(name, lambda: _OPTIONS, self._take, look)
        self._is_small, self._whose = look is Look.FLAT, whose
        self._campaign, self._vehicle, self._unset = context.campaign, "", name

    def _take(self, stance: Stance | None) -> None:
        edit_vehicle(self._campaign, self._vehicle, "stance", lambda old: with_stance(old, stance))

    def show_vehicle(self, vehicle: Vehicle | None) -> None:
        self.setVisible(vehicle is not None)
        if vehicle:
            self._vehicle, stance = vehicle.id, vehicle.stance
            words = stance.label if stance else self._unset
            if self._is_small:
                self.set_value(stance, Words(words, "accent_text" if stance else "quiet", size=11))
            else:
                # Two stand side by side, so each goes on saying whose it is.
                self.set_value(stance, *[quiet(self._whose, 12)] * bool(stance), words)
            self.set_chosen(stance is not None)
            set_tip(self, f"The stance of {vehicle.name}")
