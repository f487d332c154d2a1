"""Frozen dataclasses that are quick to define.

`dataclass(frozen=True)` compiles six methods for each class, which for ours is an eighth of the start.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import FrozenInstanceError, dataclass, field, fields, make_dataclass
from operator import attrgetter
from typing import Any, NoReturn, TypeVar, dataclass_transform

T = TypeVar("T")
_INHERITED = ("__doc__", "__post_init__")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """Makes a class behave as under `dataclass(frozen=True)`."""
    kind: Any = dataclass(cls, init=False, repr=False, eq=False)
    compared = attrgetter("__class__", *(each.name for each in fields(kind) if each.compare))

    def equals(self: object, other: object) -> Any:
        return compared(self) == compared(other) if type(other) is type(self) else NotImplemented

    kind.__init__ = _InitOnFirstUse(kind)
    kind.__eq__ = equals
    kind.__hash__ = vars(kind).get("__hash__") or (lambda self: hash(compared(self)))
    kind.__repr__, kind.__setattr__, kind.__delattr__ = _written, _refuse, _refuse
    return cls


class _InitOnFirstUse:
    def __init__(self, kind: Any) -> None:
        self._kind = kind

    def __get__(self, value: object, owner: type) -> Callable[..., None]:
        kind = self._kind
        twin = make_dataclass(
            kind.__name__,
            [(each.name, each.type, copy(each)) for each in fields(kind)],
            namespace={name: getattr(kind, name) for name in _INHERITED if hasattr(kind, name)},
            frozen=True,
            repr=False,
            eq=False,
        )
        kind.__init__ = vars(twin)["__init__"]
        init: Callable[..., None] = vars(twin)["__init__"].__get__(value, owner)
        return init


def _written(value: Any) -> str:
    parts = ", ".join(f"{each.name}={getattr(value, each.name)!r}" for each in fields(value))
    return f"{type(value).__qualname__}({parts})"


def _refuse(value: object, name: str, *_: object) -> NoReturn:
    raise FrozenInstanceError(f"cannot change the field {name!r}")
