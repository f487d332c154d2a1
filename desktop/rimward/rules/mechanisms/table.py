"""The rules that ship, read from `resources/rules` as they are first needed."""

import json
from functools import lru_cache

from rimward.json_values import from_json
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.mechanisms.rule import Rule, Rules


@lru_cache(4096)
def stock_rules(kind: Defined, key: str) -> Rules:
    """The rules of a definition, or none for a key that is not in the table."""
    written = rows(kind).get(key, {}).get("rules")
    return from_json(tuple[Rule, ...], json.dumps(written)) if written else ()


def stock_text(kind: Defined, key: str) -> str:
    return str(rows(kind).get(key, {}).get("text", ""))


def stock_name(kind: Defined, key: str) -> str:
    return str(rows(kind).get(key, {}).get("name", ""))
