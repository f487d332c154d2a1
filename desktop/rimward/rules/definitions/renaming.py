"""Which definition an entry points to once its name has been edited."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import ForcePower, Talent, Upgrade
from rimward.rules.combat.injuries import INJURY_NAMES
from rimward.rules.definitions.keys import Defined, own_key, rows
from rimward.rules.text import spelling

E = TypeVar("E", Talent, Item, ForcePower, Effect)


def renamed(old: E, new: E, library: Iterable[object] = ()) -> E:
    """Gives `new` the key that its name calls for.

    The name of a definition points to that one. Under any other name a defined thing stays what it was,
    so Grit that is called Stubborn is still Grit. Only what has no definition takes a key from its name.
    """
    if new.name == old.name:
        return new
    fresh = replace(new, key="")
    defined = _defined(new, library)
    by_name = (key for key, name in defined.items() if spelling(name) == spelling(new.name))
    if key := next(by_name, fresh.key if fresh.key in defined else None):
        return replace(fresh, key=key)
    is_copied = not isinstance(old, Effect) and old.source_key
    return new if old.key in defined or is_copied else fresh


def with_renamed_upgrades(old: ForcePower, new: ForcePower) -> ForcePower:
    """Gives each upgrade the key that its name calls for, once it or its power has been renamed.

    As with a talent, one that has a definition stays what it was under a name that has none.
    """
    names = {each.id: each.name for each in old.upgrades}

    def keyed(upgrade: Upgrade) -> Upgrade:
        name = names.get(upgrade.id, upgrade.name)
        key, is_own = new.upgrade_key(upgrade.name), upgrade.key == own_key(name)
        is_defined = name != upgrade.name and key in rows(Defined.POWERS)
        return replace(upgrade, key=key) if is_own or is_defined else upgrade

    is_renamed = new.key != old.key or any(
        names.get(each.id, each.name) != each.name for each in new.upgrades
    )
    return replace(new, upgrades=tuple(map(keyed, new.upgrades))) if is_renamed else new


def _defined(entry: E, library: Iterable[object]) -> dict[str, str]:
    """The names of the definitions of this kind, by key, the library's first."""
    if isinstance(entry, Effect):
        return INJURY_NAMES | _names(Defined.CONDITIONS)
    stock = (
        _names(Defined.TALENTS)
        if isinstance(entry, Talent)
        else _names(Defined.ITEMS if isinstance(entry, Item) else Defined.POWERS)
    )
    own = {each.key: each.name for each in library if isinstance(each, type(entry))}
    return own | {key: name for key, name in stock.items() if key not in own}


def _names(kind: Defined) -> dict[str, str]:
    return {key: row["name"] for key, row in rows(kind).items()}
