"""A player's own die for the Destiny pool, at the start of a game session."""

from rimward.errors import Refusal
from rimward.operations.destiny import add_destiny
from rimward.operations.log import write_entry
from rimward.operations.rolls import BY_APP, Throwing
from rimward.queries.characters import character
from rimward.rules.checks.record import Attempt, RollKind, RollRecord, Spent
from rimward.rules.log import Entry, EntryKind
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import Pool
from rimward.storage.campaign import Campaign


def roll_for_destiny(campaign: Campaign, who: str, throwing: Throwing = BY_APP) -> Entry:
    name, (roll,) = character(campaign, who).name, throwing.rolls([Pool((Die.FORCE,))], campaign.random)
    light, dark = roll.tally.light, roll.tally.dark
    if roll.tally.symbols not in ("l", "ll", "n", "nn"):
        raise Refusal("A Force die shows one or two pips of one side.")
    # The pips go to the pool, so none is left to spend.
    attempt = Attempt(name, roll, who, "Destiny", spent=(Spent(roll.tally.symbols, "Added to the pool"),))
    rolled = Entry(
        EntryKind.ROLL, campaign.clock(), f"{name} · Destiny", record=RollRecord(RollKind.FREE, (attempt,))
    )
    with campaign.step(f"Roll Destiny for {name}"):
        add_destiny(campaign, light, dark)
        return write_entry(campaign, rolled)
