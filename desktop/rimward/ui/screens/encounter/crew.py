"""What the pilot and the crew of a vehicle can do in their turn."""

from collections.abc import Callable
from functools import partial
from operator import call
from typing import Any

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.operations.piloting import angle_shields, fly
from rimward.queries.checks import check_odds, ready_check
from rimward.queries.ground import tokens
from rimward.queries.vehicles import find_vehicle
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.encounter import Encounter
from rimward.rules.mechanisms.names import name_of
from rimward.rules.vehicles import duties, flying
from rimward.rules.vehicles.crew import speed_now
from rimward.rules.vehicles.critical_hits import why_out
from rimward.rules.vehicles.duties import CrewAction, Duty
from rimward.rules.vehicles.flying import Flying
from rimward.rules.vehicles.gunnery import zones
from rimward.rules.vehicles.piloting import shields
from rimward.rules.vehicles.vehicle import Vehicle, Zone
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet
from rimward.ui.parts.context import Context
from rimward.ui.screens.encounter.adding import Action

StartDuty = Callable[[CheckPlan, Duty], object]


@frozen
class Button:
    """A chip of the turn's bar. `run` gets that chip."""

    label: str
    run: Callable[[QWidget], object]
    tip: str = ""
    is_on: bool = False
    name: str = ""


def doing(operation: Callable[..., object], *arguments: Any) -> Callable[[QWidget], object]:
    return lambda _: operation(*arguments)


def crew_buttons(
    context: Context,
    fight: Encounter,
    who: str,
    ship: Vehicle,
    on_move: Callable[[QWidget, str], object],
    start: StartDuty,
) -> list[Button]:
    buttons = [
        Button(
            "Shields ▾", partial(offer_shifts, context, ship, who), "Angle them", name="Angle the shields"
        ),
        Button(
            "Actions ▾",
            _Duties(context, fight, who, ship, start).offer,
            "Those of a crew",
            name="Crew action",
        ),
    ]
    if ship.pilot != who or why_out(ship):
        return buttons

    def flight(each: Flying, label: str = "") -> Button:
        why = flying.why_not(ship, each).capitalize()
        return Button(
            label or each,
            doing(fly, context.campaign, ship.id, each),
            why,
            ship.stance is not None and each.stance is ship.stance,
            each,
        )

    def offer_speeds(chip: QWidget) -> None:
        ways = [
            Action(each, partial(fly, context.campaign, ship.id, each), _about_speed(ship, each))
            for each in Flying
            if not each.stance
        ]
        OptionList(chip, ways, call)

    return [
        Button("Fly ▾", lambda chip: on_move(chip, ship.id), "Or drag it on the ground"),
        Button(f"Speed {speed_now(ship)} ▾", offer_speeds, name="Change speed"),
        flight(Flying.EVASIVE),
        flight(Flying.ON_TARGET, "On Target"),
        *buttons,
    ]


def _about_speed(ship: Vehicle, manoeuvre: Flying) -> list[Run]:
    try:
        after = flying.flown(ship, manoeuvre)
    except Refusal:
        return [quiet("it is standing still" if manoeuvre is Flying.DECELERATE else "it is at top speed", 11)]
    if why := flying.why_not(ship, manoeuvre):
        return [Words(why, "bad", size=11)]
    strain = after.system_strain - ship.system_strain
    return [quiet(f"to speed {speed_now(after)}" + f", at {strain} system strain" * bool(strain), 11)]


def offer_shifts(context: Context, ship: Vehicle, who: str | None, anchor: QWidget) -> None:
    """Lists the ways to shift a point of defence. With `who`, that is their manoeuvre."""
    points = shields(ship)
    shifts = [
        Action(f"From {source} to {to}", partial(angle_shields, context.campaign, ship.id, source, to, who))
        for source in zones(ship)
        for to in zones(ship)
        if source is not to and points.get(source)
    ]
    if not shifts:
        raise Refusal(f"{ship.name} has no defence to shift.")
    OptionList(anchor, shifts, call)


@frozen
class _Duties:
    """Asks for a crew's action, and then for whatever it needs."""

    context: Context
    fight: Encounter
    who: str
    ship: Vehicle
    start: StartDuty

    def offer(self, anchor: QWidget) -> None:
        actions = (
            each
            for each in CrewAction
            if each is not (CrewAction.COPILOT if self.ship.pilot == self.who else CrewAction.ADVANTAGE)
        )
        OptionList(
            anchor,
            [Option(each, each, self._about(each)) for each in actions],
            partial(self._ask_foe, anchor),
        )

    def _about(self, action: CrewAction) -> list[Run]:
        book = self.context.book
        ways = (
            f"{book.game.difficulty_name(n)} {name_of(key, book)}"
            for key, n in duties.checks(action, self.ship).items()
        )
        check = "Piloting, by the two speeds" if action is CrewAction.ADVANTAGE else " or ".join(ways)
        return [BREAK, quiet(check, 11), Words(duties.why_not(action, self.ship), "bad", size=11)]

    def _ask_foe(self, anchor: QWidget, action: CrewAction) -> None:
        ships = [each for each in tokens(self.context.campaign, self.fight) if each.is_a_vehicle]
        ours = next(each.with_pcs for each in ships if each.id == self.ship.id)
        foes = [
            Option(each.name, each.id, [quiet("hidden" * each.is_unseen, 12)])
            for each in ships
            if each.with_pcs is not ours and each.is_up
        ]
        if action.needs_a_foe and not foes:
            raise Refusal("The other side has no vehicle in this fight.")
        if action.needs_a_foe and (foes[1:] or any(each.is_unseen for each in ships)):
            OptionList(anchor, foes, partial(self._ask_zone, anchor, action))
        else:
            self._ask_zone(anchor, action, foes[0].value if action.needs_a_foe else "")

    def _ask_zone(self, anchor: QWidget, action: CrewAction, foe: str) -> None:
        if action.needs_a_zone:
            whose = find_vehicle(self.context.campaign, foe) or self.ship
            options = [
                Option(e.capitalize(), e, [quiet(f"defence {shields(whose).get(e, 0)}", 12)])
                for e in zones(whose)
            ]
            OptionList(anchor, options, partial(self._set_up, action, foe))
        else:
            self._set_up(action, foe, Zone.FORE)

    def _set_up(self, action: CrewAction, foe: str, zone: Zone) -> None:
        """Of two skills that can do it, takes the one with the better chance."""
        campaign = self.context.campaign
        ways = duties.checks(action, self.ship, find_vehicle(campaign, foe))
        plans = [CheckPlan(Approach(self.who, key), n, vehicle=self.ship.id) for key, n in ways.items()]
        self.start(
            max(plans, key=lambda each: check_odds(campaign, ready_check(campaign, each)).success),
            Duty(action, self.ship.id, foe, zone),
        )
