"""One function for each thing a user does; the only way to write."""

from importlib import import_module
from typing import TYPE_CHECKING

# The Table is painted without these. It reaches them as `operations.rolls`, which loads each on first use.
__all__ = [
    "amendments",
    "characters",
    "contests",
    "deeds",
    "destiny",
    "log",
    "rolls",
    "spending",
    "stand_ins",
    "vehicles",
]

if TYPE_CHECKING:
    from rimward.operations import (
        amendments,
        characters,
        contests,
        deeds,
        destiny,
        log,
        rolls,
        spending,
        stand_ins,
        vehicles,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
