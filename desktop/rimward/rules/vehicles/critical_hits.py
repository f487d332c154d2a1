"""The table of a vehicle's critical hits, and what is left of a vehicle that has taken them."""

from collections.abc import Iterable
from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.characters.totals import MAX_DEFENCE
from rimward.rules.checks.modifier import Change, Modifier, Source
from rimward.rules.vehicles.vehicle import Affects, CriticalHit, Part, Vehicle, Zone

_ALL = 99


@frozen
class CriticalRow:
    """A row of the table, which runs from the total `lowest` up to the next row."""

    lowest: int
    severity: int
    name: str
    text: str
    strain: int = 0
    # Defence lost in the zone that was struck and in the others, and the price of having none to lose.
    zone_loss: int = 0
    other_loss: int = 0
    unshielded_strain: int = 0
    unshielded_armour: int = 0
    speed_loss: int = 0
    halves: bool = False
    stops: bool = False
    dooms: bool = False
    destroys: bool = False
    # Strain for each of the crew: at once, and in every round until the hit is repaired.
    crew_strain: int = 0
    round_strain: int = 0
    # Setback dice on all the crew's checks, and on the vehicle's attacks alone.
    crew_setback: int = 0
    attack_setback: int = 0
    bars_manoeuvres: bool = False
    bars_strain: bool = False
    breaks_part: bool = False
    # Its dice, its bar and its broken part last a round, though the hit counts until it is repaired.
    passes: bool = False


DAMAGES = (
    CriticalRow(1, 1, "Mechanical Stress", "The frame groans: 1 system strain.", strain=1),
    CriticalRow(
        10,
        1,
        "Jostled",
        "The crew take 1 strain, and a Setback for a round.",
        crew_strain=1,
        crew_setback=1,
        passes=True,
    ),
    CriticalRow(19, 1, "Losing Power to Shields", "That zone has 1 less defence.", 0, 1, 0, 1),
    CriticalRow(
        28, 1, "Knocked Off Course", "The next turn has no manoeuvres.", bars_manoeuvres=True, passes=True
    ),
    CriticalRow(37, 1, "Tailspin", "Its attacks have 2 Setback for a turn.", attack_setback=2, passes=True),
    CriticalRow(46, 1, "Component Hit", "One component is off for a round.", breaks_part=True, passes=True),
    CriticalRow(55, 2, "Shields Failing", "Every zone has 1 less defence.", 0, 1, 1, 2),
    CriticalRow(64, 2, "Navicomputer Failure", "It cannot jump to hyperspace."),
    CriticalRow(73, 2, "Power Fluctuations", "It cannot take system strain by choice.", bars_strain=True),
    CriticalRow(82, 3, "Shields Down", "That zone has no defence, and the others 1 less.", 0, _ALL, 1, 4),
    CriticalRow(91, 3, "Engine Damaged", "Its top speed is 1 lower, but at least 1.", speed_loss=1),
    CriticalRow(100, 3, "Shield Overload", "All defence is gone, for 2 system strain.", 2, _ALL, _ALL, 0, 1),
    CriticalRow(109, 3, "Engines Down", "Its top speed is 0.", stops=True),
    CriticalRow(118, 3, "Major System Failure", "One component is off.", breaks_part=True),
    CriticalRow(
        127, 4, "Major Hull Breach", "It loses its air: the crew take 1 strain a round.", round_strain=1
    ),
    CriticalRow(134, 4, "Destabilized", "Both thresholds are halved.", halves=True),
    CriticalRow(
        139,
        4,
        "Fire!",
        "Fire aboard: 2 system strain, and the crew take 1 strain a round.",
        strain=2,
        round_strain=1,
    ),
    CriticalRow(145, 4, "Breaking Up", "It is destroyed when the next round ends.", dooms=True),
    CriticalRow(154, 4, "Vaporized", "It is destroyed.", destroys=True),
)


def damage_of(hit: CriticalHit) -> CriticalRow:
    return next(row for row in reversed(DAMAGES) if hit.total >= row.lowest)


def extra_speed(vehicle: Vehicle) -> int:
    return sum(each.amount for each in vehicle.affected(Affects.TOP_SPEED))


