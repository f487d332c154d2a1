"""Putting the names that the players know in place of the real ones."""

import re
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from rimward.rules.text import folded

_SMALL_WORDS = {"the", "an", "of", "in", "on", "at", "and"}
T = TypeVar("T")
# The fields of entries and rolls that are read as words.
_WORDS = {"title", "text", "note", "name", "against", "amendment", "headline", "detail", "helpers", "words"}


def renamed(value: T, aliases: Mapping[str, str]) -> T:
    """A text with each name replaced, or a value with that done to all its words, at any depth."""
    return _replaced(value, aliases, lambda name: aliases[name])


def used_in(value: object, aliases: Mapping[str, str]) -> dict[str, str]:
    """Those of the aliases that `renamed` would put into the value."""
    used: dict[str, str] = {}
    _replaced(value, aliases, lambda name: used.setdefault(name, aliases[name]))
    return used


def _replaced(value: T, aliases: Mapping[str, str], known_as: Callable[[str], str]) -> T:
    if not aliases:
        return value
    # The longest first, so that Guard 12 is not taken for Guard 1.
    names = "|".join(map(re.escape, sorted(aliases, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{names})(?!\w)")

    def changed(part: Any, is_words: bool = False) -> Any:
        if type(part) is str:
            return pattern.sub(lambda found: known_as(found[0]), part) if is_words else part
        if type(part) is tuple:
            return tuple(changed(each, is_words) for each in part)
        if not is_dataclass(part) or isinstance(part, type):
            return part
        old = {each.name: getattr(part, each.name) for each in fields(part) if each.init}
        new = {name: changed(each, name in _WORDS) for name, each in old.items()}
        return part if new == old else replace(part, **new)

    return cast(T, changed(value, True))


def shares_a_word(text: str, name: str) -> bool:
    """Whether a text has any telling part of a name, such as a surname."""
    words, parts = (set(re.findall(r"[^\W\d_]{2,}", folded(each))) for each in (text, name))
    return not words.isdisjoint(parts - _SMALL_WORDS)
