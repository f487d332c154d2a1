"""A vehicle in a fight, as a card on which its state is changed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from operator import call
from typing import Any

from rimward.operations.encounter_rows import running
from rimward.operations.encounter_ships import board, disembark, remove_ship
from rimward.operations.vehicles import edit_vehicle, set_speed
from rimward.queries.combat import squadron_of
from rimward.queries.encounters import fighters
from rimward.queries.vehicles import find_vehicle, vehicle
from rimward.rules.characters import totals
from rimward.rules.text import counted
from rimward.rules.vehicles.components import components
from rimward.rules.vehicles.crew import crew, speed_now
from rimward.rules.vehicles.critical_hits import current, why_out
from rimward.rules.vehicles.gunnery import zones
from rimward.rules.vehicles.piloting import shields
from rimward.rules.vehicles.vehicle import Affects, Vehicle
from rimward.ui.kit.widgets.card_button import CardButton
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.meter import Bar
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import BREAK, Words, quiet, strong
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import heading
from rimward.ui.parts.combat.components import FailureChip, switches
from rimward.ui.parts.combat.stance import StancePicker
from rimward.ui.parts.context import Context
from rimward.ui.screens.encounter.adding import Action
from rimward.ui.screens.encounter.crew import offer_shifts
from rimward.ui.screens.encounter.names import NameLabel

_STATES = {
    Affects.SPOOFING: "Spoofing",
    Affects.JAMMED: "Jammed",
    Affects.BREAKING_UP: "Breaks up this round",
}


class ShipCard(CardButton):
    ship: Vehicle

    def __init__(self, context: Context, on_choose: Callable[[str], object]) -> None:
        super().__init__()
        self._context, self._campaign, self._on_choose = context, context.campaign, on_choose
        self._name, self._state = NameLabel(), Line()
        self._mend = Chip(
            quiet("✚", 12),
            look=Look.FLAT,
            padding=2,
            tip="Hull trauma and system strain",
            on_click=self._open_damage,
        )
        self._hull, self._strain = Bar("Hull", "bad"), Bar("Strain", "advantage")
        self._speed = Chip(look=Look.FLAT, padding=2, on_click=self._offer_speeds)
        self._shields: Chip = Chip(
            look=Look.FLAT,
            padding=2,
            tip="Angle them",
            on_click=lambda: offer_shifts(context, self.ship, None, self._shields),
        )
        self._stance = StancePicker(context, "Stance", Look.FLAT)
        for chip in (self._mend, self.menu_chip, self._speed, self._shields, self._stance):
            chip.setFixedHeight(20)
        self._failure = FailureChip(self._campaign)
        top = row((self._name, 1), self._mend, self.menu_chip, gap=0)
        controls = row(self._speed, self._shields, STRETCH, gap=4), row(self._stance, STRETCH)
        layout = column(top, self._state, self._failure, self._hull, self._strain, *controls, gap=1)
        layout.setContentsMargins(8, 3, 8, 4)
        self.setLayout(layout)

    @property
    def id(self) -> str:
        return self.ship.id

    def show_vehicle(self, ship: Vehicle, names: Sequence[str]) -> None:
        self.ship, now, pilots = ship, current(ship), squadron_of(self._campaign, ship)
        self._name.show_name(names)
        self._name.set_ink("quiet" if why_out(ship) else "text")
        hits = len(ship.criticals)
        trouble = "Out of action" if why_out(ship) else counted(hits, "critical") if hits else ""
        flying = f"{totals.standing(pilots)} of {pilots.group_size} flying · " if pilots else ""
        states = [_STATES[each.affects] for each in ship.effects if each.affects in _STATES]
        foes = (
            find_vehicle(self._campaign, each.other)
            for each in ship.affected(Affects.ADVANTAGE)
            if each.rounds
        )
        states += [f"Top speed {now.speed}"] if ship.affected(Affects.TOP_SPEED) else []
        states += [f"Advantage over {each.name}" for each in foes if each]
        states += [f"{name} off" for key, name in components(ship).items() if ship.is_offline(key)]
        self._failure.show_vehicle(ship)
        notes = (
            run for each in dict.fromkeys(states) for run in (BREAK, Words(each, "accent_text", size=11))
        )
        self._state.set_runs(strong(trouble, "bad", 11), quiet(f"{flying}Armour {now.armour}", 11), *notes)
        self._hull.set_value(now.hull_trauma, now.hull_threshold)
        self._strain.set_value(now.system_strain, now.strain_threshold)
        self._strain.setVisible(not pilots)
        self._speed.set_runs(quiet("Speed", 11), strong(str(speed_now(ship)), size=12), quiet("▾", 11))
        points = "/".join(str(shields(ship).get(each, 0)) for each in zones(ship))
        self._shields.set_runs(quiet("Shields", 11), strong(points, size=12), quiet("▾", 11))
        self._stance.show_vehicle(ship)
        for chip in (self._speed, self._shields, self._stance):
            chip.setHidden(bool(why_out(ship)))
        self.setAccessibleName(ship.name)
        words = {self._mend: "Damage", self._speed: "Speed", self._shields: "Shields", self._stance: "Stance"}
        for chip, name in (
            *((each, f"{word} of") for each, word in words.items()),
            (self.menu_chip, "More for"),
        ):
            chip.setAccessibleName(f"{name} {ship.name}")

    def _offer_speeds(self) -> None:
        speeds = [Option(f"Speed {n}", n) for n in range(current(self.ship).speed + 1)]
        OptionList(self._speed, speeds, partial(set_speed, self._campaign, self.id), speed_now(self.ship))

    def choose(self) -> None:
        self._on_choose(self.id)

    def _open_damage(self) -> None:
        def change(field: str, value: int) -> None:
            changes: dict[str, Any] = {field: value}
            edit_vehicle(self._campaign, self.id, "damage", lambda old: replace(old, **changes), merge=True)
            show()

        def show() -> None:
            for field, stepper in steppers.items():
                stepper.set_value(getattr(vehicle(self._campaign, self.id), field))

        fields = {"hull_trauma": "Hull trauma", "system_strain": "System strain"}
        steppers = {
            each: Stepper(label, high=99_999, on_change=partial(change, each))
            for each, label in fields.items()
        }
        show()
        Popover(self._mend).open(column(heading(self.ship.name), *steppers.values()), width=260)

    def open_menu(self) -> None:
        campaign, ship, fight = self._campaign, self.ship, running(self._campaign)
        actions = [Action("Open the sheet", partial(self._context.sheet_wanted.emit, ship.id))]
        actions += switches(campaign, ship)
        for each in fighters(campaign, fight):
            if each.id in crew(ship):
                leave = partial(disembark, campaign, fight.id, each.id, ship.id)
                actions.append(Action(f"{each.sheet.name} leaves it", leave))
            else:
                actions.append(
                    Action(
                        f"{each.sheet.name} comes aboard",
                        partial(board, campaign, fight.id, each.id, ship.id),
                    )
                )
        actions.insert(1, Action("Leave the fight", partial(remove_ship, campaign, fight.id, ship.id)))
        OptionList(self.menu_chip, actions, call)
