"""Frozen dataclasses that are quick to define.

`dataclass(frozen=True)` compiles six methods for each class, which for ours is an eighth of the start.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, NoReturn, TypeVar, dataclass_transform

T = TypeVar("T")
# In place of a default that is made anew for each value.
_NEW = object()


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """Makes a class behave as under `dataclass(frozen=True)`."""
    # Without a docstring, `dataclass` would make one from the signature.
    cls.__doc__ = cls.__doc__ or cls.__name__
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
        self._kind.__init__ = init = _init_of(self._kind)
        bound: Callable[..., None] = init.__get__(value, owner)
        return bound


def _init_of(kind: Any) -> Any:
    """Compiles an `__init__` from the fields' names, as `dataclass` does."""
    scope: dict[str, Any] = {"_put": object.__setattr__, "_NEW": _NEW}
    parameters, lines = ["self"], ["pass"]
    for each in fields(kind):
        assert each.init and not each.kw_only, "use dataclass(frozen=True) for these"
        name, is_made = each.name, each.default_factory is not MISSING
        scope[f"_usual_{name}"] = each.default_factory if is_made else each.default
        default = "=_NEW" if is_made else "" if each.default is MISSING else f"=_usual_{name}"
        value = f"_usual_{name}() if {name} is _NEW else {name}" if is_made else name
        parameters.append(name + default)
        lines.append(f"_put(self, {name!r}, {value})")
    if hasattr(kind, "__post_init__"):
        lines.append("self.__post_init__()")
    exec(f"def __init__({', '.join(parameters)}): {'; '.join(lines)}", scope)
    scope["__init__"].__qualname__ = f"{kind.__qualname__}.__init__"
    scope["__init__"].__annotations__ = {each.name: each.type for each in fields(kind)}
    return scope["__init__"]


def _written(value: Any) -> str:
    parts = ", ".join(f"{each.name}={getattr(value, each.name)!r}" for each in fields(value))
    return f"{type(value).__qualname__}({parts})"


def _refuse(value: object, name: str, *_: object) -> NoReturn:
    raise FrozenInstanceError(f"cannot change the field {name!r}")
