"""A vehicle's numbers: the row of tiles, and hull and system strain."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from rimward.operations.vehicles import edit_vehicle, set_speed
from rimward.rules.text import signed
from rimward.rules.vehicles.crew import speed_now
from rimward.rules.vehicles.critical_hits import current, extra_speed, unpushed
from rimward.rules.vehicles.gunnery import zones
from rimward.rules.vehicles.piloting import chooses_zone
from rimward.rules.vehicles.vehicle import Zone
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.meter import Meter
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.kit.widgets.stepper import NumberField, Stepper
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.context import Context
from rimward.ui.screens.vehicles.part import SheetPart


class _Tile(Card):
    def __init__(self, name: str, high: int, on_change: Callable[[int], object], low: int = 0) -> None:
        super().__init__()
        self._name = name
        self._field = NumberField(name, low, high, on_change, written=signed if low else str, size=26)
        self._caption = Line(align=Qt.AlignmentFlag.AlignHCenter)
        self._caption.setFixedHeight(22)
        less, more = (
            Chip(
                quiet(sign, 15),
                name=f"{verb} {name}",
                look=Look.FLAT,
                padding=5,
                on_click=partial(self._field.step, by),
            )
            for sign, verb, by in (("−", "Lower", -1), ("+", "Raise", 1))
        )
        for button in (less, more):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(
            column(row(STRETCH, less, self._field, more, STRETCH, gap=0), self._caption, gap=0, margin=4)
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_value(self, value: int, left: int | None = None) -> None:
        """Shows the value and, if it differs, what critical hits and effects have `left` of it."""
        self._field.set_value(value)
        now = (
            []
            if left is None or left == value
            else [strong(f"now {left}", "bad" if left < value else "good", 11)]
        )
        self._caption.set_runs(strong(self._name.upper(), "quiet", 11), *now)


class Tiles(SheetPart):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._silhouette = _Tile("Silhouette", 30, partial(self.set_number, "silhouette"))
        self._speed = _Tile("Top speed", 20, partial(self.set_number, "speed"))
        self._present = _Tile("Present speed", 20, lambda n: set_speed(self.campaign, self.vehicle.id, n))
        self._handling = _Tile("Handling", 10, partial(self.set_number, "handling"), low=-10)
        self._armour = _Tile("Armour", 99, partial(self.set_number, "armour"))
        self._massive = _Tile("Massive", 20, partial(self.set_number, "massive"))
        self._zones = {
            zone: _Tile(f"{zone.capitalize()} defence", 20, partial(self._set_defence, zone)) for zone in Zone
        }
        fore, aft, *flanks = self._zones.values()
        top = row(self._silhouette, self._speed, self._present, self._handling, self._armour, fore, aft)
        self._push = Chip(
            name="End the extra speed",
            tip="End it now",
            on_click=lambda: edit_vehicle(self.campaign, self.vehicle.id, "top speed", unpushed),
        )
        self.setLayout(column(top, row(*flanks, self._massive), row(self._push, STRETCH), gap=6))

    def _set_defence(self, zone: Zone, points: int) -> None:
        self.edit(f"{zone} defence", merge=True, defence=self.vehicle.defence | {zone: points})

    def refresh(self) -> None:
        vehicle, now = self.vehicle, current(self.vehicle)
        self._silhouette.set_value(vehicle.silhouette)
        self._speed.set_value(vehicle.speed, now.speed)
        self._push.setVisible(bool(more := extra_speed(vehicle)))
        self._push.set_runs(f"Top speed +{more}", quiet("✕"))
        self._present.set_value(speed_now(vehicle))
        self._handling.set_value(vehicle.handling)
        self._armour.set_value(vehicle.armour, now.armour)
        self._massive.set_value(vehicle.massive)
        self._massive.setVisible(bool(vehicle.massive) or not chooses_zone(vehicle))
        for zone, tile in self._zones.items():
            tile.set_value(vehicle.defence.get(zone, 0), now.defence.get(zone, 0))
            tile.setVisible(zone in zones(vehicle))


class Harm(SheetPart):
    """Hull trauma or system strain, in the field `taken`, against the threshold in the field `limit`."""

    def __init__(self, context: Context, taken: str, limit: str, ink: str) -> None:
        super().__init__(context)
        self._taken, self._limit = taken, limit
        self._name, threshold = (each.replace("_", " ").capitalize() for each in (taken, limit))
        self._now = Stepper(name=self._name, high=99_999, on_change=partial(self.set_number, taken))
        self._most = Stepper(name=threshold, high=9999, on_change=partial(self.set_number, limit))
        self._title, self._meter = heading(self._name), Meter(ink, f"{self._name} meter")
        bar = column(STRETCH, self._title, self._meter, STRETCH, gap=3)
        self.setLayout(row(Card(row((bar, 1), self._now, Label("of", ink="quiet"), self._most), margin=9)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        taken, most = getattr(self.vehicle, self._taken), getattr(self.vehicle, self._limit)
        left = getattr(current(self.vehicle), self._limit)
        self._now.set_value(taken, marked=taken > left)
        self._most.set_value(most)
        self._meter.set_value(taken, left)
        self._title.setText(self._name + (f" · threshold now {left}" if left != most else ""))
        self._title.set_ink("bad" if taken > left else "quiet")
