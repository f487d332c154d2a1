"""The definitions that ship with Rimward, by key. Anything else is typed in or imported."""

import json
from dataclasses import dataclass, field
from functools import cache
from typing import TypeVar

from rimward.json_values import from_json
from rimward.rules.characters.grants import Grants
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.modifier import Change
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.definitions.origins import Career, Species

T = TypeVar("T")


@dataclass(frozen=True)
class QualityDefinition:
    """What a quality does: it adds its rating in `dice`, or is `activated` with symbols after a hit."""

    key: str
    name: str
    dice: Change | None = None
    activated: bool = False
    # The key of the condition that it leaves.
    leaves: str = ""


@dataclass(frozen=True)
class Condition:
    key: str
    name: str
    text: str = ""
    grants: Grants = field(default_factory=Grants)


def _by_key(kind: Defined, definition: type[T]) -> dict[str, T]:
    return {key: from_json(definition, json.dumps(row)) for key, row in rows(kind).items()}


@cache
def stock_species() -> dict[str, Species]:
    return _by_key(Defined.SPECIES, Species)


@cache
def stock_careers() -> dict[str, Career]:
    return _by_key(Defined.CAREERS, Career)


@cache
def stock_talents() -> dict[str, Talent]:
    return _by_key(Defined.TALENTS, Talent)


@cache
def stock_qualities() -> dict[str, QualityDefinition]:
    return _by_key(Defined.QUALITIES, QualityDefinition)


@cache
def stock_conditions() -> dict[str, Condition]:
    return _by_key(Defined.CONDITIONS, Condition)
