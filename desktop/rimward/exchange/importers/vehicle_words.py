"""What a file's words say of a vehicle: whether it keeps to a planet, and where its guns point."""

import re

from rimward.rules.vehicles.vehicle import Zone

_PLANETARY = re.compile(
    r"speeder|walker|swoop|\b(tank|cloud car|ground ?car|podracer|skiff|barge|crawler|submersible|watercraft"
    r"|truck|bike|(land|air|ground|wheeled|tracked) vehicle)"
)
_SPACE = re.compile(
    r"fighter|star ?ship|capital ship|freighter|shuttle|corvette|frigate|cruiser|destroyer|yacht"
    r"|space|\bstation|patrol boat|bomber|interceptor|dreadnought|battleship"
)
_ARCS = {
    Zone.FORE: "fore|forward|front",
    Zone.AFT: "aft|rear",
    Zone.PORT: "port",
    Zone.STARBOARD: "starboard",
}


def is_planetary(kinds: list[str], *, has_hyperdrive: bool, has_ceiling: bool) -> bool | None:
    """Goes by the first of a vehicle's `kinds` that tells, then by its equipment. None if nothing tells."""
    for kind in map(str.lower, kinds):
        if _PLANETARY.search(kind) or _SPACE.search(kind):
            return bool(_PLANETARY.search(kind))
    return False if has_hyperdrive else has_ceiling or None


def arcs_in(words: str) -> tuple[Zone, ...]:
    """The arcs that `Forward and Port` names. A gun that fires all round, or only up or down, has none."""
    words = words.partition("(")[0].lower()
    arcs = tuple(zone for zone, names in _ARCS.items() if re.search(rf"\b({names}|all)\b", words))
    return arcs if len(arcs) < len(Zone) else ()
