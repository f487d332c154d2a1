"""A player's own die for the Destiny pool, at the start of a game session."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.operations.consequences import change_attempt
from rimward.operations.destiny import add_destiny, set_destiny
from rimward.operations.log import write_entry
from rimward.queries.campaigns import overview
from rimward.queries.characters import character
from rimward.rules.checks.destiny import Destiny
from rimward.rules.checks.record import Attempt, RollKind, RollRecord, Spent
from rimward.rules.log import Entry, EntryKind
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.roll import Roll
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.storage.campaign import Campaign

_SKILL, _ADDED = "Destiny", "Added to the pool"


def _added(roll: Roll) -> tuple[Spent, ...]:
    """The pips go to the pool, so none is left to spend."""
    if roll.tally.symbols not in ("l", "ll", "n", "nn"):
        raise Refusal("A Force die shows one or two pips of one side.")
    return (Spent(roll.tally.symbols, _ADDED),)


def is_for_destiny(attempt: Attempt) -> bool:
    return attempt.skill == _SKILL and any(each.words == _ADDED for each in attempt.spent)


def follow_destiny(campaign: Campaign, before: Attempt, changed: Entry) -> Entry:
    """Puts a changed die's pips into the pool in place of the old ones."""
    assert changed.record
    after, old, now = changed.record.attempts[0], before.roll.tally, overview(campaign).destiny
    spent, new = _added(after.roll), after.roll.tally
    # A point that has been flipped since is taken from its other side.
    total = max(now.light + now.dark - old.light - old.dark, 0)
    light = min(max(now.light - old.light, 0), total)
    set_destiny(campaign, Destiny(light + new.light, total - light + new.dark))
    return change_attempt(campaign, changed.id, 0, replace(after, spent=spent))


def roll_for_destiny(campaign: Campaign, who: str, throwing: Throwing = BY_APP) -> Entry:
    name, (roll,) = character(campaign, who).name, throwing.rolls([Pool((Die.FORCE,))], campaign.random)
    light, dark = roll.tally.light, roll.tally.dark
    attempt = Attempt(name, roll, who, _SKILL, spent=_added(roll))
    rolled = Entry(
        EntryKind.ROLL, campaign.clock(), f"{name} · Destiny", record=RollRecord(RollKind.FREE, (attempt,))
    )
    with campaign.step(f"Roll Destiny for {name}"):
        add_destiny(campaign, light, dark)
        return write_entry(campaign, rolled)
