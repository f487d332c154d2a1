"""Importing many modules at once without the work that Python and PySide do for each by default."""

import builtins
import gc
from collections.abc import Iterator
from contextlib import contextmanager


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
