"""What a click on a PC's bubble does: it buys or refunds ranks, or uses expertise picks."""

from dataclasses import replace
from datetime import date

from rimward.errors import Refusal
from rimward.rules.characters.advancement import buy_rank
from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import Bought, purchase_of
from rimward.rules.characters.levels import picks_left
from rimward.rules.characters.refunds import refunded
from rimward.rules.rulebook import Rulebook

FREELY = "Switch on Edit freely"


def pays_for_changes(character: Character) -> bool:
    return character.is_pc and not character.edits_freely


def with_paid_rank(
    character: Character, book: Rulebook, skill: str, rank: int, on: date, *, creating: bool = False
) -> Character:
    """Buys each rank up to this one, or refunds each above it."""
    now, name = character.ranks.get(skill, 0), book.skill[skill].name
    if book.game.has_expertise_picks:
        if rank - now > max(picks_left(character, book), 0):
            raise Refusal(f"{character.name} has too few expertise picks left for {name} {rank}.")
        return replace(character, ranks=character.ranks | {skill: rank})
    for _ in range(now, rank):
        character = buy_rank(character, book, skill, on, creating=creating)
    for step in range(now, rank, -1):
        if not (entry := purchase_of(character.ledger, Bought.RANK, skill, step)):
            raise Refusal(
                f"{name} {step} was not bought with XP here." + f" {FREELY} to empty it." * (not creating)
            )
        character = refunded(character, entry.id)
    return character