def unpushed(vehicle: Vehicle) -> Vehicle:
    """The vehicle without what a pilot has added to its top speed."""
    return replace(vehicle, effects=tuple(e for e in vehicle.effects if e.affects is not Affects.TOP_SPEED))


def current(vehicle: Vehicle) -> Vehicle:
    """The vehicle with the speed, defence, armour and thresholds that its critical hits and effects leave.

    For reading, not storing.
    """
    if vehicle.effects and (more := extra_speed(vehicle)):
        vehicle = replace(unpushed(vehicle), speed=vehicle.speed + more)
    if vehicle.effects and vehicle.is_offline(Part.ENGINES):
        vehicle = replace(vehicle, speed=0)
    if not vehicle.criticals:
        return vehicle
    now = replace(vehicle, criticals=())
    for hit in vehicle.criticals:
        row = damage_of(hit)
        share = 2 if row.halves else 1
        now = replace(
            now,
            speed=0 if row.stops else max(now.speed - row.speed_loss, min(now.speed, 1)),
            defence={
                zone: max(points - (row.zone_loss if zone is hit.zone else row.other_loss), 0)
                for zone, points in now.defence.items()
            },
            armour=max(now.armour - row.unshielded_armour * hit.unshielded, 0),
            hull_threshold=now.hull_threshold // share,
            strain_threshold=now.strain_threshold // share,
        )
    return now


def why_out(vehicle: Vehicle) -> str:
    """Why a vehicle is out of action, such as `hull trauma past its threshold`; empty while it works."""
    now = current(vehicle)
    if now.hull_trauma > now.hull_threshold:
        return "hull trauma past its threshold"
    if now.system_strain > now.strain_threshold:
        return "system strain past its threshold"
    return next((row.name for row in map(damage_of, vehicle.criticals) if row.destroys), "")


def crew_modifiers(hits: Iterable[CriticalHit], *, attacking: bool = False) -> tuple[Modifier, ...]:
    """The dice that hits add to a check by one of the crew, who may be `attacking` with the vehicle.

    Pass only the hits in force: the caller counts the round for which a row that `passes` lasts.
    """
    return tuple(
        Modifier(Change.SETBACK, dice, Source(row.name))
        for row in dict.fromkeys(map(damage_of, hits))
        if (dice := row.crew_setback + row.attack_setback * attacking)
    )


def round_strain(vehicle: Vehicle) -> dict[str, int]:
    """The strain that each of the crew takes in every round, by its cause."""
    return {row.name: row.round_strain for row in map(damage_of, vehicle.criticals) if row.round_strain}


def critical_bonus(vehicle: Vehicle) -> int:
    """What earlier hits add to the d100."""
    return 10 * len(vehicle.criticals)


def raised_defence(defence: int, amount: int) -> int:
    """A defence with what a talent adds, which takes it no higher than the usual limit."""
    return min(max(defence + amount, 0), max(MAX_DEFENCE, defence))


def collision_bonus(vehicle: Vehicle, zone: Zone, *, major: bool, by_pilot: int = 0) -> int:
    """What is added to a collision's d100. `by_pilot` is the defence that the pilot's talents give."""
    defence = raised_defence(current(vehicle).defence.get(zone, 0), by_pilot)
    return critical_bonus(vehicle) - (5 if major else 10) * defence


def take_critical(vehicle: Vehicle, total: int, zone: Zone, *, minor: bool = False) -> Vehicle:
    """Gives a vehicle a critical hit.

    `total` is the d100 with its bonus. Only a `minor` collision comes to nothing at 0 or less.
    """
    if minor and total < 1:
        return vehicle
    hit = CriticalHit(max(total, 1), zone)
    row, defence = damage_of(hit), current(vehicle).defence
    unshielded = not (any(defence.values()) if row.other_loss else defence.get(zone, 0))
    return replace(
        vehicle,
        system_strain=vehicle.system_strain + row.strain + row.unshielded_strain * unshielded,
        criticals=(*vehicle.criticals, replace(hit, unshielded=unshielded)),
    )
