"""Turns a name into the key of its definition. That is done once, when a thing is typed or imported.

Keys are OggDude's where it has one, so that a user's data set lines up with ours.
"""

import json
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any, Protocol

from rimward.rules.text import spelling

_OWN = "own:"


class Defined(StrEnum):
    """A kind of definition, by the name of its table in `resources/rules`."""

    SPECIES = "species"
    CAREERS = "careers"
    TALENTS = "talents"
    ITEMS = "items"
    QUALITIES = "qualities"
    CONDITIONS = "conditions"


class Keyed(Protocol):
    @property
    def key(self) -> str: ...

    @property
    def name(self) -> str: ...


@cache
def rows(kind: Defined) -> dict[str, dict[str, Any]]:
    """The table's rows by key, as plain JSON."""
    table = files("rimward_resources").joinpath("rules", f"{kind}.json").read_bytes()
    return {row["key"]: row for row in json.loads(table)}


def names_in_row(row: dict[str, Any]) -> list[str]:
    return [row["name"], *row.get("also", ())]


@cache
def _spellings(kind: Defined) -> dict[str, str]:
    return {spelling(name): key for key, row in rows(kind).items() for name in names_in_row(row)}


def stock_key(kind: Defined, name: str) -> str | None:
    """The key of the definition that ships under this name, if there is one."""
    return _spellings(kind).get(spelling(name))


def own_key(name: str) -> str:
    """A key for something of the user's own. It comes from the first name, so two files agree on it."""
    return _OWN + (spelling(name) or name.strip())


def key_of(kind: Defined, name: str) -> str:
    """The key for a name, stock or the user's own.

    `Toughened` is `TOUGH`, and `Dockside Patter` is `own:docksidepatter`.
    """
    return stock_key(kind, name) or own_key(name)


def give_key(value: object, key: str, field: str = "key") -> None:
    """Sets the key of a frozen value that is still being made."""
    object.__setattr__(value, field, key)


def points_to(copy: Keyed, definition: Keyed) -> bool:
    """Whether a character's entry is of this definition, or was typed in under its name before it came."""
    return copy.key in (definition.key, own_key(definition.name))
