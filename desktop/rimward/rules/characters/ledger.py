"""Experience as a dated ledger."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from rimward.rules.limits import identity, number

MAX_XP = 9_999_999


class Bought(StrEnum):
    CHARACTERISTIC = "characteristic"
    RANK = "rank"
    TALENT = "talent"
    SPECIALIZATION = "specialization"


@dataclass(frozen=True)
class Purchase:
    """What a ledger entry bought, so that a refund can take it back.

    `key` is a rulebook key, a talent's id or a specialization's key.
    """

    what: Bought
    key: str
    # The rank or value that it reached, the talent's row, or how many specializations it made.
    step: int = number()
    # The skills that are career skills only through a bought specialization.
    skills: tuple[str, ...] = ()


@dataclass(frozen=True)
class LedgerEntry:
    """One change in XP: positive if earned, negative if spent.

    Its id stays the same in every file, so it counts once.
    """

    on: date
    xp: int = number(0, -MAX_XP, MAX_XP)
    reason: str = ""
    purchase: Purchase | None = None
    id: str = identity()


def earned(ledger: Iterable[LedgerEntry]) -> int:
    return sum(entry.xp for entry in ledger if entry.xp > 0)


def available(ledger: Iterable[LedgerEntry]) -> int:
    return sum(entry.xp for entry in ledger)
