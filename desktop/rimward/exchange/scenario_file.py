"""Race scenarios as JSON files, and those that ship with Rimward."""

import json
from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from rimward.errors import Refusal, cause_of
from rimward.exchange.importers.documents import parse_json
from rimward.exchange.writing import write_file
from rimward.rules.race.scenario import Racer, Scenario
from rimward.rules.race.validity import at, valid_scenario
from rimward.rules.text import shortened
from rimward.upgrades.ladder import upgrade_scenario
from rimward.upgrades.version import VERSION, refuse_if_newer

FORMAT = "rimward-scenario"
MAX_BYTES = 1_000_000
STOCK = ("ring-race", "debate")
_ONE_OF = {"stages": "stage", "rules": "rule", "field": "racer", "skills": "skill", "mounts": "mount"}
_CAUSES = {
    "missing": "It is missing",
    "unexpected_keyword_argument": "There is no such key",
    "dataclass_type": "It must be an object, in braces",
    "dict_type": "It must be an object, in braces",
    "tuple_type": "It must be a list, in square brackets",
    "int_type": "It must be a whole number",
    "string_type": "It must be text, in quotes",
    "bool_type": "It must be true or false",
}
# What ties a racer to one campaign and one table means nothing in a file that is shared.
_SHIP_TIES = {
    "id": True,
    "source_key": True,
    "notes": True,
    "import_notes": True,
    "mounts": {"__all__": {"id"}},
}
_TIES: Any = {
    "thrower": True,
    "character_id": True,
    "vehicle_id": True,
    "vehicle": _SHIP_TIES,
    "modifiers": {"__all__": {"__all__": {"source": {"id"}}}},
}


class _Part(BaseModel):
    """A model to read or write a scenario or one racer.

    Its strictness carries over to the plain dataclasses within.
    """

    model_config = ConfigDict(extra="forbid", strict=True)

    scenario: Scenario | None = None
    racer: Racer | None = None


def stock_scenario(name: str = STOCK[0]) -> Scenario:
    return _parse(files("rimward_resources").joinpath("scenarios", f"{name}.json").read_bytes())


def read_scenario(path: Path) -> Scenario:
    try:
        if path.exists() and not path.is_file():
            raise Refusal("It is not an ordinary file.")
        with path.open("rb") as file:
            return _parse(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise Refusal(f"Cannot read {path.name}: {cause_of(error)}.") from error
    except Refusal as refusal:
        raise Refusal(f"Cannot read {path.name or path}. {refusal}") from refusal


def write_scenario(path: Path, scenario: Scenario) -> None:
    part = _Part(scenario=valid_scenario(scenario))
    untied = {"scenario": {"field": {"__all__": _TIES}}}
    body = part.model_dump(mode="json", exclude_defaults=True, exclude=untied)["scenario"]
    data = json.dumps({"format": FORMAT, "version": VERSION} | body, indent=2, ensure_ascii=False).encode()
    write_file(path, _within_size_limit(data + b"\n"))


def _within_size_limit(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise Refusal(f"A scenario can take at most {MAX_BYTES // 1_000_000} MB.")
    return data


def _parse(data: bytes) -> Scenario:
    try:
        text = _within_size_limit(data).decode(json.detect_encoding(data))
    except UnicodeError as error:
        raise Refusal("It is not text in UTF-8 or UTF-16.") from error
    body = parse_json(text).value
    if not isinstance(body, dict) or body.pop("format", None) != FORMAT:
        raise Refusal(f'It is not a scenario: it lacks "format": "{FORMAT}".')
    version = body.pop("version", None)
    if type(version) is not int or version < 1:
        raise Refusal(f"At version: It must be from 1 to {VERSION}.")
    refuse_if_newer(version)
    upgrade_scenario(body, version)
    if not isinstance(field := body.get("field"), list):
        raise Refusal("At field: It must be a list of racers.")
    scenario: Scenario = _part("scenario", body | {"field": []})
    racers = []
    # One at a time, since a modifier refuses a wrong amount without knowing where it is.
    for place, racer in enumerate(field, 1):
        with at(f"racer {place}"):
            racers.append(_part("racer", {} if racer is None else racer))
    return valid_scenario(replace(scenario, field=tuple(racers)))


def _part(kind: str, value: object) -> Any:
    try:
        return getattr(_Part.model_validate_json(json.dumps({kind: value})), kind)
    except ValidationError as error:
        # A misspelt key also leaves one missing, and is the more useful of the two to hear of.
        raise Refusal(_fault(min(error.errors(), key=lambda each: each["type"] == "missing"))) from error


def _fault(error: Mapping[str, Any]) -> str:
    place: list[str] = []
    for step in error["loc"][1:]:
        if isinstance(step, int) and place:
            place[-1] = f"{_ONE_OF.get(place[-1], place[-1])} {step + 1}"
        elif step != "[key]":
            place.append(shortened(str(step)))
    cause = _CAUSES.get(error["type"], error["msg"])
    if error["type"] == "enum":
        words = error["ctx"]["expected"].replace("'", "")
        cause = f"{shortened(json.dumps(error['input']))} is not one of {words}"
    elif error["type"] == "json_invalid":
        cause = "It holds a character or a number that cannot be stored"
    return f"At {', '.join(place)}: {cause}." if place else f"{cause}."
