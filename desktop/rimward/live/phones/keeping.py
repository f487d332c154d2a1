"""Keeps the cards that have not changed, since every phone reads its tab again after any change."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import TypeVar, cast

from rimward.live.phones.seat import Seat

T = TypeVar("T")


def kept(seat: Seat, build: Callable[..., Iterable[T]], *given: object) -> tuple[T, ...]:
    """What `build(seat, *given)` yields, with its presses and pictures.

    It is built anew only if the sheet, the rulebook or what is `given` differs, so it must show only those.
    """
    basis, built = seat.memory.get("kept", (None, {}))
    now = seat.sheet, seat.book
    built = built if basis == now else {}
    # The newest are kept, as values that are the same objects compare at once.
    seat.memory["kept"] = now, built
    was_given, own, parts = built.get(build, (None, seat, ()))
    if was_given != given:
        own = copy(seat)
        own.acts, own.pictures = {}, {}
        parts = tuple(build(own, *given))
    built[build] = given, own, parts
    seat.acts |= own.acts
    seat.pictures |= own.pictures
    return cast(tuple[T, ...], parts)
