"""The definitions that ship with Rimward, by key. Anything else is typed in or imported."""

import json
from functools import cache
from typing import TypeVar

from rimward.frozen import frozen
from rimward.json_values import from_json
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.keys import Defined, Keyed, rows
from rimward.rules.definitions.origins import Career
from rimward.rules.definitions.species import Species
from rimward.rules.mechanisms.rule import Rules

T = TypeVar("T")


@frozen
class QualityDefinition:
    """How a quality is activated: for `cost` Advantage after a hit, and for `miss_cost` after a miss.

    With None it cannot be. What it does is in its rules, unless it is a mechanism of its own (`QualityKey`).
    """

    key: str
    name: str
    text: str = ""
    cost: int | None = None
    miss_cost: int | None = None
    # It costs 1 more for each point of the target's silhouette above 1.
    by_silhouette: bool = False


@frozen
class Condition:
    key: str
    name: str
    text: str = ""
    rules: Rules = ()


def is_stock(tree: Keyed) -> bool:
    """Whether a tree is one of Rimward's own."""
    return tree.key in rows(Defined.TREES)


def by_key(kind: Defined, definition: type[T]) -> dict[str, T]:
    return {key: from_json(definition, json.dumps(row)) for key, row in rows(kind).items()}


@cache
def stock_species() -> dict[str, Species]:
    return by_key(Defined.SPECIES, Species)


@cache
def stock_careers() -> dict[str, Career]:
    return by_key(Defined.CAREERS, Career)


@cache
def stock_talents() -> dict[str, Talent]:
    table = rows(Defined.TALENTS)
    return {key: Talent(row["name"], key=key, is_ability="ability" in row) for key, row in table.items()}


@cache
def stock_qualities() -> dict[str, QualityDefinition]:
    return by_key(Defined.QUALITIES, QualityDefinition)


@cache
def stock_conditions() -> dict[str, Condition]:
    return by_key(Defined.CONDITIONS, Condition)
