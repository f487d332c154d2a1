"""What a character's copy knows of its past, from version 1 to 2.

Each cell that the upgrade makes takes the revisions of the cell that it was made from. So the two sides of
the table agree on who changed what, whenever each of them upgrades.
"""

import json
from hashlib import sha256
from typing import Any

from rimward.rules.definitions.keys import own_key
from rimward.upgrades.raw import UNEDITED, Json, objects

# For a field and part of version 1, the fields and parts that are made from it.
_MADE_FROM = {
    ("species", ""): [("species_key", ""), ("is_droid", "")],
    ("career", ""): [("career_key", "")],
    ("talents", "name"): [("talents", "key"), ("talents", "choice")],
    ("items", "name"): [("items", "key"), ("items", "serves_as")],
    ("powers", "name"): [("powers", "key")],
    ("effects", "name"): [("effects", "key")],
}
# Those that are gone, and the part that each has gone into.
_REPLACED = {
    ("talents", "grants"): "own_rules",
    ("talents", "strain_cost"): "own_rules",
    ("talents", "uses"): "own_rules",
    ("items", "grants"): "rules",
    ("effects", "grants"): "rules",
}
# A power's upgrades were one cell.
_OF_AN_UPGRADE = ("name", "key", "ranks", "text")


def convert_revisions(past: Json, sheet: Json) -> None:
    """Converts the marks of a character's cells. The sheet must still be of version 1."""
    if not isinstance(marks := past.get("marks"), dict):
        return
    for place, mark in list(marks.items()):
        if place.count("/") < 2 or not isinstance(mark, list) or not mark:
            continue
        field, part, key = place.split("/", 2)
        if mark[0] == _digest(_value(sheet, field, part, key)):
            mark[0] = UNEDITED
        if new_part := _REPLACED.get((field, part)):
            del marks[place]
            _join(marks, f"{field}/{new_part}/{key}", mark)
        if (field, part) == ("powers", "upgrades"):
            del marks[place]
            for upgrade in objects(_value(sheet, field, part, key)):
                marks |= {
                    f"powers.upgrades/{each}/{key} {upgrade.get('id')}": list(mark) for each in _OF_AN_UPGRADE
                }
        made = _MADE_FROM.get((field, part), [])
        if field in ("specializations", "import_notes"):
            del marks[place]
        if field == "specializations":
            made, key = [(field, "name"), (field, "key")], own_key(key)
        marks |= {f"{new_field}/{new_part}/{key}": list(mark) for new_field, new_part in made}


def _join(marks: Json, place: str, mark: list[Any]) -> None:
    """Adds the revisions of one more old cell to a new one, which is edited if any of them was."""
    digest, revisions = marks.setdefault(place, [UNEDITED, []])
    more = mark[1] if mark[1:] and isinstance(mark[1], list) else []
    marks[place] = [
        digest if mark[0] in (UNEDITED, "") else mark[0],
        revisions + [each for each in more if each not in revisions],
    ]


def _value(sheet: Json, field: str, part: str, key: str) -> object:
    value = sheet.get(field)
    if isinstance(value, dict):
        return value.get(key)
    if not isinstance(value, list):
        return value
    entry = next((each for each in objects(value) if each.get("id") == key), None)
    return key in value if entry is None else entry.get(part) if part else entry


def _digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]
