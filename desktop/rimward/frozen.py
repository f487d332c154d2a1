"""Frozen dataclasses that are quick to define.

`dataclass(frozen=True)` compiles six methods for each class, which for ours is an eighth of the start.
Here three are shared, and the others are compiled when they are first used.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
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
    for name, source in (("__init__", _init), ("__eq__", _eq), ("__hash__", _hash)):
        if not vars(kind).get(name):
            setattr(kind, name, _OnFirstUse(kind, name, source))
    kind.__repr__, kind.__setattr__, kind.__delattr__ = _written, _refuse, _refuse
    return cls


class _OnFirstUse:
    """Stands in for a method until it is asked for. `source` gives its code from the parameters on."""

    def __init__(self, kind: Any, name: str, source: Callable[[Any], str]) -> None:
        self._kind, self._name, self._source = kind, name, source

    def __get__(self, value: object, owner: type) -> Any:
        kind, name = self._kind, self._name
        scope: dict[str, Any] = {"_put": object.__setattr__, "_NEW": _NEW}
        for each in fields(kind):
            scope[f"_usual_{each.name}"] = (
                each.default if each.default_factory is MISSING else each.default_factory
            )
        exec(f"def {name}{self._source(kind)}", scope)
        method = scope[name]
        method.__qualname__ = f"{kind.__qualname__}.{name}"
        if name == "__init__":
            method.__annotations__ = {each.name: each.type for each in fields(kind)}
        setattr(kind, name, method)
        return method.__get__(value, owner)


def _init(kind: Any) -> str:
    parameters, lines = ["self"], ["pass"]
    for each in fields(kind):
        assert each.init and not each.kw_only, "use dataclass(frozen=True) for these"
        name, is_made = each.name, each.default_factory is not MISSING
        default = "=_NEW" if is_made else "" if each.default is MISSING else f"=_usual_{name}"
        value = f"_usual_{name}() if {name} is _NEW else {name}" if is_made else name
        parameters.append(name + default)
        lines.append(f"_put(self, {name!r}, {value})")
    if hasattr(kind, "__post_init__"):
        lines.append("self.__post_init__()")
    return f"({', '.join(parameters)}): {'; '.join(lines)}"


def _compared(kind: Any, whose: str) -> str:
    return "(" + "".join(f"{whose}.{each.name}," for each in fields(kind) if each.compare) + ")"


def _eq(kind: Any) -> str:
    same = f"{_compared(kind, 'self')} == {_compared(kind, 'other')}"
    return f"(self, other): return {same} if other.__class__ is self.__class__ else NotImplemented"


def _hash(kind: Any) -> str:
    return f"(self): return hash({_compared(kind, 'self')})"


def _written(value: Any) -> str:
    parts = ", ".join(f"{each.name}={getattr(value, each.name)!r}" for each in fields(value))
    return f"{type(value).__qualname__}({parts})"


def _refuse(value: object, name: str, *_: object) -> NoReturn:
    raise FrozenInstanceError(f"cannot change the field {name!r}")
