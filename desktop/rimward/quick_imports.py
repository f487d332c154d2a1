"""Importing many modules at once without the work that Python and PySide do for each by default."""

import builtins
import dataclasses
import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any


class _LateMethod:
    """A method of a dataclass that is compiled when it is first used, and then takes this one's place."""

    def __init__(self, create: Callable[..., Any], name: str, *arguments: Any, **options: Any) -> None:
        self.__name__ = name
        self._create = partial(create, name, *arguments, **options)

    @cached_property
    def _function(self) -> Any:
        return self._create()

    def __get__(self, instance: object, owner: type) -> Any:
        for each in owner.__mro__:
            if vars(each).get(self.__name__) is self:
                self._function.__qualname__ = f"{each.__qualname__}.{self.__name__}"
                setattr(each, self.__name__, self._function)
        return self._function.__get__(instance, owner)

    def __call__(self, *arguments: Any) -> Any:
        """Serves `__repr__`, which is not set on the class but wrapped."""
        return self._function(*arguments)


@contextmanager
def late_dataclass_methods() -> Iterator[None]:
    """Puts off compiling the six methods of each dataclass that is defined meanwhile. Few are ever called.

    Python 3.13 compiles them in one go and has no such function to stand in for, so there this does nothing.
    """
    names = vars(dataclasses)
    if not (create := names.get("_create_fn")):
        yield
        return
    process = names["_process_class"]

    def process_named(kind: type, *arguments: Any) -> Any:
        # For want of a docstring, `__init__` would be compiled to make one of its signature.
        kind.__doc__ = kind.__doc__ or kind.__name__
        return process(kind, *arguments)

    names.update(_create_fn=partial(_LateMethod, create), _process_class=process_named)
    try:
        yield
    finally:
        names.update(_create_fn=create, _process_class=process)


@contextmanager
def kept_for_good() -> Iterator[None]:
    """Keeps the garbage collector from looking through what is made meanwhile, now and later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def import_qt() -> None:
    """Imports Qt without its hook, which reads the source of every later import for a `__feature__`."""
    plain = builtins.__import__
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = plain
