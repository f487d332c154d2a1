"""Limits stated once, on the fields of stored values, and the check of a whole value against them."""

from collections.abc import Callable, Mapping
from dataclasses import field, fields, is_dataclass, replace
from enum import Enum
from functools import cache
from typing import Any, TypeAlias, TypeVar, cast
from uuid import NAMESPACE_URL, uuid4, uuid5

from rimward.errors import Refusal
from rimward.rules.text import clean_name, clean_text, within

T = TypeVar("T")
MAX_NUMBER = 999
MAX_LIST = 2000
UNLIMITED = (bool, Enum)
Limits: TypeAlias = Mapping[str, Any]


def new_id() -> str:
    return str(uuid4())


def stable_id(*parts: object) -> str:
    """An id made from its parts, so that the same entry gets the same one in every import and every file."""
    return str(uuid5(NAMESPACE_URL, ascii(("rimward", *parts))))


def identity() -> str:
    """A field for an id, which is new by default."""
    return field(default_factory=new_id)


def number(default: int = 0, low: int = 0, high: int = MAX_NUMBER) -> int:
    return field(default=default, metadata={"range": (low, high)})


def one_line() -> str:
    """A field for text that is short and on one line like a name, but may be empty."""
    return field(default="", metadata={"line": True})


def checked(value: T) -> T:
    """The value with its names tidied, or a refusal. A field called `name` must not be empty."""
    return each_field(value, _checked)


def each_field(value: T, mend: Callable[[object, str, Limits], object]) -> T:
    """The value with what `mend` makes of each field, given its name and limits. Unchanged, it is itself."""
    changes = {}
    for name, limits in _limits_of(cast(Any, type(value))):
        old = getattr(value, name)
        if old is not None and (new := mend(old, name, limits)) is not old and new != old:
            changes[name] = new
    return cast(T, replace(cast(Any, value), **changes)) if changes else value


@cache
def _limits_of(kind: Any) -> tuple[tuple[str, Limits], ...]:
    return tuple((each.name, each.metadata) for each in fields(kind))


@cache
def _in_words(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _checked(value: object, name: str, limits: Limits) -> object:
    if value is None or isinstance(value, UNLIMITED):
        return value
    what = _in_words(name)
    if isinstance(value, int):
        low, high = limits.get("range", (-MAX_NUMBER, MAX_NUMBER))
        return within(value, low, high, what)
    if isinstance(value, str):
        if name == "name":
            return clean_name(value)
        return clean_name(value, what, optional=True) if limits.get("line") else clean_text(value, what)
    if isinstance(value, dict):
        return {_checked(key, "key", {}): _checked(each, name, limits) for key, each in value.items()}
    if isinstance(value, tuple):
        within(len(value), 0, MAX_LIST, f"The number of {what.lower()}")
        ids = [each.id for each in value if hasattr(each, "id")]
        if len(set(ids)) < len(ids):
            raise Refusal(f"Two of the {what.lower()} have the same id.")
        return tuple(_checked(each, name, limits) for each in value)
    return checked(value) if is_dataclass(value) else value
