"""Attacks and medical care: their checks, and what their rolls still offer."""

from collections.abc import Iterator

from rimward.errors import Refusal
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character, find_character
from rimward.queries.log import entry, latest
from rimward.queries.vehicles import find_vehicle, fleet, vehicle
from rimward.rules.characters.character import Character
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat.aiming import aimed, weapons_of
from rimward.rules.combat.attack import Attack, AttackWeapon
from rimward.rules.combat.recovery import after_treatment
from rimward.rules.combat.rolled_attack import RolledAttack
from rimward.rules.log import Entry
from rimward.rules.vehicles.crew import mounted_weapons
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign

# An offer that so many entries have followed is history.
_LOOK_BACK = 40


def arms(campaign: Campaign, who: str) -> tuple[AttackWeapon, ...]:
    """What a character carries, and then the weapons of vehicles that are theirs to fire."""
    book = rulebook(campaign)
    return weapons_of(character(campaign, who), book) + mounted_weapons(who, fleet(campaign), book)


def find_target(campaign: Campaign, target_id: str | None) -> Character | Vehicle | None:
    return find_vehicle(campaign, target_id) or find_character(campaign, target_id or "")


def target(campaign: Campaign, target_id: str) -> Character | Vehicle:
    return find_vehicle(campaign, target_id) or character(campaign, target_id)


def aimed_plan(campaign: Campaign, plan: CheckPlan, attack: Attack) -> CheckPlan:
    """For the plan's roller and target as they are now."""
    attacker = character(campaign, str(plan.approach.who))
    ship = vehicle(campaign, attack.arms[0].vehicle) if attack.arms[0].vehicle else None
    return aimed(plan, attack, rulebook(campaign), attacker, find_target(campaign, plan.target), ship)


def _plan(rolled: Entry) -> CheckPlan | None:
    return rolled.record.attempts[0].plan if rolled.record else None


def _recent(campaign: Campaign) -> Iterator[tuple[Entry, CheckPlan]]:
    return ((each, plan) for each in latest(campaign, _LOOK_BACK) if (plan := _plan(each)))


def offer(campaign: Campaign, entry_id: str) -> RolledAttack:
    rolled = entry(campaign, entry_id)
    plan = _plan(rolled)
    if not (rolled.record and plan and plan.attack and plan.target):
        raise Refusal("That entry is not an attack on anybody.")
    return RolledAttack(rolled.id, rolled.record.attempts[0], plan.attack, plan.target)


def latest_attack(campaign: Campaign) -> RolledAttack | None:
    attacks = (each for each, plan in _recent(campaign) if plan.attack and plan.target)
    return next((offer(campaign, each.id) for each in attacks), None)


def waiting_treatment(campaign: Campaign, patient_id: str) -> Entry | None:
    """The patient's latest check, if its result has not been applied."""
    for rolled, plan in _recent(campaign):
        if rolled.record and plan.treatment and plan.treatment.patient == patient_id:
            return rolled if rolled.record.is_recorded and not rolled.record.attempts[0].applied else None
    return None


def treated_patient(campaign: Campaign, rolled: Entry) -> Character:
    """The patient as the result of this check would leave them."""
    plan = _plan(rolled)
    if not (rolled.record and plan and plan.treatment):
        raise Refusal("That entry is not a check to heal anybody.")
    attempt, patient = rolled.record.attempts[0], character(campaign, plan.treatment.patient)
    return after_treatment(patient, plan.treatment, attempt.roll.tally.success, attempt.unspent.count("a"))
