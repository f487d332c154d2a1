"""The tabs of a phone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rimward.live.phones.now import now_cards
from rimward.live.phones.seat import NOW, Seat
from rimward.rules.players.phone import PhoneCard


@dataclass(frozen=True)
class Tab:
    key: str
    label: str
    cards: Callable[[Seat], Iterable[PhoneCard]]


def tabs_of(seat: Seat) -> list[Tab]:
    return [Tab(NOW, "Now", now_cards)]


def vitals(seat: Seat) -> str:
    """The line under the player's name."""
    return seat.sheet.concept
