"""The prepared encounters, and the one being edited."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.operations import encounters as editing
from rimward.operations.encounter_ships import remove_ship
from rimward.operations.fights import start_encounter, start_on_the_spot
from rimward.queries.encounters import Fighter, encounter, encounters, fighters
from rimward.queries.ground import names_in, ship_of, ships_in
from rimward.queries.vehicles import fleet
from rimward.rules.characters import totals
from rimward.rules.characters.character import Kind
from rimward.rules.combat.encounter import Encounter
from rimward.rules.limits import MAX_NUMBER
from rimward.rules.text import counted
from rimward.rules.things import Thing, ThingKind
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.avatar import Avatar
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import LineField, TextField, commit_typing
from rimward.ui.kit.widgets.layout import (
    STRETCH,
    Card,
    Flow,
    Folding,
    Repeater,
    boxed,
    column,
    row,
    rule,
    scrolling,
)
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.room import Pane, side_width
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, as_name, quiet, strong
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.alias import ask_alias
from rimward.ui.parts.context import Context
from rimward.ui.parts.owners import Owner, with_id
from rimward.ui.parts.pages.mentions import Mentions
from rimward.ui.parts.view import View
from rimward.ui.parts.vitals import protection
from rimward.ui.screens.encounter.adding import pick_combatant, pick_ship
from rimward.ui.screens.encounter.balance import Balance
from rimward.ui.screens.encounter.concealment import concealment_picker, show_concealment
from rimward.ui.screens.encounter.ground import GroundView
from rimward.ui.screens.encounter.names import NameLabel

_NOBODY = "Nobody yet. Add one of the cast, or anything from the bestiary."


def notes_field() -> TextField:
    return TextField("Encounter notes", placeholder="Terrain, tactics, what they want. Only you see this.")


def encounter_owner(context: Context, shown: Encounter) -> Owner[Encounter]:
    campaign = context.campaign

    def store(new: Encounter, what: str) -> None:
        if what == "name":
            editing.rename_encounter(campaign, new.id, new.name)
        else:
            editing.set_encounter_notes(campaign, new.id, new.notes)

    return Owner(
        context.drafts, shown.id, shown.name, shown, lambda: with_id(encounters(campaign), shown.id), store
    )


class _Row(QWidget):
    fighter: Fighter

    def __init__(self, of: "Preparation") -> None:
        super().__init__()
        self._context, campaign = of.context, of.campaign
        self._avatar, self._name, self._about = Avatar(34), NameLabel(), Label(ink="quiet", size=12)
        self._size = Stepper(
            "Size",
            name="Minions",
            low=1,
            high=MAX_NUMBER,
            on_change=lambda size: editing.set_group_size(campaign, self.fighter.id, size),
        )
        self._hidden = Chip(
            "Hidden",
            tip="The players are shown nothing of it until you reveal it",
            on_click=lambda: editing.set_hidden(
                campaign, of.id, self.fighter.id, not self.fighter.part.hidden
            ),
        )
        self._ally = Chip(
            "Ally",
            tip="Fights on the party's side",
            on_click=lambda: editing.set_ally(
                campaign, of.id, self.fighter.id, not self.fighter.part.is_ally
            ),
        )
        self._alias: Chip = Chip(
            "Alias",
            tip="Another name for the players",
            on_click=lambda: ask_alias(of.context, self._alias, self.fighter.id),
        )
        self._ship: Chip = Chip(
            name="Vehicle",
            tip="Put them at the helm of a vehicle",
            padding=7,
            on_click=lambda: pick_ship(of.context, self._ship, encounter(campaign, of.id), self.fighter.id),
        )
        self._ship.setFixedWidth(112)
        self._another = Chip(
            "Copy",
            tip="Add another like this one",
            on_click=lambda: editing.add_copy(
                campaign,
                of.id,
                self.fighter.id,
                hidden=self.fighter.part.hidden,
                aboard=any(e.owner == self.fighter.id for e in fleet(campaign)),
            ),
        )
        self._remove = Chip(
            quiet("×", 16),
            look=Look.FLAT,
            on_click=lambda: editing.remove_combatant(campaign, of.id, self.fighter.id),
        )
        words = column(self._name, self._about, gap=0)
        chips = row(
            STRETCH,
            self._size,
            self._hidden,
            self._ally,
            self._alias,
            self._ship,
            self._another,
            self._remove,
            gap=4,
        )
        self.setLayout(column(rule(), Folding((row(self._avatar, (words, 1), gap=10), 1), chips, 620)))

    def show_fighter(self, fight: Encounter, fighter: Fighter, names: Mapping[str, Sequence[str]]) -> None:
        self.fighter, sheet, part = fighter, fighter.sheet, fighter.part
        self.setAccessibleName(sheet.name)
        self._avatar.set_value(sheet.name, self._context.portrait(sheet.id))
        self._name.show_name(names[fighter.id])
        limit = totals.wound_limit(sheet)
        figures = [f"Health {limit - sheet.wounds}/{limit}"]
        if self._context.game.has_combat_rules:
            figures = [sheet.kind.capitalize(), protection(sheet)]
            figures += [] if part.is_copy else [f"Wounds {sheet.wounds}/{limit}"]
        # First, as the line's end is cut in a narrow window.
        seen = [f"Seen as “{sheet.alias}”"] if sheet.alias else []
        self._about.setText(" · ".join([*seen, "A copy" if part.is_copy else "In person", *figures]))
        self._alias.set_chosen(bool(sheet.alias))
        self._size.setVisible(sheet.kind is Kind.MINION)
        self._size.set_value(sheet.group_size)
        ship = ship_of(self._context.campaign, fight, fighter.id)
        self._ship.set_runs(as_name(Words(names[ship.id][2])) if ship else "On foot", quiet("▾"))
        self._ship.setVisible(self._context.game.has_vehicles)
        self._hidden.set_chosen(part.hidden)
        self._ally.set_chosen(part.is_ally)
        self._remove.setAccessibleName(f"Remove {sheet.name}")


class Preparation(View):
    topics = (*View.topics, Topic.ENCOUNTERS, Topic.SESSIONS, Topic.PAGES)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        campaign, self.id = self.campaign, ""
        self.list: RunList[Encounter] = RunList(
            "Encounters", self._describe, lambda each: self.show_encounter(each.id), empty="None yet."
        )
        new = Chip("New encounter", on_click=self._add)
        spot = Chip(
            "Fight now",
            tip="Start a fight with the party and whoever is in the scene",
            on_click=lambda: start_on_the_spot(campaign),
        )
        prepared = Card(
            column(heading("Prepared encounters"), (self.list, 1), row(new, spot, STRETCH, gap=4))
        )

        self._name = LineField("Encounter name", bare=True, size=20, bold=True)
        self._notes = notes_field()
        self._notes.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._notes.setMinimumHeight(60)
        self._adder: Chip = Chip("Add a combatant", on_click=self._pick)
        start = Chip("Start", look=Look.PRIMARY, on_click=self._start)
        rows = column()
        hint = Label("The party joins when the encounter starts.", ink="quiet", size=12)
        self._nobody = Label(_NOBODY, ink="quiet", wrap=True)
        ships = Flow()
        self._ships = Repeater(ships, lambda _: Chip(tip="Take it out of the encounter"))
        self.ground, self._balance = GroundView(context), Balance(context)
        self._concealment = concealment_picker(context, lambda: encounter(campaign, self.id))
        for part in (
            self._balance,
            *(() if context.game.has_combat_rules else (self.ground, self._concealment)),
        ):
            part.hide()
        listing = scrolling(column(self._nobody, ships, rows, STRETCH))
        cast = Card(column(row(heading("Combatants"), (hint, 1), self._adder), (listing, 1)))
        self._rows = Repeater(rows, lambda _: _Row(self))
        self._mentions = Mentions(context, most=1)
        notes = Card(column(heading("Private notes"), (column(self._notes), 1), self._mentions))
        side = Pane(boxed(column((notes, 1), self._balance, gap=10)))
        self._prepared, self._side = prepared, side
        title = row((self._name, 1), self._concealment, Chip("Delete", on_click=self._delete), start)
        self._editor = boxed(column(title, self.ground, (row((cast, 1), side, gap=12), 1), gap=10))
        advice = (
            "Prepare an encounter from the campaign's adversaries, or fight now with whoever is in the scene."
        )
        self._empty = Card(row(STRETCH, Label(advice, ink="quiet", size=15), STRETCH))
        self.setLayout(row(prepared, (self._editor, 1), (self._empty, 1), gap=12))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._prepared.setFixedWidth(side_width(self, 230, 270, 400))
        self._side.setFixedWidth(side_width(self, 280, 320, 640))

    def refresh(self) -> None:
        prepared = encounters(self.campaign)
        at = next((at for at, each in enumerate(prepared) if each.id == self.id), 0)
        self.list.set_values(prepared, at)
        self._editor.setVisible(bool(prepared))
        self._empty.setVisible(not prepared)
        if shown := self.list.current:
            self.id = shown.id
            owner = encounter_owner(self.context, shown)
            self._name.show_text(owner.field("name"))
            self._notes.show_text(owner.field("notes"))
            self._mentions.show_thing(Thing(ThingKind.ENCOUNTER, shown.id, shown.name))
            names = names_in(self.campaign, shown)
            for line, fighter in self._rows.pair(fighters(self.campaign, shown)):
                line.show_fighter(shown, fighter, names)
            self._nobody.setVisible(not (self._rows.shown or ships_in(self.campaign, shown)))
            if self.context.game.has_combat_rules:
                self._show_the_field(shown)

    def _show_the_field(self, shown: Encounter) -> None:
        for chip, ship in self._ships.pair(ships_in(self.campaign, shown)):
            chip.set_runs(strong(ship.name), quiet("a vehicle", 12), quiet("×"))
            chip.setAccessibleName(f"Remove {ship.name}")
            chip.on_click = partial(remove_ship, self.campaign, shown.id, ship.id)
        self.ground.show_ground(shown)
        show_concealment(self._concealment, shown)
        self._balance.show_encounter(shown)

    def _describe(self, prepared: Encounter) -> list[Run]:
        count = counted(len(fighters(self.campaign, prepared)), "combatant")
        ships = len(ships_in(self.campaign, prepared))
        return [
            strong(prepared.name),
            BREAK,
            quiet(count + f", {counted(ships, 'vehicle')}" * bool(ships), 12),
        ]

    def show_encounter(self, encounter_id: str) -> None:
        commit_typing(self)
        self.id = encounter_id
        self.refresh_if_shown()

    def _add(self) -> None:
        commit_typing(self)
        self.show_encounter(editing.add_encounter(self.campaign, "Unnamed encounter").id)
        self._name.setFocus()
        self._name.selectAll()

    def _pick(self) -> None:
        pick_combatant(self.context, self._adder, encounter(self.campaign, self.id))

    def _start(self) -> None:
        commit_typing(self)
        start_encounter(self.campaign, self.id)

    def _delete(self) -> None:
        commit_typing(self)
        name = encounter(self.campaign, self.id).name
        editing.delete_encounter(self.campaign, self.id)
        tell(self, f"{name} is in the bin. Undo or Edit › Bin brings it back.")
