"""Values as people and other programs write them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import is_dataclass, replace
from functools import lru_cache
from typing import Any, TypeVar, cast

from rimward.rules.limits import MAX_NUMBER, UNLIMITED, Limits, each_field, stable_id
from rimward.rules.text import MAX_NAME, clean_text, folded, spelling

T = TypeVar("T")
_NUMBER = re.compile(r"([+-]?)\s?(\d{1,3}(?:[,. '\u00a0\u202f]\d{3}){1,4}|\d{1,15})(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"[+-]?\d(\.\d{1,15})?[eE]\+?\d\d?")
_SYMBOL = re.compile(r":([a-z-]{4,20}):")
_PIPS = {"forcepip": "Force pip", "lightside": "Light pip", "darkside": "Dark pip"}
_NOTHING = ("", "-", "–", "—", "n/a", "none", "none.", "null")


# `Ranged: Light` and `ranged (light)` are both `rangedlight`. Importers ask this of the same labels often.
bare = lru_cache(4096)(spelling)


@lru_cache(4096)
def plain_name(name: str) -> str:
    """A talent's name, in which `Improved Armor Master` and `Armour Master (Improved)` are alike."""
    plain = re.sub("^(improved|supreme)(.+)", r"\2\1", spelling(name))
    return plain.replace("our", "or").replace("tre", "ter").replace("z", "s").replace("ence", "ense")


def words(value: object) -> str:
    """Any JSON value as text."""
    if isinstance(value, dict):
        return ", ".join(f"{key}: {text}" for key, each in value.items() if (text := words(each)))
    if isinstance(value, list):
        return ", ".join(filter(None, map(words, value)))
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = "" if value is None else str(value).encode(errors="replace").decode().strip()
    return clean_text(text, "A text")


def prose(value: object) -> str:
    """A value as text, with dice and symbols in words: `:boost:` reads `[Boost]`."""
    return _SYMBOL.sub(lambda found: f"[{_PIPS.get(found[1], found[1].capitalize())}]", words(value))


def is_blank(value: object) -> bool:
    return words(value).lower() in _NOTHING


def whole(value: object) -> int | None:
    """Reads a whole number, or gives None.

    `3`, `"+3"`, `"3.0"`, `"3.0E+00"` and `"1,500"` are all whole numbers.
    """
    text = words(value).replace("−", "-")
    if _SCIENTIFIC.fullmatch(text):
        text = str(float(text))
    found = _NUMBER.fullmatch(text)
    return int(found[1] + re.sub(r"\D", "", found[2])) if found else None


def keyed(value: object) -> dict[str, object]:
    return {bare(key): each for key, each in value.items()} if isinstance(value, dict) else {}


def entries(value: object, separators: str = ",;\n") -> list[object]:
    """A list as it is, or text cut at the separators outside brackets."""
    if not isinstance(value, str):
        return [each for each in (value if isinstance(value, list) else [value]) if not is_blank(each)]
    # The comma of 1,500 separates nothing.
    parts = outside_brackets(words(value), rf"(?!(?<=\d),\d{{3}}\b)[{separators}]")
    return [each.strip() for each in parts if not is_blank(each)]


def outside_brackets(text: str, separator: str) -> list[str]:
    """Cuts a text wherever the pattern is found outside round and square brackets."""
    parts, depth, start = [], 0, 0
    for mark in re.finditer(rf"([(\[])|([)\]])|{separator}", text):
        depth = max(depth + bool(mark[1]) - bool(mark[2]), 0)
        if not (depth or mark[2]):
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [*parts, text[start:]]


def lines(parts: Iterable[str], gap: str = "\n") -> str:
    return gap.join(filter(None, parts))


def numbered(owner: str, values: Iterable[T]) -> tuple[T, ...]:
    """Gives the values stable ids, by source key or name, and by turn among those that share one."""
    seen: dict[str, int] = {}
    result = []
    for each in cast(Iterable[Any], values):
        key = getattr(each, "source_key", "") or folded(each.name)
        seen[key] = seen.get(key, 0) + 1
        result.append(replace(each, id=stable_id(owner, type(each).__name__, key, seen[key])))
    return tuple(result)


def clamped(value: T, keep: Callable[[str], None]) -> T:
    """Brings names and numbers within their fields' limits. `keep` is told what they were."""
    return each_field(value, lambda old, name, limits: _clamped(old, name, limits, keep))


def _clamped(value: object, name: str, limits: Limits, keep: Callable[[str], None]) -> object:
    if isinstance(value, UNLIMITED):
        return value
    if isinstance(value, int):
        low, high = limits.get("range", (-MAX_NUMBER, MAX_NUMBER))
        if not low <= value <= high:
            keep(f"{name.replace('_', ' ').capitalize()} {value}, which must be from {low:,} to {high:,}")
        return min(max(value, low), high)
    if isinstance(value, str) and (name == "name" or limits.get("line")):
        line = " ".join(value.split())
        if len(line) > MAX_NAME:
            keep(f"Shortened: {line}")
        return line if len(line) <= MAX_NAME else line[: MAX_NAME - 1].rstrip() + "…"
    if isinstance(value, dict):
        return {key: _clamped(each, name, limits, keep) for key, each in value.items()}
    if isinstance(value, tuple):
        return tuple(_clamped(each, name, limits, keep) for each in value)
    return clamped(value, keep) if is_dataclass(value) else value
