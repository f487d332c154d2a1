"""A vehicle's critical hits: rolled, picked and repaired."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.vehicles import edit_vehicle, inflict_critical, roll_critical
from rimward.rules.rolling.dice import Die
from rimward.rules.text import signed
from rimward.rules.vehicles.components import components, repaired, switched
from rimward.rules.vehicles.critical_hits import DAMAGES, CriticalRow, critical_bonus, damage_of
from rimward.rules.vehicles.gunnery import zones
from rimward.rules.vehicles.vehicle import Zone
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Card, Flow, Repeater, column, row, rule, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, OptionList, Picker
from rimward.ui.kit.widgets.runs import BREAK, Glyph, Run, quiet, strong
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.combat.components import FailureChip
from rimward.ui.parts.context import Context
from rimward.ui.screens.vehicles.part import SheetPart


def _severity(damage: CriticalRow) -> list[Run]:
    return [Glyph(Die.DIFFICULTY, 13, "The difficulty of repairing it")] * damage.severity


class _Row(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.words, self.repair = Line(wrap=True), Chip("Repair")
        self.setLayout(column(rule(), row((self.words, 1), self.repair), gap=6))


class Criticals(SheetPart):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._zone = Zone.FORE
        self._zones = Picker(
            "Zone struck",
            lambda: [Option(each.capitalize(), each) for each in zones(self.vehicle)],
            self._set_zone,
        )
        self._roll = Chip(
            name="Roll a critical hit", tip="Adds 10 for each unrepaired hit", on_click=self._throw
        )
        self._pick = Chip("Pick", quiet("▾"), name="Pick a critical hit", on_click=self._ask)
        rows, self._none = column(gap=6), Label("Nothing to repair.", ink="quiet")
        top = row(heading("Critical hits"), STRETCH, self._zones, self._roll, self._pick, gap=6)
        self._failure, off = FailureChip(context.campaign), Flow()
        self._off = Repeater(off, lambda _: Chip(tip="Switch it on again"))
        self.setLayout(
            column(Card(column(top, (scrolling(column(self._failure, off, rows, self._none, STRETCH)), 1))))
        )
        self._rows = Repeater(rows, lambda _: _Row())

    def refresh(self) -> None:
        self._zone = self._zone if self._zone in zones(self.vehicle) else Zone.FORE
        self._zones.set_value(self._zone, self._zone.capitalize())
        bonus = critical_bonus(self.vehicle)
        self._roll.set_runs("Roll", quiet(f"d100 {signed(bonus)}" if bonus else "d100"))
        self._none.setVisible(not self.vehicle.criticals)
        self._failure.show_vehicle(self.vehicle)
        off = [each for each in components(self.vehicle).items() if self.vehicle.is_offline(each[0])]
        for chip, (part, name) in self._off.pair(off):
            chip.set_runs(strong(f"{name} off", "bad", 12), quiet("×"))
            switch_on = partial(switched, part=part, rounds=None)
            chip.on_click = partial(edit_vehicle, self.campaign, self.vehicle.id, "components", switch_on)
        for place, (line, hit) in enumerate(self._rows.pair(self.vehicle.criticals)):
            damage = damage_of(hit)
            line.words.set_runs(
                strong(damage.name), *_severity(damage), quiet(hit.zone, 12), BREAK, quiet(damage.text, 12)
            )
            line.repair.setAccessibleName(f"Repair {damage.name}")
            line.repair.on_click = partial(self._repair, place)

    def _set_zone(self, zone: Zone) -> None:
        self._zone = zone
        self.refresh()

    def _repair(self, place: int) -> None:
        edit_vehicle(self.campaign, self.vehicle.id, "critical hits", partial(repaired, place=place))

    def _throw(self) -> None:
        tell(self._roll, roll_critical(self.campaign, self.vehicle.id, self._zone).text)

    def _ask(self) -> None:
        options = [
            Option(each.name, each.lowest, [quiet(f"from {each.lowest}", 11), *_severity(each)])
            for each in DAMAGES
        ]
        OptionList(self._pick, options, partial(inflict_critical, self.campaign, self.vehicle.id, self._zone))
