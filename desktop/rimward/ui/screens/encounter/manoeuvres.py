"""The manoeuvres of whoever has the turn, and how much of the turn is used."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import call

from PySide6.QtWidgets import QWidget

from rimward.operations import manoeuvres as making
from rimward.operations.turn_counts import pay_next_with, set_actions
from rimward.queries.combat import weapons_at_hand
from rimward.queries.encounters import Fighter, fighters
from rimward.queries.ground import engaged, ship_of
from rimward.queries.turn import unprepared
from rimward.queries.vehicles import find_vehicle
from rimward.rules.characters.weapon import QualityKey
from rimward.rules.combat.encounter import Encounter
from rimward.rules.combat.manoeuvres import AIMING, COVER, PRONE, Manoeuvre, has
from rimward.rules.combat.turn import (
    Payment,
    most_manoeuvres,
    next_payment,
    overdrawn,
    why_no_action,
    why_no_manoeuvre,
)
from rimward.rules.mechanisms.cost import Takes
from rimward.rules.mechanisms.offer_words import offer_words
from rimward.rules.mechanisms.offers import offers_to_use
from rimward.rules.text import counted
from rimward.rules.vehicles.crew import crew, mount_of
from rimward.rules.vehicles.flying import overflown
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import Flow, Repeater, column, row
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.room import is_small
from rimward.ui.kit.widgets.runs import Words, quiet
from rimward.ui.kit.widgets.text import Label, set_tip
from rimward.ui.parts.check.picking import use_offer
from rimward.ui.parts.context import Context
from rimward.ui.screens.encounter.adding import Action
from rimward.ui.screens.encounter.crew import Button, StartDuty, crew_buttons, doing

_STANCES_IN_VIEW = 2
# Labels that take each other's place at a click.
_IN_TURN = ((Manoeuvre.AIM, "Aim again"), (Manoeuvre.COVER, "Leave cover"), (Manoeuvre.PRONE, Manoeuvre.RISE))


class ManoeuvreBar(QWidget):
    """`on_move` lists where a token can go, and `start_duty` sets up a crew's check."""

    _now: Fighter
    _fight: Encounter
    _ship: Vehicle | None
    _stances_in_view: int

    def __init__(
        self, context: Context, on_move: Callable[[QWidget, str], object], start_duty: StartDuty
    ) -> None:
        super().__init__()
        self._context, self._campaign = context, context.campaign
        self._on_move, self._start_duty = on_move, start_duty
        own = Flow(gap=3)
        self._chips = Repeater(own, lambda _: Chip(padding=6))
        self._next = Chip(name="The next manoeuvre", look=Look.FLAT, padding=4, on_click=self._ask_payment)
        self._action = Chip(name="The action", look=Look.FLAT, padding=4, on_click=self._toggle_action)
        self._action.hold_room_for((quiet("✓ Action", 12),), (quiet("○ Action", 12),))
        self._warning = Label(ink="bad", wrap=True)
        self.setLayout(column(row((own, 1), self._next, self._action, gap=4), self._warning, gap=3))

    def show_turn(self, fight: Encounter, now: Fighter) -> None:
        self._fight, self._now, turn = fight, now, now.part.turn
        self._stances_in_view = 0 if is_small(self) else _STANCES_IN_VIEW
        self._ship = ship = ship_of(self._campaign, fight, now.id)
        buttons = [
            *(self._aboard(ship) if ship else self._on_foot()),
            *self._for_weapons(),
            *self._stances()[: self._stances_in_view],
        ]
        for chip, each in self._chips.pair(
            [*buttons, Button("More ▾", self._offer_more, name="More manoeuvres")]
        ):
            chip.set_runs(each.label)
            chip.hold_room_for(*((label,) for pair in _IN_TURN if each.label in pair for label in pair))
            chip.setAccessibleName(each.name or each.label)
            chip.set_chosen(each.is_on)
            set_tip(chip, each.tip)
            chip.on_click = partial(each.run, chip)
        payment, cause = next_payment(now.sheet, turn), why_no_action(now.sheet)
        if turn.manoeuvres >= most_manoeuvres(now.sheet):
            held = why_no_manoeuvre(now.sheet)
            self._next.set_runs(
                Words(f"{held}: no manoeuvre", "bad", size=12) if held else quiet("No manoeuvre left", 12)
            )
        else:
            self._next.set_runs(quiet(f"Another: {payment.words} ▾" if payment else "1 free manoeuvre", 12))
        self._action.set_runs(
            Words(f"{cause}: no action", "bad", size=12)
            if cause
            else quiet("✓ Action" if turn.actions else "○ Action", 12)
        )
        of_the_ship = overflown(ship, turn.piloting, at_rest=turn.flew_at_rest) if ship else []
        self._warning.setText(" ".join(overdrawn(now.sheet, turn) + of_the_ship))
        self._warning.setVisible(bool(self._warning.text()))

    def _making(self, manoeuvre: Manoeuvre, label: str = "", is_on: bool = False) -> Button:
        make = partial(making.make_manoeuvre, self._campaign, self._now.id, manoeuvre)
        return Button(label or manoeuvre, lambda _: make(), manoeuvre.hint, is_on)

    def _aim(self) -> Button:
        is_aiming = has(self._now.sheet, AIMING)
        return self._making(Manoeuvre.AIM, "Aim again" * is_aiming, is_aiming)

    def _aboard(self, ship: Vehicle) -> list[Button]:
        """A pilot's bar is full, so their Aim is under More."""
        who = self._now.id
        buttons = crew_buttons(self._context, self._fight, who, ship, self._on_move, self._start_duty)
        return buttons if ship.pilot == who else [self._aim(), *buttons]

    def _on_foot(self) -> list[Button]:
        sheet = self._now.sheet
        leave = Button(
            "Leave cover", lambda _: making.set_cover(self._campaign, sheet.id, False), "At no cost", True
        )
        return [
            self._aim(),
            Button(
                "Move ▾",
                lambda chip: self._on_move(chip, sheet.id),
                "Or drag on the ground, or press ← and →",
            ),
            leave if has(sheet, COVER) else self._making(Manoeuvre.COVER),
            self._making(Manoeuvre.GUARD, "Guard"),
            self._making(Manoeuvre.RISE if has(sheet, PRONE) else Manoeuvre.PRONE),
            *self._assisting(near=True)[:1],
        ]

    def _assisting(self, *, near: bool) -> list[Button]:
        now, campaign = self._now, self._campaign
        close = engaged(campaign, self._fight, now.id)
        people = close if near else fighters(campaign, self._fight)
        at_hand = {*(each.id for each in close), *(crew(self._ship) if self._ship else ())}
        return [
            Button(
                f"Assist {e.sheet.name}",
                doing(making.assist, campaign, now.id, e.id),
                "A Boost" if e.id in at_hand else "A Boost, but they are not engaged",
            )
            for e in people
            if e.with_pcs is now.with_pcs and e.is_up and e.id != now.id
        ]

    def _for_weapons(self) -> Iterator[Button]:
        campaign, now = self._campaign, self._now
        items = {each.id: each for each in now.sheet.items}
        for weapon in weapons_at_hand(campaign, now.id):
            ship = find_vehicle(campaign, weapon.vehicle)
            fired = (
                mount.fired
                if ship and (mount := mount_of(ship, weapon.id))
                else getattr(items.get(weapon.id), "fired", 0)
            )
            if fired and fired >= weapon.stats.rating(QualityKey.LIMITED_AMMO):
                yield Button(
                    f"Reload {weapon.name}", doing(making.reload_weapon, campaign, now.id, weapon.id)
                )
            if left := unprepared(now.part, weapon):
                prepare = doing(making.prepare_weapon, campaign, now.id, weapon.id)
                yield Button(f"Prepare {weapon.name}", prepare, f"{counted(left, 'manoeuvre')} to go")

    def _stances(self) -> list[Button]:
        """What talents offer for a manoeuvre."""
        offers = (each for each in offers_to_use(self._now.sheet) if each.cost.takes is Takes.MANOEUVRE)
        return [
            Button(
                each.names[0],
                partial(use_offer, self._context, offer=each),
                offer_words(each, self._context.book),
            )
            for each in offers
        ]

    def _offer_more(self, chip: QWidget) -> None:
        ship = self._ship
        cover = [] if ship else [Manoeuvre.STURDY_COVER]
        buttons = [
            *([self._aim()] if ship and ship.pilot == self._now.id else []),
            *map(self._making, (Manoeuvre.CALLED_SHOT, *cover, Manoeuvre.OTHER)),
            *self._stances()[self._stances_in_view :],
            *self._assisting(near=False),
        ]
        OptionList(
            chip,
            [Action(e.label, partial(e.run, chip), [quiet(e.tip, 11)]) for e in buttons],
            call,
        )

    def _ask_payment(self) -> None:
        labels = {
            Payment.STRAIN: "Pay 2 strain",
            Payment.ACTION: "Give up the action",
            Payment.NOTHING: "Nothing: Advantage or a talent pays",
        }
        OptionList(
            self._next,
            [Option(label, each) for each, label in labels.items()],
            partial(pay_next_with, self._campaign, self._now.id),
        )

    def _toggle_action(self) -> None:
        set_actions(self._campaign, self._now.id, 0 if self._now.part.turn.actions else 1)
