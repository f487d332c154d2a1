"""The tabs of a phone."""

from collections.abc import Callable, Iterable

from rimward.frozen import frozen
from rimward.live.phones.gear import gear_cards
from rimward.live.phones.health import health_card, vitals
from rimward.live.phones.log import log_cards, table_cards
from rimward.live.phones.now import now_cards, waiting_cards
from rimward.live.phones.pages import with_handout
from rimward.live.phones.seat import NOW, Seat
from rimward.live.phones.skills import skill_cards
from rimward.live.phones.talents import talent_cards
from rimward.rules.players.phone import PhoneCard

__all__ = ["Tab", "calling_cards", "tabs_of", "vitals"]


@frozen
class Tab:
    key: str
    label: str
    cards: Callable[[Seat], Iterable[PhoneCard]]


def tabs_of(seat: Seat) -> list[Tab]:
    return [
        Tab(NOW, "Now", _first_tab),
        Tab("skills", "Skills", skill_cards),
        Tab("gear", "Gear", gear_cards),
        *([Tab("talents", "Talents", talent_cards)] if seat.game.has_talents else []),
        Tab("log", "Log", log_cards),
    ]


def _first_tab(seat: Seat) -> list[PhoneCard]:
    return [*with_handout(seat, list(now_cards(seat))), health_card(seat), *table_cards(seat)]


def calling_cards(seat: Seat) -> list[PhoneCard]:
    """Those of the first tab's cards that may call the player from another."""
    return with_handout(seat, waiting_cards(seat))
