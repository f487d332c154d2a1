"""The talents, Force powers and upgrades that there are to take."""

from collections.abc import Sequence

from rimward.rules.characters.talent import ForcePower, Talent, Upgrade
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.definitions.stock import stock_talents
from rimward.rules.mechanisms.table import stock_name
from rimward.rules.text import folded


def built_in_talents(library: Sequence[Talent]) -> list[Talent]:
    """Those that ship, by name, less any that the campaign's library has under the same key."""
    kept = {each.key for each in library}
    found = (each for each in stock_talents().values() if each.key not in kept)
    return sorted(found, key=lambda each: folded(each.name))


def all_talents(library: Sequence[Talent]) -> list[Talent]:
    return [*library, *built_in_talents(library)]


def built_in_powers() -> list[ForcePower]:
    named = sorted((row["name"], key) for key, row in rows(Defined.POWERS).items())
    return [ForcePower(name, key=key) for name, key in named if ": " not in name]


def built_in_upgrades(power: ForcePower) -> list[Upgrade]:
    """Those of a power that it does not have yet. The table has them as `Enhance: Coordination`."""
    prefix, owned = f"{stock_name(Defined.POWERS, power.key)}: ", {each.key for each in power.upgrades}
    return [
        Upgrade(row["name"].removeprefix(prefix), key=key)
        for key, row in rows(Defined.POWERS).items()
        if row["name"].startswith(prefix) and key not in owned
    ]
