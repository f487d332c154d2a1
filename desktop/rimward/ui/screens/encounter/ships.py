"""A vehicle that combatants crew, as a small card below theirs."""

from collections.abc import Callable

from rimward.rules.text import counted
from rimward.rules.vehicles.critical_hits import current, why_out
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.parts.context import Context
from rimward.ui.parts.vitals import Bar


class ShipCard(Card):
    def __init__(self, context: Context, on_choose: Callable[[str], object]) -> None:
        super().__init__()
        self._id = ""
        self._name = Chip(
            look=Look.FLAT, padding=0, tip="Make it the target", on_click=lambda: on_choose(self._id)
        )
        self._open = Chip(
            quiet("›", 15),
            look=Look.FLAT,
            padding=6,
            tip="Open its sheet",
            on_click=lambda: context.sheet_wanted.emit(self._id),
        )
        for chip in (self._name, self._open):
            chip.setFixedHeight(20)
        self._hull, self._strain = Bar("Hull", "bad"), Bar("Strain", "advantage")
        layout = column(row(self._name, STRETCH, self._open, gap=0), self._hull, self._strain, gap=1)
        layout.setContentsMargins(8, 3, 8, 4)
        self.setLayout(layout)

    def show_vehicle(self, vehicle: Vehicle) -> None:
        self._id, now, hits = vehicle.id, current(vehicle), len(vehicle.criticals)
        trouble = "Out of action" if why_out(vehicle) else counted(hits, "critical") if hits else ""
        self._name.set_runs(
            strong(vehicle.name), strong(trouble, "bad", 11) if trouble else quiet(f"Armour {now.armour}", 11)
        )
        self._name.setAccessibleName(vehicle.name)
        self._open.setAccessibleName(f"Sheet of {vehicle.name}")
        self._hull.set_value(now.hull_trauma, now.hull_threshold)
        self._strain.set_value(now.system_strain, now.strain_threshold)
