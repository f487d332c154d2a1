"""Gaining and spending credits."""

from rimward.operations.advancement import today
from rimward.operations.characters import edit_character
from rimward.rules.characters.character import Character, with_credit_ledger
from rimward.rules.characters.credits import CreditEntry
from rimward.storage.campaign import Campaign


def add_credits(campaign: Campaign, character_id: str, amount: int, reason: str = "") -> None:
    """Writes a gain in the ledger under today's date, or with a negative `amount` a payment."""
    if amount:
        save_credit_entry(campaign, character_id, CreditEntry(today(campaign), amount, reason.strip()))


def save_credit_entry(campaign: Campaign, character_id: str, entry: CreditEntry) -> None:
    """Adds an entry, or corrects the one with its id."""

    def change(old: Character) -> Character:
        return with_credit_ledger(
            old, tuple({each.id: each for each in (*old.credit_ledger, entry)}.values())
        )

    edit_character(campaign, character_id, "credits", change)


def remove_credit_entry(campaign: Campaign, character_id: str, entry_id: str) -> None:
    def change(old: Character) -> Character:
        return with_credit_ledger(old, tuple(each for each in old.credit_ledger if each.id != entry_id))

    edit_character(campaign, character_id, "credits", change)
