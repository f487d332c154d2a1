"""Frozen values as JSON, for columns, files and the data that ships."""

from functools import cache
from typing import Any, TypeVar, cast

from pydantic import ConfigDict, TypeAdapter, ValidationError

T = TypeVar("T")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_json(value: object, *, brief: bool = False) -> str:
    """A value as JSON text. With `brief`, fields that are at their defaults are left out."""
    return _adapter(cast(Any, type(value))).dump_json(value, exclude_defaults=brief).decode()


def from_json(kind: type[T], text: str | bytes) -> T:
    value: T = _adapter(cast(Any, kind)).validate_json(text)
    return value


@cache
def _exact_adapter(kind: Any) -> TypeAdapter[Any]:
    # A dataclass takes its settings from what holds it.
    return TypeAdapter(tuple[kind], config=ConfigDict(extra="forbid"))


def reads_exactly(kind: type, text: str) -> bool:
    """Whether the text is such a value and no more.

    `from_json` passes over a field that it does not know, so a damaged name there loses its value unseen.
    """
    try:
        _exact_adapter(cast(Any, kind)).validate_json(f"[{text}]")
    except ValidationError:
        return False
    return True
