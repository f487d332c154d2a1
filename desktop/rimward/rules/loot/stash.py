"""Goods that nobody carries: the party's stash, or a ship's hold."""

from dataclasses import dataclass

from rimward.rules.characters.credits import MAX_CREDITS, CreditEntry
from rimward.rules.characters.item import Item
from rimward.rules.limits import number


@dataclass(frozen=True)
class Stash:
    items: tuple[Item, ...] = ()
    credits: int = number(0, 0, MAX_CREDITS)
    credit_ledger: tuple[CreditEntry, ...] = ()
