"""Our sheet and theirs, while they are being made ready to merge."""

from dataclasses import replace
from typing import Any

from rimward.rules.characters.credits import CreditEntry, ledger_sum
from rimward.rules.characters.item import Item
from rimward.rules.handover.piles import pile
from rimward.rules.handover.places import Place, Trail, entry_at, place_of, with_entry
from rimward.rules.handover.revisions import CREDIT_LEDGER, LEDGER, Revisions
from rimward.rules.players.sheet import PlayerSheet

# Each side with its opposite. We are 0.
SIDES = ((0, 1), (1, 0))


def _place(field: str, entry: Any, within: Trail = ()) -> Place:
    """The cell that an entry always has."""
    return place_of((*within, (field, entry.id)), "" if field in (LEDGER, CREDIT_LEDGER) else "name")


class Both:
    def __init__(self, sheets: list[PlayerSheet], pasts: list[Revisions]) -> None:
        self.sheets, self._pasts = sheets, pasts

    def unheard_of(self, side: int, field: str, within: Trail = ()) -> list[Any]:
        """One side's entries that the other has never had, in an order that both sides agree on."""
        shared = {each.id for each in self.sheets[1 - side].credit_ledger if field == CREDIT_LEDGER}
        new = (
            each
            for each in getattr(entry_at(self.sheets[side], within), field)
            if each.id not in shared and not self._pasts[1 - side].mark(_place(field, each, within)).revisions
        )
        return sorted(new, key=lambda each: (str(getattr(each, "on", "")), each.id))

    def removed_across(self, side: int, field: str) -> list[Any]:
        """One side's entries that the other has had and removed."""
        kept = {each.id for each in getattr(self.sheets[1 - side], field)}
        lone = (each for each in getattr(self.sheets[side], field) if each.id not in kept)
        return [each for each in lone if self.has_changed(1 - side, _place(field, each))]

    def new_deals(self, side: int, item_id: str) -> list[CreditEntry]:
        return [e for e in self.unheard_of(side, CREDIT_LEDGER) if e.deal and e.deal.item == item_id]

    def has_changed(self, side: int, place: Place) -> bool:
        """Whether the side has changed a cell, and the other has not heard of it."""
        revisions = self._pasts[side].mark(place).revisions
        return bool(revisions) and set(revisions).isdisjoint(self._pasts[1 - side].seen)

    def item(self, side: int, item_id: str) -> Item | None:
        return pile(self.sheets[side], item_id)

    def add_item(self, side: int, item: Item) -> None:
        self.sheets[side] = replace(self.sheets[side], items=(*self.sheets[side].items, item))

    def swap(self, side: int, trail: Trail, new: Any) -> None:
        """Puts `new` in the place of an entry, or with None removes that."""
        old = self.sheets[side]
        sheet = with_entry(old, trail, new)
        credits = old.credits - ledger_sum(old.credit_ledger) + ledger_sum(sheet.credit_ledger)
        self.sheets[side] = replace(sheet, credits=credits)
