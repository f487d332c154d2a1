"""Turns a name into the key of its definition. That is done once, when a thing is typed or imported.

Keys are OggDude's where it has one, so that a user's data set lines up with ours.
"""

import json
import re
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Protocol

from rimward.rules.text import spelling

_OWN = "own:"
_IMPROVED = re.compile("^(improved|supreme)(.+)")


class Defined(StrEnum):
    """A kind of definition, by the name of its table in `resources/rules`."""

    SPECIES = "species"
    CAREERS = "careers"
    TALENTS = "talents"
    # Force powers and their upgrades.
    POWERS = "powers"
    ITEMS = "items"
    # What the shop sells without a data set.
    GEAR = "gear"
    ATTACHMENTS = "attachments"
    TREES = "trees"
    MOTIVES = "motives"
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


def _usual(name: str) -> str:
    """A name's spelling, in which `Improved Parry` and `Parry (Improved)` are alike."""
    return _IMPROVED.sub(r"\2\1", spelling(name))


@cache
def _spellings(kind: Defined) -> dict[str, str]:
    return {_usual(name): key for key, row in rows(kind).items() for name in names_in_row(row)}


# The shortest names in which one slip, and two, cannot make another thing's name.
_SLIPS_FROM = {Defined.TALENTS: (9, 15), Defined.QUALITIES: (6, 9)}


@lru_cache(4096)
def stock_key(kind: Defined, name: str) -> str | None:
    """The key of the definition that ships under this name, if there is one.

    A talent's or quality's name may have a slip in it, as `Innacurate` has.
    """
    known, written = _spellings(kind), _usual(name)
    slips = sum(len(written) >= each for each in _SLIPS_FROM.get(kind, ()))
    if written in known or not slips or written[-1].isdigit():
        return known.get(written)
    # Late, so that start-up does not pay for it.
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    # Offensive Driving is two slips from Defensive Driving, but nobody slips on the first letter.
    alike = [each for each in known if each[0] == written[0]]
    near = process.extractOne(written, alike, scorer=OSA.distance, score_cutoff=slips)
    return known[near[0]] if near else None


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
