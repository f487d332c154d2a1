"""A vehicle's sheet."""

from collections.abc import Sequence

from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.errors import Refusal
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.text import listed
from rimward.rules.vehicles.crew import crew, piloting_skill
from rimward.rules.vehicles.critical_hits import why_out
from rimward.ui.kit.widgets.avatar import Avatar
from rimward.ui.kit.widgets.chip import Chip, Choices, Look
from rimward.ui.kit.widgets.fields import LineField, TextField
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.room import Pane
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import Label, heading, set_tip
from rimward.ui.parts.check.options import character_options
from rimward.ui.parts.combat.stance import StancePicker
from rimward.ui.parts.context import Context
from rimward.ui.screens.vehicles.criticals import Criticals
from rimward.ui.screens.vehicles.figures import Harm, Tiles
from rimward.ui.screens.vehicles.hold import Hold
from rimward.ui.screens.vehicles.part import SheetPart
from rimward.ui.screens.vehicles.weapons import Weapons

_ROOM_FOR_HITS, _ROOM_FOR_NOTES = 170, 120


class VehicleSheet(SheetPart):
    """One vehicle's header, figures, pilot, weapons, hold, critical hits and notes.

    `buttons` are its owner's, and go at the end of the header.
    """

    def __init__(self, context: Context, buttons: Sequence[QWidget]) -> None:
        super().__init__(context)
        self._avatar, self._out = Avatar(52), Label(ink="bad", bold=True)
        self.name = LineField("Name", bare=True, size=23, bold=True)
        self._model = LineField("Model", bare=True)
        header = row(self._avatar, (column(self.name, self._model, gap=0), 1), self._out, *buttons)

        self._pilot = Picker(
            "Piloted by", lambda: self.seat_options("Nobody"), lambda who: self.edit("pilot", pilot=who)
        )
        self._hands = Picker("Other crew", self._others, self._toggle_hand)
        set_tip(self._hands, "Those aboard who have neither the helm nor a gun, such as an engineer")
        self._medium = Choices(
            {"Space": False, "Planetary": True}, lambda it: self.edit("kind", planetary=it)
        )
        self._medium.setFixedSize(self._medium.sizeHint())
        self._stance, self._pool = StancePicker(context, "Stance"), Line()
        fly = Chip("Pilot", look=Look.PRIMARY, tip="Start a Piloting check", on_click=self._fly)
        helm = row(
            heading("At the helm"),
            self._pilot,
            self._hands,
            self._medium,
            self._stance,
            STRETCH,
            self._pool,
            fly,
            gap=8,
        )

        tiles, weapons, criticals = Tiles(context), Weapons(context), Criticals(context)
        hull = Harm(context, "hull_trauma", "hull_threshold", "bad")
        strain = Harm(context, "system_strain", "strain_threshold", "advantage")
        self._parts = (tiles, hull, strain, weapons, criticals)
        self._notes = TextField("Notes", placeholder="Quirks and history.")
        self._unclear = TextField("Import notes")
        self._unclear_card = Card(column(heading("Import notes"), self._unclear))
        notes = boxed(row((Card(column(heading("Notes"), self._notes)), 1), (self._unclear_card, 1)))
        self._hold = Hold(context)
        left = column((weapons, 1), self._hold, gap=6)
        right = column((criticals, 3), (notes, 2), gap=6)
        bands = Card(header, margin=9), tiles, row((hull, 1), (strain, 1)), Card(helm, margin=9)
        # They take what height is left, or their wishes would push the hold out of view.
        for part, least in ((criticals, _ROOM_FOR_HITS), (notes, _ROOM_FOR_NOTES)):
            part.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
            part.setMinimumHeight(least)
        self.setLayout(column(Pane(boxed(column(*bands, (row((left, 1), (right, 1)), 1), gap=6)))))

    def _others(self) -> list[Option[str | None]]:
        hands, aboard = self.vehicle.hands, crew(self.vehicle)
        leaving = [Option[str | None](f"{self.name_of(each)} leaves", each) for each in hands]
        return [*leaving, *character_options(self.context, set(aboard))]

    def _toggle_hand(self, who: str | None) -> None:
        hands = self.vehicle.hands
        self.edit("crew", hands=tuple(e for e in (*hands, who) if e and (e != who or who not in hands)))

    def _plan(self, pilot: str, difficulty: int) -> CheckPlan:
        return CheckPlan(Approach(pilot, piloting_skill(self.vehicle)), difficulty, vehicle=self.vehicle.id)

    def _fly(self) -> None:
        if not self.vehicle.pilot:
            raise Refusal("Choose a pilot first.")
        self.start(self._plan(self.vehicle.pilot, self.context.game.usual_difficulty))

    def refresh(self) -> None:
        vehicle, pilot = self.vehicle, self.vehicle.pilot
        self._avatar.set_value(vehicle.name, None)
        self.name.show_text(self.owner.field("name"))
        self._model.show_text(self.owner.field("model"))
        self._out.setText(f"Out of action: {why}" if (why := why_out(vehicle)) else "")
        self._pilot.set_value(pilot, self.name_of(pilot) if pilot else quiet("Choose a pilot"))
        hands = listed([self.name_of(each) for each in vehicle.hands])
        self._hands.set_value(None, *([quiet("with"), hands] if hands else [quiet("+ Crew")]))
        self._medium.set_value(vehicle.planetary)
        self._stance.show_vehicle(vehicle)
        self._pool.set_runs(*(self.dice(self._plan(pilot, 0)) if pilot else ()))
        self._notes.show_text(self.owner.field("notes"))
        self._unclear.show_text(self.owner.field("import_notes"))
        self._unclear_card.setVisible(bool(vehicle.import_notes))
        self._hold.show_vehicle(vehicle.id)
        for part in self._parts:
            part.set_vehicle(vehicle)
