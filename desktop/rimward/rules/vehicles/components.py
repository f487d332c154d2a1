"""A vehicle's components, which critical hits and Despair switch off."""

from dataclasses import replace

from rimward.rules.vehicles.critical_hits import damage_of
from rimward.rules.vehicles.flying import with_effect
from rimward.rules.vehicles.vehicle import Affects, CriticalHit, Part, ShipEffect, Vehicle

# The rest of this round, and the next.
A_ROUND = 2


def components(ship: Vehicle) -> dict[str, str]:
    """The names of its weapons and other parts, by id. Weapons of one name are numbered."""
    names = [each.name for each in ship.mounts]
    numbers = (f" {names[:at].count(name) + 1}" * (names.count(name) > 1) for at, name in enumerate(names))
    weapons = {each.id: each.name + n for each, n in zip(ship.mounts, numbers, strict=True)}
    return {Part.SHIELDS.value: Part.SHIELDS.label} | weapons | {each.value: each.label for each in Part}


def switched(ship: Vehicle, part: str, rounds: int | None) -> Vehicle:
    """Switches a component off for some rounds, with 0 for the fight, or with None on again."""
    kept = tuple(
        e for e in ship.effects if e.other != part or e.affects not in (Affects.OFFLINE, Affects.FAILED)
    )
    off = () if rounds is None else (ShipEffect(Affects.OFFLINE, rounds, other=part),)
    return replace(ship, effects=(*kept, *off))


def _is_a_failure(hit: CriticalHit) -> bool:
    return damage_of(hit).breaks_part and not damage_of(hit).passes


def _failures(ship: Vehicle) -> int:
    return sum(map(_is_a_failure, ship.criticals))


def _without(ship: Vehicle, affects: Affects, nth: int) -> Vehicle:
    gone = [at for at, each in enumerate(ship.effects) if each.affects is affects][nth : nth + 1]
    return replace(ship, effects=tuple(each for at, each in enumerate(ship.effects) if at not in gone))


def awaits_a_choice(ship: Vehicle) -> bool:
    """Whether a critical hit has knocked out a component, and the GM has yet to say which."""
    return bool(ship.affected(Affects.FAILING)) or _failures(ship) > len(ship.affected(Affects.FAILED))


def with_failed(ship: Vehicle, part: str) -> Vehicle:
    """Takes the GM's choice. The component is off for as long as the hit says."""
    if passing := ship.affected(Affects.FAILING):
        off = ShipEffect(Affects.OFFLINE, passing[0].rounds, other=part)
        return with_effect(_without(ship, Affects.FAILING, 0), off)
    return with_effect(ship, ShipEffect(Affects.FAILED, other=part))


def repaired(ship: Vehicle, place: int) -> Vehicle:
    """Repairs the critical hit at this place in the list, and the component that it knocked out."""
    hits = ship.criticals
    if any(map(_is_a_failure, hits[place : place + 1])):
        ship = _without(ship, Affects.FAILED, sum(map(_is_a_failure, hits[:place])))
    return replace(ship, criticals=hits[:place] + hits[place + 1 :])


def without_stale_failures(ship: Vehicle) -> Vehicle:
    """However a hit has gone, such as by a changed die, its component works again."""
    while len(ship.affected(Affects.FAILED)) > _failures(ship):
        ship = _without(ship, Affects.FAILED, _failures(ship))
    return ship
