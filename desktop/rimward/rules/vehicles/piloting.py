"""What a vehicle brings to a check: handling, terrain, stances and gunnery. All of it is modifiers."""

from dataclasses import replace

from rimward.rules.checks.modifier import Change, Modifier, Source
from rimward.rules.text import signed
from rimward.rules.vehicles.critical_hits import current
from rimward.rules.vehicles.vehicle import Affects, Stance, Vehicle, Zone


def handling(points: int) -> tuple[Modifier, ...]:
    """The dice for a vehicle's handling: +2 is two Boost dice, −1 one Setback."""
    change = Change.BOOST if points > 0 else Change.SETBACK
    return (Modifier(change, abs(points), Source(f"Handling {signed(points)}")),) if points else ()


def terrain(silhouette: int, speed: int) -> tuple[Modifier, ...]:
    """The terrain's difficulty, as modifiers to a Simple check: silhouette 3 at speed 6 is `rrpppp`."""
    upgrades, dice = sorted((speed, (silhouette + 1) // 2))
    source = Source(f"Terrain at speed {speed}")
    return Modifier(Change.DIFFICULTY, dice, source), Modifier(Change.UPGRADE_DIFFICULTY, upgrades, source)


def gunnery_difficulty(attacker: int, target: int) -> int:
    """The difficulty of a shot from a vehicle, by the two silhouettes."""
    larger = attacker - target
    return 1 if larger <= -2 else min(max(larger + 1, 2), 5)


def chooses_zone(target: Vehicle) -> bool:
    """Whether the target is small enough to turn its best side to an attack.

    Of a larger one, the attacker's position decides.
    """
    return target.silhouette <= 4


def shields(vehicle: Vehicle) -> dict[Zone, int]:
    """Its defence in each zone, as critical hits and its crew have left it."""
    points = dict(current(vehicle).defence)
    if vehicle.is_offline():
        return dict.fromkeys(points, 0)
    for each in vehicle.affected(Affects.SHIELDS):
        points[each.zone] = points.get(each.zone, 0) + each.amount
    # Shields that were angled and then shot away lend nothing.
    lost = -sum(min(n, 0) for n in points.values())
    lent = {each.zone for each in vehicle.affected(Affects.SHIELDS) if each.amount > 0 and not each.rounds}
    return {zone: max(n - lost * (zone in lent), 0) for zone, n in points.items()}


def best_zone(target: Vehicle) -> Zone:
    defence = shields(target)
    return max(defence, key=defence.__getitem__, default=Zone.FORE)


def has_the_advantage(ship: Vehicle | None, over: Vehicle | None) -> bool:
    return bool(
        ship and over and any(e.other == over.id and e.rounds for e in ship.affected(Affects.ADVANTAGE))
    )


def likely_zone(ship: Vehicle | None, target: Vehicle) -> Zone:
    """The target's best side, or its worst for a ship that has the advantage."""
    defence = shields(target)
    if has_the_advantage(ship, target):
        return min((Zone.FORE, Zone.AFT), key=lambda each: defence.get(each, 0))
    return best_zone(target)


def defence(target: Vehicle, zone: Zone) -> tuple[Modifier, ...]:
    points = shields(target).get(zone, 0)
    return (
        (Modifier(Change.SETBACK, points, Source(f"{target.name}: {zone} defence", "defence")),)
        if points
        else ()
    )


def attack_stance(stance: Stance, whose: Vehicle) -> Modifier:
    """What a stance does to an attack, which is the same whether it is the attacker's or the target's."""
    change = Change.UPGRADE if stance is Stance.TARGET else Change.UPGRADE_DIFFICULTY
    return Modifier(change, 1, Source(f"{whose.name}: {stance.label}", f"stance {whose.id}"))


def stances(ship: Vehicle | None, target: Vehicle | None) -> list[Modifier]:
    """Both sides' stances. One that has the advantage ignores either's Evasive."""
    ignored = Stance.EVASIVE if has_the_advantage(ship, target) else None
    return [attack_stance(e.stance, e) for e in (ship, target) if e and e.stance and e.stance is not ignored]


def spoofing(target: Vehicle | None) -> list[Modifier]:
    """What a vehicle's countermeasures do to a Guided weapon."""
    is_on = target and target.affected(Affects.SPOOFING)
    return [Modifier(Change.UPGRADE_DIFFICULTY, 1, Source("Spoofing", "spoofing"))] if is_on else []


def damaged(vehicle: Vehicle, hull: int = 0, strain: int = 0) -> Vehicle:
    return replace(
        vehicle, hull_trauma=vehicle.hull_trauma + hull, system_strain=vehicle.system_strain + strain
    )
