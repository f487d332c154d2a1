"""Experience as a dated ledger."""

from collections.abc import Iterable
from datetime import date
from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.limits import identity, number

MAX_XP = 9_999_999


class Bought(StrEnum):
    CHARACTERISTIC = "characteristic"
    RANK = "rank"
    TALENT = "talent"
    SPECIALIZATION = "specialization"
    CELL = "cell"


@frozen
class Purchase:
    """What a ledger entry bought, so that a refund can take it back.

    `key` is a rulebook key, a talent's id, a specialization's key, or the ids of a tree and its cell.
    """

    what: Bought
    key: str
    # The rank or value that it reached, the talent's row, or how many specializations it made (0 for a gift).
    step: int = number()
    # The skills that are career skills only through what was bought, and likewise a Force rating of 1.
    skills: tuple[str, ...] = ()
    force: bool = False


@frozen
class LedgerEntry:
    """One change in XP: positive if earned, negative if spent.

    Its id stays the same in every file, so it counts once.
    """

    on: date
    xp: int = number(0, -MAX_XP, MAX_XP)
    reason: str = ""
    purchase: Purchase | None = None
    id: str = identity()
    # What was given up for this XP, if a sum such as an import's had paid for it. It is not earned.
    refund: Purchase | None = None


def earned(ledger: Iterable[LedgerEntry]) -> int:
    return sum(entry.xp for entry in ledger if entry.xp > 0 and not entry.refund)


def available(ledger: Iterable[LedgerEntry]) -> int:
    return sum(entry.xp for entry in ledger)


def cell_key(tree_id: str, cell_id: str) -> str:
    """The `key` of the purchase of a cell."""
    return f"{tree_id} {cell_id}"


def purchase_of(
    ledger: Iterable[LedgerEntry], what: Bought, key: str, step: int | None = None
) -> LedgerEntry | None:
    """The latest entry that bought this."""
    found = (
        each
        for each in ledger
        if each.purchase
        and (each.purchase.what, each.purchase.key) == (what, key)
        and step in (None, each.purchase.step)
    )
    return [None, *found][-1]
