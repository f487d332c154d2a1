"""Healing: by hand, and by the rules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rimward.errors import Refusal
from rimward.operations.attacks import standing_roll
from rimward.operations.characters import edit_character
from rimward.operations.damage import change_health
from rimward.operations.log import write_entry
from rimward.operations.rolls import BY_APP, Throwing, roll_check, roll_group
from rimward.operations.spending import spend
from rimward.queries.characters import character
from rimward.queries.combat import treated_patient
from rimward.queries.log import entry
from rimward.rules.limits import MAX_NUMBER
from rimward.rules.log import Entry
from rimward.rules.plan import CheckPlan
from rimward.rules.recovery import after_stimpack, healed, healing_words, rested
from rimward.rules.text import within
from rimward.storage.campaign import Campaign


def heal(campaign: Campaign, character_id: str, wounds: int = 0, strain: int = 0) -> Entry:
    for amount in (wounds, strain):
        within(amount, 0, MAX_NUMBER, "Healing")
    change = partial(healed, wounds=wounds, strain=strain)
    return change_health(campaign, character_id, "Healing", change, healing_words)


def use_stimpack(campaign: Campaign, character_id: str) -> Entry:
    return change_health(campaign, character_id, "Stimpack", after_stimpack, healing_words)


def rest(campaign: Campaign, ids: Sequence[str]) -> None:
    with campaign.step("Rest for a night"):
        for who in ids:
            before = character(campaign, who)
            if before.wounds or before.strain:
                change_health(campaign, who, "A night's rest", rested, healing_words)
            else:
                edit_character(campaign, who, "health", rested)


def allow_treatment(campaign: Campaign, ids: Sequence[str]) -> None:
    """A new encounter allows each patient one more check."""
    for who in ids:
        if character(campaign, who).treated:
            edit_character(campaign, who, "treatment", lambda old: replace(old, treated=False))


def roll_treatment(campaign: Campaign, plan: CheckPlan, throwing: Throwing = BY_APP) -> Entry:
    """A check on wounds uses up the encounter's one try, whatever comes of it."""
    assert plan.treatment
    patient = character(campaign, plan.treatment.patient)
    with campaign.step(f"Treat {patient.name}"):
        if plan.treatment.injury is None:
            if patient.treated:
                raise Refusal(f"{patient.name} has been treated once in this encounter already.")
            edit_character(campaign, patient.id, "treatment", lambda old: replace(old, treated=True))
        return roll_check(campaign, plan, throwing)


def apply_treatment(campaign: Campaign, entry_id: str) -> Entry:
    rolled = standing_roll(campaign, entry_id)
    after = treated_patient(campaign, rolled)
    with campaign.step(f"Heal {after.name}"):
        if strain := character(campaign, after.id).strain - after.strain:
            spend(campaign, entry_id, 0, "a" * strain, f"{after.name} recovers {strain} strain")
        record = entry(campaign, entry_id).record
        assert record
        if record.attempts[0].applied:
            raise Refusal("That result has been applied already.")
        record = record.with_attempt(0, replace(record.attempts[0], applied=True))
        write_entry(campaign, replace(rolled, record=record))
        return change_health(
            campaign, after.id, record.attempts[0].skill, lambda _: after, healing_words, rolled.id
        )


def recover_strain(campaign: Campaign, plans: Sequence[CheckPlan], throwing: Throwing = BY_APP) -> Entry:
    """The Simple checks after an encounter. Each success takes off 1 strain at once."""
    with campaign.step("Recover strain"):
        rolled = roll_group(campaign, plans, throwing)
        assert rolled.record
        for plan, roll in zip(plans, rolled.record.rolls, strict=True):
            if rolled.record.is_recorded and roll.tally.success > 0:
                change = partial(healed, strain=roll.tally.success)
                change_health(campaign, str(plan.approach.who), "Recovery", change, healing_words, rolled.id)
        return write_entry(campaign, replace(rolled, title="Recovering strain"))
