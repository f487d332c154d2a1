"""What a player has opened on their phone: a side of a tab, and a row that asks before it acts."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from rimward.frozen import frozen
from rimward.live.phones.seat import Seat
from rimward.live.phones.wording import button, side_by_side
from rimward.rules.players.phone import Buttons, PhoneButton, PhoneCard


@frozen
class Opened:
    """The one row that is open, by its `subject`, and what has been chosen in it so far."""

    subject: Hashable = None
    choice: str = ""
    ticked: tuple[str, ...] = ()
    times: int = 1


def opened(seat: Seat) -> Opened:
    found: Opened = seat.memory.get("opened", Opened())
    return found


def _to(seat: Seat, new: Opened) -> str:
    return seat.press(partial(seat.memory.__setitem__, "opened", new), new)


def opening(seat: Seat, subject: Hashable) -> str:
    """The press that opens a row, or closes it if it is open."""
    return _to(seat, Opened() if opened(seat).subject == subject else Opened(subject))


def choosing(seat: Seat, **changes: Any) -> str:
    """The press that changes what is chosen in the open row."""
    return _to(seat, replace(opened(seat), **changes))


def tick(seat: Seat, words: str, key: str, most: int | None = None) -> PhoneButton:
    """One of several to choose in the open row. One more than the `most` takes the place of the earliest."""
    ticked = opened(seat).ticked
    new = tuple(each for each in ticked if each != key) if key in ticked else (*ticked, key)[-(most or 0) :]
    return button(words, choosing(seat, ticked=new), chosen=key in ticked)


def closing(seat: Seat, press: str) -> str:
    """The same press, which also closes the open row, so that a second tap finds it gone."""
    act = seat.acts[press]

    def run(text: str) -> object:
        done = act(text)
        seat.memory.pop("opened", None)
        return done

    seat.acts[press] = run
    return press


def yes_or_no(seat: Seat, words: str, press: str) -> Buttons:
    """The end of an open row. Without a `press`, something is still to be chosen."""
    yes = button(words, press and closing(seat, press), primary=True)
    return side_by_side([yes, button("Not now", _to(seat, Opened()))])


def sides(seat: Seat, tab: str, labels: Mapping[str, str]) -> tuple[str, PhoneCard]:
    """The side of a tab that is up, at first the first, and the card that turns to the others."""
    name = f"side of {tab}"
    side = seat.memory[name] if seat.memory.get(name) in labels else next(iter(labels))

    def turning(to: str) -> Callable[[], object]:
        return partial(seat.memory.update, {name: to, "opened": Opened()})

    buttons = (
        button(label, seat.press(turning(key), name, key), chosen=key == side)
        for key, label in labels.items()
    )
    return side, PhoneCard(name, "", (side_by_side(buttons),))
