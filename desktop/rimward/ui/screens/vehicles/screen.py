"""The Vehicles screen: the list, and one sheet."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent

from rimward.operations.bestiary import move_to_bestiary
from rimward.operations.stand_ins import copy_to_hangar
from rimward.operations.vehicles import add_vehicle, delete_vehicle, duplicate_vehicle
from rimward.queries.vehicles import find_stock_vehicle, vehicles_in_play
from rimward.rules.text import folded
from rimward.rules.things import Thing, ThingKind
from rimward.rules.vehicles.gunnery import state_words
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.notice import Notice, Topic
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, OptionList, SearchField
from rimward.ui.kit.widgets.room import side_width
from rimward.ui.kit.widgets.runs import BREAK, Run, as_name, quiet, strong
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.bestiary.options import stock_vehicle_options
from rimward.ui.parts.context import Context
from rimward.ui.parts.pages.mentions import Mentions
from rimward.ui.parts.view import View
from rimward.ui.screens.vehicles.sheet import VehicleSheet


def _listing(vehicle: Vehicle) -> list[Run]:
    return [as_name(strong(vehicle.name)), BREAK, quiet(state_words(vehicle), 11), quiet(vehicle.model, 11)]


class VehiclesScreen(View):
    topics = (*View.topics, Topic.ENCOUNTERS, Topic.PAGES)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._chosen = ""
        self.list = RunList("Vehicles", _listing, lambda each: self.show_vehicle(each.id))
        self._search = SearchField(self.list)
        self._search.textEdited.connect(self.refresh)
        new = Chip("+ New", name="New vehicle", on_click=self.new_vehicle)
        self._stock = Chip(
            "Bestiary",
            quiet("▾"),
            name="Bestiary",
            padding=6,
            on_click=self._offer_stock,
        )
        buttons = row(new, self._stock, STRETCH, gap=4)
        side = boxed(column(self._search, (Card(column(self.list), margin=4), 1), buttons, gap=6))
        self._side = side
        self.sheet = VehicleSheet(
            context, [Chip("Duplicate", on_click=self._duplicate), Chip("Delete", on_click=self._delete)]
        )
        lines = (
            Label("The hangar is empty", size=22, bold=True),
            Label("Add a ship or a speeder here, or take one from the bestiary.", ink="quiet"),
            Chip("Add a vehicle", look=Look.PRIMARY, on_click=self.new_vehicle),
        )
        self._empty = Card(column(STRETCH, *(row(STRETCH, each, STRETCH) for each in lines), STRETCH))
        self.mentions = Mentions(context)
        self.setLayout(
            row(side, (column((self.sheet, 1), (self._empty, 1), self.mentions, gap=2), 1), gap=12)
        )
        context.presenter.changed.connect(self._follow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._side.setFixedWidth(side_width(self, 200, 220, 400))

    def show_vehicle(self, vehicle_id: str) -> None:
        commit_typing(self)
        self._chosen = vehicle_id
        self.refresh_if_shown()

    def new_vehicle(self) -> None:
        commit_typing(self)
        self._introduce(add_vehicle(self.campaign, Vehicle("New vehicle")))

    def _offer_stock(self) -> None:
        commit_typing(self)
        actions = [Option[str | Callable[[], object]]("Open the bestiary", self.context.bestiary_wanted.emit)]
        if self.sheet.isVisible():
            ship = self.sheet.vehicle
            actions.append(Option(f"Move {ship.name} there", partial(self._shelve, ship)))
        OptionList(self._stock, [*actions, *stock_vehicle_options(self.context)], self._take)

    def _take(self, picked: str | Callable[[], object]) -> None:
        if not isinstance(picked, str):
            picked()
        elif model := find_stock_vehicle(self.campaign, picked):
            self._introduce(copy_to_hangar(self.campaign, model))

    def _shelve(self, ship: Vehicle) -> None:
        move_to_bestiary(self.campaign, ship.id)
        tell(self, f"{ship.name} is in the bestiary, on the Library screen.")

    def _duplicate(self) -> None:
        commit_typing(self)
        self._introduce(duplicate_vehicle(self.campaign, self._chosen))

    def _introduce(self, new: Vehicle) -> None:
        self._search.clear()
        self.show_vehicle(new.id)
        self.sheet.name.setFocus()
        self.sheet.name.selectAll()

    def _delete(self) -> None:
        commit_typing(self)
        name = self.sheet.vehicle.name
        delete_vehicle(self.campaign, self._chosen)
        tell(self, f"{name} is in the bin. Undo or Edit › Bin brings it back.")

    def _follow(self, notice: Notice) -> None:
        """Turns to the sheet of another vehicle that has changed, as by an undo, so that it is seen."""
        changed = notice.ids(Topic.VEHICLES)
        if (
            self.isVisible()
            and self.context.is_asked_for(notice)
            and len(changed) == 1
            and self._chosen not in changed
        ):
            self.show_vehicle(*changed)

    def refresh(self) -> None:
        fleet, words = vehicles_in_play(self.campaign), folded(self._search.text()).split()
        found = [each for each in fleet if all(word in folded(f"{each.name} {each.model}") for word in words)]
        offered = fleet if not found or not self._search.hasFocus() else found
        shown = next((each for each in offered if each.id == self._chosen), next(iter(found or fleet), None))
        self.list.empty = "No vehicle matches." if words else ""
        scrolled = self.list.verticalScrollBar().value()
        self.list.set_values(found, found.index(shown) if shown in found else -1)
        self.list.verticalScrollBar().setValue(scrolled)
        self._empty.setVisible(not shown)
        self.sheet.setVisible(bool(shown))
        if shown:
            self._chosen = shown.id
            self.sheet.set_vehicle(shown)
        self.mentions.show_thing(Thing(ThingKind.VEHICLE, shown.id, shown.name) if shown else None)
