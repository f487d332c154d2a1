"""Whether a vehicle keeps to a planet, by what a file calls it."""

import re

_PLANETARY = re.compile(
    r"speeder|walker|swoop|\b(tank|cloud car|ground ?car|podracer|skiff|barge|crawler|submersible|watercraft"
    r"|truck|bike|(land|air|ground|wheeled|tracked) vehicle)"
)
_SPACE = re.compile(
    r"fighter|star ?ship|capital ship|freighter|shuttle|corvette|frigate|cruiser|destroyer|yacht"
    r"|space|\bstation|patrol boat|bomber|interceptor|dreadnought|battleship"
)


def is_planetary(kinds: list[str], *, has_hyperdrive: bool, has_ceiling: bool) -> bool | None:
    """Goes by the first of a vehicle's `kinds` that tells, then by its equipment. None if nothing tells."""
    for kind in map(str.lower, kinds):
        if _PLANETARY.search(kind) or _SPACE.search(kind):
            return bool(_PLANETARY.search(kind))
    return False if has_hyperdrive else has_ceiling or None
