"""The addresses of a sheet's cells and entries."""

from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any, NamedTuple

# The lists within an entry, whose members are merged one by one like those of the sheet's own lists.
INNER_LISTS = ("upgrades", "attachments", "mods", "owned")

# The way to an entry: the name of a list and an id in it, for each entry that holds it and then for itself.
Trail = tuple[tuple[str, str], ...]


class Place(NamedTuple):
    """The address of one cell of a sheet.

    `key` is a mapping's key, a list's word or an entry's id, and `part` is a field of that entry.
    An entry within another has the lists' names and the ids of both.
    """

    field: str
    part: str = ""
    key: str = ""

    def __str__(self) -> str:
        return "/".join(self)

    @staticmethod
    def of(text: str) -> "Place":
        return Place(*text.split("/", 2))


def place_of(trail: Trail, part: str = "") -> Place:
    return Place(".".join(name for name, _ in trail), part, " ".join(key for _, key in trail))


def entries_of(holder: Any, trail: Trail = ()) -> Iterator[tuple[Trail, Any]]:
    """Every member of a sheet's lists, each followed by those within it."""
    for name in (each.name for each in fields(holder)):
        if isinstance(members := getattr(holder, name), tuple) and (not trail or name in INNER_LISTS):
            for each in members:
                own = (*trail, (name, each if isinstance(each, str) else each.id))
                yield own, each
                yield from () if isinstance(each, str) else entries_of(each, own)


def entry_at(holder: Any, trail: Trail) -> Any:
    for name, key in trail:
        holder = next(each for each in getattr(holder, name) if each.id == key)
    return holder


def with_entry(holder: Any, trail: Trail, new: Any) -> Any:
    """Puts `new` in the place of an entry, or with None removes that."""
    if not trail:
        return new
    (name, key), rest = trail[0], trail[1:]
    members = (with_entry(each, rest, new) if each.id == key else each for each in getattr(holder, name))
    return replace(holder, **{name: tuple(filter(None, members))})
