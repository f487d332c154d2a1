"""Changing a roll after the fact. The first entry stays in the log, and the changed roll follows it."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.operations.consequences import take_back
from rimward.operations.log import write_entry
from rimward.queries.characters import find_character
from rimward.queries.log import entry, is_amended
from rimward.rules.checks.amending import afresh, still_stands
from rimward.rules.checks.outcome import face_words
from rimward.rules.checks.record import RollKind
from rimward.rules.limits import new_id
from rimward.rules.log import Entry, EntryKind
from rimward.rules.rolling import roll as rolling
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.roll import Roll, Thrown
from rimward.rules.text import within
from rimward.storage.campaign import Campaign


def add_forgotten_die(
    campaign: Campaign, entry_id: str, who: int, die: Die, face: int | None = None
) -> Entry:
    """Adds a die to a roll that was already made.

    `who` counts the entry's rollers from 0. `face` is given if the die was a real one.
    """
    added = _one_die(campaign, die, face)
    roll = rolling.add_dice(_roll_of(campaign, entry_id, who), added)
    return amend(
        campaign, entry_id, who, roll, f"Added a forgotten {die.label} die", face_words(added.showing[0])
    )


def reroll_die(campaign: Campaign, entry_id: str, who: int, position: int, face: int | None = None) -> Entry:
    old = _roll_of(campaign, entry_id, who)
    within(position + 1, 1, len(old.faces), "The die's place in the pool")
    die, was = old.pool.dice[position], old.faces[position]
    if was is None:
        raise Refusal("That die was real and its face is not known. Enter the symbols again instead.")
    new = _one_die(campaign, die, face)
    change = f"{face_words(die.faces[was])} became {face_words(new.showing[0])}"
    return amend(
        campaign, entry_id, who, rolling.reroll(old, position, new), f"Rerolled one {die.label} die", change
    )


def enter_again(campaign: Campaign, entry_id: str, who: int, real: str) -> Entry:
    roll = rolling.enter(_roll_of(campaign, entry_id, who).pool, real)
    return amend(campaign, entry_id, who, roll, "Entered again", real.strip())


def _one_die(campaign: Campaign, die: Die, face: int | None) -> Roll:
    pool = Pool((die,))
    if face is not None:
        within(face + 1, 1, len(die.faces), f"A face of the {die.label} die")
    return rolling.throw(pool, campaign.random) if face is None else Roll(pool, (face,), Thrown.ENTERED)


def _roll_of(campaign: Campaign, entry_id: str, who: int) -> Roll:
    record = entry(campaign, entry_id).record
    if record is None:
        raise Refusal("That entry is not a roll.")
    within(who + 1, 1, len(record.rolls), "The roller's place")
    return record.rolls[who]


def amend(campaign: Campaign, entry_id: str, who: int, roll: Roll, what: str, change: str) -> Entry:
    """Logs a changed roll after the one that it replaces. `what` names the step, and `change` the difference.

    If what the roll has done no longer follows from it, all that is taken back. A treatment is then applied
    again, and an attack offers its hit afresh.
    """
    parent = entry(campaign, entry_id)
    assert parent.record
    if parent.kind is EntryKind.RACE:
        # Late, as only a race needs its engine.
        from rimward.operations.race_amendments import amend_race_roll

        return amend_race_roll(campaign, entry_id, who, roll, what, change)
    if is_amended(campaign, entry_id):
        raise Refusal("That roll was changed afterwards. Go by the changed roll.")
    before = parent.record.attempts[who]
    whose = f" for {before.name}" if len(parent.record.attempts) > 1 else ""
    record = parent.record.amended(who, roll, f"{what}{whose}: {change}")
    stands = still_stands(before, record.attempts[who])
    if not stands and before.applied_to and not before.consequences:
        raise Refusal("The damage of this attack has been dealt. Undo that first.")
    if not stands and before.is_applied and not before.consequences:
        raise Refusal(
            "An older Rimward applied this roll and kept no account of it. Change the sheets by hand."
        )
    record = record if stands else record.with_attempt(who, afresh(record.attempts[who]))
    child = replace(
        parent, id=new_id(), at=campaign.clock(), text="", note="", record=record, parent_id=parent.id
    )
    with campaign.step(what):
        child = write_entry(campaign, child)
        if not stands:
            take_back(campaign, before.consequences, child.id)
        return follow_change(campaign, parent, child, who)


def follow_change(campaign: Campaign, parent: Entry, child: Entry, who: int) -> Entry:
    """Does anew what the changed roll did at once: its slot, recovery, treatment, damage or chase gap."""
    # Late, as the Table starts without any of these.
    from rimward.operations import chases, destiny_rolls, fights, recovery, strikes

    assert parent.record
    assert child.record
    before, after = parent.record.attempts[who], child.record.attempts[who]
    if destiny_rolls.is_for_destiny(before):
        return destiny_rolls.follow_destiny(campaign, before, child)
    if child.record.kind is RollKind.INITIATIVE:
        fights.follow_initiative(campaign, before, after)
    elif (
        child.record.kind is RollKind.FREE
        and not after.is_applied
        and find_character(campaign, before.applied_to)
    ):
        return strikes.deal_dice(campaign, child.id, before.applied_to)
    elif after.strain is not None:
        recovery.follow_recovery(campaign, before, after, child.id)
    elif (
        after.treatment
        and before.is_applied
        and not after.is_applied
        and find_character(campaign, after.treatment.patient)
    ):
        recovery.apply_treatment(campaign, child.id)
        return entry(campaign, child.id)
    return chases.follow_round(campaign, parent, child) if child.kind is EntryKind.CHASE else child
