"""What a roll has done to a character or a vehicle, kept as a difference so that it can be taken back."""

from collections import Counter
from dataclasses import field, replace
from typing import Any, Literal, TypeAlias, TypeVar

from rimward.frozen import frozen
from rimward.rules.characters.character import Character, with_learned
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Repair
from rimward.rules.vehicles.crew import speed_now
from rimward.rules.vehicles.critical_hits import extra_speed
from rimward.rules.vehicles.vehicle import CriticalHit, ShipEffect, Vehicle

K = TypeVar("K", bound=str)
Track: TypeAlias = Literal["wounds", "strain", "conflict", "hull_trauma", "system_strain", "speed", "light"]
_OF_A_CHARACTER: tuple[Track, ...] = ("wounds", "strain", "conflict")
_OF_A_VEHICLE: tuple[Track, ...] = ("hull_trauma", "system_strain")
# In place of an id, for the Destiny pool, whose one amount is its light points.
DESTINY = "destiny"


@frozen
class Consequence:
    """`amounts` go by field, `uses` by talent, and `repairs` has each item's earlier state."""

    who: str
    amounts: dict[Track, int] = field(default_factory=dict)
    characteristics: dict[str, int] = field(default_factory=dict)
    uses: dict[str, int] = field(default_factory=dict)
    repairs: dict[str, Repair] = field(default_factory=dict)
    # The ids of effects that it gave, and whole those that it ended.
    gained: tuple[str, ...] = ()
    lost: tuple[Effect, ...] = ()
    criticals: tuple[CriticalHit, ...] = ()
    ship_gained: tuple[ShipEffect, ...] = ()
    ship_lost: tuple[ShipEffect, ...] = ()


def _rises(before: dict[K, int], after: dict[K, int]) -> dict[K, int]:
    return {key: n - before[key] for key, n in after.items() if key in before and n != before[key]}


def _amounts(before: object, after: object, names: tuple[Track, ...]) -> dict[Track, int]:
    return _rises(*({name: getattr(each, name) for name in names} for each in (before, after)))


def consequence(before: Any, after: Character | Vehicle) -> Consequence:
    if isinstance(after, Vehicle):
        new = after.criticals[len(before.criticals) :]
        had, has = Counter(before.effects), Counter(after.effects)
        amounts = _amounts(before, after, _OF_A_VEHICLE)
        if before.present_speed != after.present_speed:
            amounts["speed"] = speed_now(after) - speed_now(before)
        return Consequence(
            after.id,
            amounts,
            criticals=new,
            ship_gained=tuple((has - had).elements()),
            ship_lost=tuple((had - has).elements()),
        )
    states = {each.id: each.repair for each in before.items}
    then, now = ({each.id for each in sheet.effects} for sheet in (before, after))
    return Consequence(
        after.id,
        _amounts(before, after, _OF_A_CHARACTER),
        _rises(before.characteristics, after.characteristics),
        _rises(*({each.id: each.used for each in sheet.learned} for sheet in (before, after))),
        {each.id: states[each.id] for each in after.items if states.get(each.id, each.repair) != each.repair},
        tuple(sorted(now - then)),
        tuple(each for each in before.effects if each.id not in now),
    )


def _less(subject: Any, done: Consequence, names: tuple[Track, ...]) -> Any:
    return replace(
        subject, **{name: max(getattr(subject, name) - done.amounts.get(name, 0), 0) for name in names}
    )


def vehicle_without(ship: Vehicle, done: Consequence) -> Vehicle:
    criticals = list(ship.criticals)
    for each in done.criticals:
        if each in criticals:
            criticals.remove(each)
    restored: Vehicle = _less(ship, done, _OF_A_VEHICLE)
    if gained_speed := done.amounts.get("speed"):
        top = ship.speed + extra_speed(ship)
        restored = replace(restored, present_speed=min(max(speed_now(ship) - gained_speed, 0), top))
    effects = list(ship.effects)
    for gained in done.ship_gained:
        # Its rounds may have counted down since.
        if found := next((e for e in reversed(effects) if replace(e, rounds=gained.rounds) == gained), None):
            effects.remove(found)
    return replace(restored, criticals=tuple(criticals), effects=(*effects, *done.ship_lost))


def character_without(sheet: Character, done: Consequence) -> Character:
    """The sheet as if the roll had not touched it. What has happened to it since stays."""
    effects = {each.id: each for each in (*sheet.effects, *done.lost) if each.id not in done.gained}
    sheet = with_learned(
        _less(sheet, done, _OF_A_CHARACTER),
        lambda each: replace(each, used=max(each.used - done.uses.get(each.id, 0), 0)),
    )
    return replace(
        sheet,
        characteristics={
            key: n - done.characteristics.get(key, 0) for key, n in sheet.characteristics.items()
        },
        items=tuple(replace(each, repair=done.repairs.get(each.id, each.repair)) for each in sheet.items),
        effects=tuple(effects.values()),
    )
