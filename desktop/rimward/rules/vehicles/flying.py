"""A pilot's manoeuvres in a fight, and how what holds for a vehicle runs out."""

from dataclasses import replace
from enum import StrEnum

from rimward.errors import Refusal
from rimward.rules.text import counted
from rimward.rules.vehicles.crew import speed_now
from rimward.rules.vehicles.critical_hits import current, damage_of, unpushed
from rimward.rules.vehicles.piloting import damaged, shields
from rimward.rules.vehicles.vehicle import Affects, ShipEffect, Stance, Vehicle, Zone

NIMBLE = 4
STRAIN_FOR_A_SECOND = 2
_SPEED_FOR_A_STANCE = 3


class Flying(StrEnum):
    ACCELERATE = "Accelerate"
    DECELERATE = "Slow down"
    PUNCH_IT = "Punch It"
    EVASIVE = "Evasive"
    ON_TARGET = "Stay on Target"

    @property
    def stance(self) -> Stance | None:
        return {Flying.EVASIVE: Stance.EVASIVE, Flying.ON_TARGET: Stance.TARGET}.get(self)


def _cannot_be_strained(ship: Vehicle) -> bool:
    return any(damage_of(each).bars_strain for each in ship.criticals)


def overflown(ship: Vehicle, manoeuvres: int, *, at_rest: bool = False) -> list[str]:
    """Warnings if its pilot has made more manoeuvres than the vehicle allows, or has moved it `at_rest`."""
    most = 1 if ship.silhouette > NIMBLE or _cannot_be_strained(ship) else 2
    too_many = [f"{ship.name} can make only {counted(most, 'manoeuvre')} a round."] * (manoeuvres > most)
    return [f"{ship.name} cannot move at speed 0."] * at_rest + too_many


def why_not(ship: Vehicle, manoeuvre: Flying) -> str:
    """Why the rules would not allow it. The GM can always go on."""
    if (manoeuvre.stance or manoeuvre is Flying.PUNCH_IT) and ship.silhouette > NIMBLE:
        return f"for silhouette {NIMBLE} or less"
    if manoeuvre is Flying.PUNCH_IT and _cannot_be_strained(ship):
        return "it cannot take system strain by choice"
    if manoeuvre.stance and speed_now(ship) < _SPEED_FOR_A_STANCE:
        return f"needs speed {_SPEED_FOR_A_STANCE}"
    return ""


def flown(ship: Vehicle, manoeuvre: Flying) -> Vehicle:
    speed, top = speed_now(ship), current(ship).speed
    if stance := manoeuvre.stance:
        # Through the pilot's next turn, and the present one counts one down too.
        return with_effect(with_stance(ship, stance), ShipEffect(Affects.STANCE, 2, ship.pilot or ""))
    new = {Flying.ACCELERATE: speed + 1, Flying.DECELERATE: speed - 1}.get(manoeuvre, top)
    if new == speed or not 0 <= new <= top:
        raise Refusal(f"{ship.name} is {'at top speed' if new >= speed else 'standing still'} already.")
    return damaged(replace(ship, present_speed=new), strain=(new - speed) * (manoeuvre is Flying.PUNCH_IT))


def pushed(ship: Vehicle, by: int, rounds: int, *, in_a_fight: bool) -> Vehicle:
    """Raises the top speed in place of any earlier push. In a fight the vehicle has yet to accelerate."""
    speed = speed_now(ship)
    follows = not in_a_fight and speed == current(ship).speed
    # The turn in which it is done counts one down too.
    push = ShipEffect(Affects.TOP_SPEED, rounds + in_a_fight, ship.pilot or "", amount=min(by, 99))
    return with_effect(replace(unpushed(ship), present_speed=None if follows else speed), push)


def with_stance(ship: Vehicle, stance: Stance | None) -> Vehicle:
    """Gives a stance that lasts until it is changed."""
    return replace(
        ship, stance=stance, effects=tuple(e for e in ship.effects if e.affects is not Affects.STANCE)
    )


def with_effect(ship: Vehicle, effect: ShipEffect) -> Vehicle:
    return replace(ship, effects=(*ship.effects, effect))


def angled(ship: Vehicle, source: Zone, to: Zone) -> Vehicle:
    """Shifts a point of defence from one zone to another."""
    if not shields(ship).get(source):
        raise Refusal(f"{ship.name} has no {source} defence to shift.")
    shifts = {each.zone: each.amount for each in ship.affected(Affects.SHIELDS) if not each.rounds}
    shifts |= {source: shifts.get(source, 0) - 1, to: shifts.get(to, 0) + 1}
    others = (each for each in ship.effects if each.affects is not Affects.SHIELDS or each.rounds)
    own = (ShipEffect(Affects.SHIELDS, zone=zone, amount=n) for zone, n in shifts.items() if n)
    return replace(ship, effects=(*others, *own))


def manoeuvres_to_fly(ship: Vehicle, bands: int) -> int:
    """From speed 5 a manoeuvre crosses two bands, from speed 2 one, and below that half of one."""
    speed = speed_now(ship)
    return (bands + 1) // 2 if speed >= 5 else bands if speed >= 2 else 2 * bands


def counted_down(ship: Vehicle, giver: str = "") -> Vehicle:
    """The vehicle as the turn of a `giver` ends, or without one a round."""
    kept, stance = [], ship.stance
    for each in ship.effects:
        if each.giver != giver or not each.rounds:
            kept.append(each)
        # An advantage that has run out still makes the next one harder.
        elif each.rounds > 1 or each.affects is Affects.ADVANTAGE:
            kept.append(replace(each, rounds=each.rounds - 1))
        elif each.affects is Affects.STANCE:
            stance = None
    return replace(ship, effects=tuple(kept), stance=stance)


def after_the_fight(ship: Vehicle) -> Vehicle:
    lasting = tuple(ship.affected(Affects.FAILED))
    return replace(ship, effects=lasting, stance=None if ship.affected(Affects.STANCE) else ship.stance)
