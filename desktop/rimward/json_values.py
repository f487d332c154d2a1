"""Frozen values as JSON, for columns, files and the data that ships."""

from functools import cache, lru_cache
from typing import Any, TypeVar, cast

from pydantic import ConfigDict, TypeAdapter, ValidationError

T = TypeVar("T")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def prepare(kind: type) -> None:
    """Builds the reader and writer of a kind, which its first use would otherwise wait for."""
    _adapter(cast(Any, kind))


def to_json(value: object, *, brief: bool = False) -> str:
    """A value as JSON text. With `brief`, fields that are at their defaults are left out."""
    return _adapter(cast(Any, type(value))).dump_json(value, exclude_defaults=brief).decode()


def from_json(kind: type[T], text: str | bytes) -> T:
    value: T = _adapter(cast(Any, kind)).validate_json(text)
    return value


@lru_cache(64)
def from_stored_json(kind: type, text: str) -> Any:
    """As `from_json`, but a text that was read lately gives the same value, with all that it has worked out.

    It is only for what `to_json` wrote: where a text leaves out an id, each reading must make its own.
    """
    return from_json(kind, text)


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
