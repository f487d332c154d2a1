"""Goods that nobody carries: the party's stash, a ship's hold, or what a fight left lying."""

from rimward.frozen import frozen
from rimward.rules.characters.credits import MAX_CREDITS, CreditEntry
from rimward.rules.characters.item import Item
from rimward.rules.limits import number, one_line

# The id of the party's stash. A hold has its vehicle's.
PARTY_STASH = "party"


@frozen
class Fallen:
    """The fight whose spoils a stash is. Its `order` is higher than that of any earlier one.

    `in_person` has the ids of the fallen who outlast it. What they carry stays theirs until it is taken.
    """

    fight: str = one_line()
    order: int = number(0, 0, 999_999)
    in_person: tuple[str, ...] = ()
    # No fight has ended since.
    is_latest: bool = True


@frozen
class Stash:
    items: tuple[Item, ...] = ()
    credits: int = number(0, 0, MAX_CREDITS)
    credit_ledger: tuple[CreditEntry, ...] = ()
    fallen: Fallen | None = None
