"""One racer at set-up: pilot, ship, player, and whether they lose badly."""

from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.operations import race_setup
from rimward.queries.characters import roster
from rimward.queries.races import set_up, stock_scenarios
from rimward.queries.vehicles import vehicle, vehicles
from rimward.rules.race.scenario import Action, Racer, Scenario
from rimward.rules.race.state import wreck
from rimward.rules.text import signed
from rimward.rules.vehicles.critical_hits import current
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import STRETCH, Folding, column, row, rule
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.runs import BREAK, Words, quiet, strong
from rimward.ui.parts.bestiary.options import stock_options, stock_vehicle_options
from rimward.ui.parts.context import Context
from rimward.ui.parts.owners import Owner
from rimward.ui.parts.track import paint_marker


def _ship_words(ship: Vehicle) -> str:
    now = current(ship)
    return (
        f"Speed {now.speed} · Handling {signed(now.handling)} · Hull {now.hull_trauma}/{now.hull_threshold}"
    )


class _Marker(QWidget):
    def __init__(self, who: int) -> None:
        super().__init__()
        self._who, self.is_ship = who, True
        self.setFixedSize(26, 26)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_marker(painter, self._who, QPointF(24, 13), 22, is_ship=self.is_ship)


class RacerRow(QWidget):
    def __init__(self, context: Context, who: int) -> None:
        super().__init__()
        campaign, self._context, self._drafts = context.campaign, context, context.drafts
        self._campaign, self._who, number = campaign, who, who + 1
        self._pilot = Picker(f"Racer {number}", self._pilots, partial(race_setup.set_pilot, campaign, who))
        self._ship = Picker(f"Ship {number}", self._ships, self._set_ship)
        self._thrower = LineField(f"Player {number}", placeholder="Played by the app")
        for part in (self._pilot, self._ship, self._thrower):
            part.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            part.setFixedWidth(148)
        self._pilot.left_aligned = self._ship.left_aligned = True
        self._marker, self._facts = _Marker(who), Line()
        self._sore = Chip(
            "Sore loser",
            name=f"Sore loser {number}",
            tip="Opens fire on everybody ahead",
            on_click=partial(race_setup.toggle_sore_loser, campaign, who),
        )
        remove = Chip(
            quiet("✕"),
            name=f"Remove racer {number}",
            tip="Take out of the race",
            look=Look.FLAT,
            on_click=partial(race_setup.remove_racer, campaign, who),
        )
        who_races = row(self._marker, self._pilot, self._ship, self._thrower, STRETCH)
        about = row((self._facts, 1), self._sore, remove)
        self.setLayout(column(Folding((who_races, 0), (about, 1), 800, gap=8), rule(), gap=7))

    def show_racer(self, scenario: Scenario) -> None:
        racer = scenario.field[self._who]
        ship = racer.vehicle
        self._pilot.set_value(racer.character_id, racer.pilot or (race_setup.ACE if ship else racer.name))
        self._ship.set_value(ship, strong(racer.name))
        self._ship.setVisible(ship is not None)
        self._marker.is_ship = ship is not None
        self._marker.update()
        self._thrower.show_text(self._owner(racer).field("thrower", "player"))
        self._sore.set_chosen(racer.sore_loser)
        rules = (each for stage in range(len(scenario.stages)) for each in scenario.rules_of(stage))
        self._sore.setVisible(any(each.action is Action.FIRE for each in rules))
        rated = ((skill.name, racer.ratings[skill.key]) for skill in scenario.skills)
        skills = " · ".join(f"{name} {each.characteristic}/{each.rank}" for name, each in rated)
        state = Words(_ship_words(ship) if ship else "", size=12)
        if ship and (why := wreck(ship)):
            state = Words(f"Cannot start: {why}", "bad", size=12)
        self._facts.set_runs(state, BREAK, quiet(skills, 12))

    def _owner(self, racer: Racer) -> Owner[Racer]:
        """A racer has no id, and is known by its place and its name."""
        campaign, who = self._campaign, self._who
        return Owner(
            self._drafts,
            ("racer", who, racer.name),
            f"The race, {racer.name}",
            racer,
            lambda: next((now for now in set_up(campaign).field[who:][:1] if now.name == racer.name), None),
            lambda new, _: race_setup.set_thrower(campaign, who, new.thrower),
        )

    def _pilots(self) -> list[Option[str | None]]:
        cast: list[Option[str | None]] = [
            Option(each.name, each.id, [quiet(each.subtitle)]) for each in roster(self._campaign)
        ]
        return [Option(race_setup.ACE, None), *cast, *stock_options(self._context)]

    def _set_ship(self, picked: Vehicle | str) -> None:
        ship = vehicle(self._campaign, picked) if isinstance(picked, str) else picked
        race_setup.set_ship(self._campaign, self._who, ship)

    def _ships(self) -> list[Option[Vehicle | str]]:
        racers = (
            each for scenario in (set_up(self._campaign), *stock_scenarios()) for each in scenario.field
        )
        stock = {each.vehicle.name: each.vehicle for each in racers if each.vehicle and not each.vehicle_id}
        known = [
            Option(
                ship.name, ship, [quiet(f"{whose} · speed {ship.speed}, handling {signed(ship.handling)}")]
            )
            for whose, ships in (("ours", vehicles(self._campaign)), ("stock", tuple(stock.values())))
            for ship in ships
        ]
        return [*known, *stock_vehicle_options(self._context)]
