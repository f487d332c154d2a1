"""Healing: by hand, and by the rules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rimward.errors import Refusal
from rimward.operations.characters import edit_character
from rimward.operations.consequences import change_attempt, following
from rimward.operations.damage import change_health
from rimward.operations.log import write_entry
from rimward.operations.rolls import roll_check, roll_group
from rimward.operations.spending import spend
from rimward.operations.turn_counts import count_manoeuvres
from rimward.queries.characters import character, find_character, party
from rimward.queries.combat import treated_patient
from rimward.queries.encounters import hidden_ids
from rimward.queries.log import unamended_roll
from rimward.queries.spending import attempt
from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import DEAD
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.checks.record import Attempt
from rimward.rules.combat.harm import harm_words, healing_words
from rimward.rules.combat.health import healed
from rimward.rules.combat.recovery import (
    after_night,
    after_stimpack,
    carries_remedy,
    lacking_remedy,
    less_one_remedy,
    quick_remedy,
)
from rimward.rules.limits import MAX_NUMBER
from rimward.rules.log import Entry
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.when import Fact
from rimward.rules.rolling.roll import Thrown
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.rules.text import within
from rimward.storage.campaign import Campaign


def heal(campaign: Campaign, character_id: str, wounds: int = 0, strain: int = 0) -> Entry:
    for amount in (wounds, strain):
        within(amount, 0, MAX_NUMBER, "Healing")
    change = partial(healed, wounds=wounds, strain=strain)
    return change_health(campaign, character_id, "Healing", change, healing_words)


def use_stimpack(campaign: Campaign, character_id: str, giver_id: str | None = None) -> Entry:
    """Heals a character with a stimpack, or a droid with a repair patch.

    It is the giver's if they carry one, and else the patient's. If neither does, it heals all the same, and
    the log says so.
    """
    patient, giver = character(campaign, character_id), character(campaign, giver_id or character_id)
    remedy, remark = quick_remedy(patient)[0], lacking_remedy(patient, giver, party(campaign))
    owner = giver if carries_remedy(giver, patient) else patient

    def words(before: Character, after: Character) -> str:
        return ". ".join(filter(None, [healing_words(before, after), remark]))

    with campaign.step(f"{patient.name} · {remedy}"):
        edit_character(campaign, owner.id, "gear", partial(less_one_remedy, patient=patient))
        line = change_health(campaign, patient.id, remedy, partial(after_stimpack, giver=giver), words)
        count_manoeuvres(campaign, giver.id)
        return line


def rest(campaign: Campaign, ids: Sequence[str]) -> None:
    with campaign.step("Rest for a night"):
        for who in ids:
            before = character(campaign, who)
            if before.wounds or before.strain:
                change_health(campaign, who, "A night's rest", after_night, healing_words)
            else:
                edit_character(campaign, who, "health", after_night)


def allow_treatment(campaign: Campaign, ids: Sequence[str]) -> None:
    """Allows each patient one more check to heal wounds, as a new encounter does."""
    for who in ids:
        if character(campaign, who).treated:
            edit_character(campaign, who, "treatment", lambda old: replace(old, treated=False))


def roll_treatment(campaign: Campaign, plan: CheckPlan, throwing: Throwing = BY_APP) -> Entry:
    """Rolls a check to heal a patient.

    A check on wounds uses up the encounter's one try, whatever comes of it.
    """
    assert plan.treatment
    patient = character(campaign, plan.treatment.patient)
    if patient.suffers(DEAD):
        raise Refusal(f"{patient.name} is dead, and no check can mend that.")
    with campaign.step(f"Treat {patient.name}"):
        if plan.treatment.injury is None:
            if patient.treated:
                raise Refusal(f"{patient.name} has been treated once in this encounter already.")
            edit_character(campaign, patient.id, "treatment", lambda old: replace(old, treated=True))
        return roll_check(campaign, plan, throwing)


def apply_treatment(campaign: Campaign, entry_id: str) -> Entry:
    rolled = unamended_roll(campaign, entry_id)
    after = treated_patient(campaign, rolled)
    if attempt(campaign, entry_id, 0).is_applied:
        raise Refusal("That result has been applied already.")
    with following(campaign, f"Heal {after.name}", entry_id, 0, [after.id]):
        if strain := character(campaign, after.id).strain - after.strain:
            spend(campaign, entry_id, 0, "a" * strain, f"{after.name} recovers {strain} strain")
        healer = attempt(campaign, entry_id, 0)
        assert healer.treatment
        change_attempt(
            campaign, entry_id, 0, replace(healer, treatment=replace(healer.treatment, applied=True))
        )
        return change_health(campaign, after.id, healer.skill, lambda _: after, healing_words, rolled.id)


def recover_strain(campaign: Campaign, plans: Sequence[CheckPlan], throwing: Throwing = BY_APP) -> Entry:
    """Rolls the Simple checks after an encounter. Each success takes off 1 strain at once.

    The hidden get an entry of their own, for the GM. Gives the others', which is written last.
    """
    hidden, real = hidden_ids(campaign), dict(zip(plans, throwing.real, strict=False))
    groups = [[each for each in plans if (each.approach.who in hidden) is unseen] for unseen in (True, False)]
    with campaign.step("Recover strain"):
        entries = [
            _roll_recovery(campaign, group, replace(throwing, real=tuple(map(real.get, group))))
            for group in [each for each in groups if each] or [[]]
        ]
    return entries[-1]


def _roll_recovery(campaign: Campaign, plans: Sequence[CheckPlan], throwing: Throwing) -> Entry:
    rolled = roll_group(campaign, [replace(each, facts=(Fact.RECOVERY,)) for each in plans], throwing)
    assert rolled.record
    attempts = tuple(
        replace(each, strain=character(campaign, str(each.character_id)).strain)
        for each in rolled.record.attempts
    )
    for each in attempts:
        _recover(campaign, each, _recovered(each), rolled.id)
    record = replace(rolled.record, attempts=attempts)
    return write_entry(campaign, replace(rolled, title="Recovering strain", record=record))


def follow_recovery(campaign: Campaign, before: Attempt, after: Attempt, entry_id: str) -> None:
    """Recovers more strain, or gives some back, after a die of the roll is changed."""
    if find_character(campaign, str(after.character_id)):
        _recover(campaign, after, _recovered(after) - _recovered(before), entry_id)


def _recovered(roller: Attempt) -> int:
    known = roller.roll.thrown is not Thrown.UNRECORDED
    more = sum(roller.bonuses_to(Does.MORE_RECOVERY).values())
    return min(max(roller.roll.tally.success, 0) + more, roller.strain or 0) if known else 0


def _recover(campaign: Campaign, roller: Attempt, strain: int, entry_id: str) -> None:
    if strain:
        change, words = partial(healed, strain=strain), healing_words if strain > 0 else harm_words
        change_health(campaign, str(roller.character_id), "Recovery", change, words, entry_id)
