"""Earning and spending XP."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date

from rimward.errors import Refusal
from rimward.operations.characters import store_character
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character
from rimward.queries.encounters import aliases
from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import LedgerEntry, available
from rimward.rules.characters.levels import following_xp
from rimward.rules.players.aliases import renamed
from rimward.storage.campaign import Campaign


def today(campaign: Campaign) -> date:
    return campaign.clock().astimezone().date()


def advance(
    campaign: Campaign, character_id: str, step: str, change: Callable[[Character], Character]
) -> Character:
    """Makes any change to the ledger, with what it buys or takes back. In the d20 game the level follows."""
    old, book = character(campaign, character_id), rulebook(campaign)
    with campaign.step(step) as session:
        return store_character(session, following_xp(change(old), book, available(old.ledger)), book)


def award_xp(campaign: Campaign, character_ids: Iterable[str], xp: int, reason: str) -> None:
    """Gives XP to each of the characters, as one undo step."""
    if not xp:
        raise Refusal("An award needs some XP.")
    # The ledger is the player's to read.
    reason = renamed(reason, aliases(campaign))

    def award(old: Character) -> Character:
        return replace(old, ledger=(*old.ledger, LedgerEntry(today(campaign), xp, reason.strip())))

    with campaign.step(step := f"Award {xp:,} XP"):
        for character_id in dict.fromkeys(character_ids):
            advance(campaign, character_id, step, award)
