"""Attacks and medical care: their checks, and what their rolls still offer."""

from rimward.errors import Refusal
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character, find_character
from rimward.queries.checks import find_target
from rimward.queries.encounters import running_encounter
from rimward.queries.ground import ships_in
from rimward.queries.log import entry, has_lapsed, latest_of_the_session
from rimward.queries.vehicles import find_vehicle, fleet, vehicle
from rimward.rules.characters.character import Character
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat.aiming import aimed, guided_plan, weapons_of, with_thrown
from rimward.rules.combat.attack import Attack, AttackWeapon
from rimward.rules.combat.recovery import after_treatment
from rimward.rules.combat.rolled_attack import RolledAttack
from rimward.rules.log import Entry
from rimward.rules.mechanisms.does import Does
from rimward.rules.vehicles import gunnery
from rimward.rules.vehicles.crew import GUNNERY, mounted_weapons
from rimward.rules.vehicles.squadron import is_a_squadron, loss_words, settled
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


def weapons_at_hand(campaign: Campaign, who: str) -> tuple[AttackWeapon, ...]:
    """What a character carries, and the weapons of vehicles that are theirs to fire.

    In a fight, only its own vehicles count, and their weapons come first. A squadron has no others.
    """
    book, sheet, fight = rulebook(campaign), character(campaign, who), running_encounter(campaign)
    own = with_thrown(sheet, weapons_of(sheet, book))
    if not (fight and fight.part(who)):
        return own + mounted_weapons(who, fleet(campaign), book)
    mounted = mounted_weapons(who, ships_in(campaign, fight), book)
    return mounted if mounted and is_a_squadron(sheet) else mounted + own


def target(campaign: Campaign, target_id: str) -> Character | Vehicle:
    return find_vehicle(campaign, target_id) or character(campaign, target_id)


def aimed_plan(campaign: Campaign, plan: CheckPlan, attack: Attack) -> CheckPlan:
    """Works an attack out into a plan, for its roller and target as they are now."""
    attacker = character(campaign, str(plan.approach.who))
    ship = vehicle(campaign, attack.weapons[0].vehicle) if attack.weapons[0].vehicle else None
    return aimed(plan, attack, rulebook(campaign), attacker, find_target(campaign, plan.target), ship)


def rolled_attack(campaign: Campaign, entry_id: str) -> RolledAttack:
    record = entry(campaign, entry_id).record
    if not (record and (attack := record.attempts[0].attack) and attack.target):
        raise Refusal("That entry is not an attack on anybody.")
    return RolledAttack(entry_id, record.attempts[0], attack)


def latest_attack(campaign: Campaign) -> RolledAttack | None:
    rolled = latest_of_the_session(campaign, "attack")
    if not (rolled and rolled.record) or has_lapsed(campaign, rolled.id):
        return None
    roller = rolled.record.attempts[0]
    return RolledAttack(rolled.id, roller, roller.attack) if roller.attack else None


def waiting_treatment(campaign: Campaign, patient_id: str) -> Entry | None:
    """The patient's latest check, if its result has not been applied."""
    rolled = latest_of_the_session(campaign, "treatment.patient", patient_id)
    record = rolled and rolled.record
    return rolled if record and record.is_recorded and not record.attempts[0].is_applied else None


def treated_patient(campaign: Campaign, rolled: Entry) -> Character:
    """The patient as the result of this check would leave them."""
    if not (rolled.record and (treatment := rolled.record.attempts[0].treatment)):
        raise Refusal("That entry is not a check to heal anybody.")
    attempt, patient = rolled.record.attempts[0], character(campaign, treatment.patient)
    more = sum(attempt.bonuses_to(Does.MORE_HEALING).values())
    return after_treatment(patient, treatment, attempt.roll.tally.success, attempt.unspent.count("a"), more)


def guided_attack(campaign: Campaign, attacked: RolledAttack) -> CheckPlan:
    skill = attacked.occasion.skill or GUNNERY
    return guided_plan(attacked.attack, skill, target(campaign, attacked.attack.target))


def squadron_of(campaign: Campaign, ship: Vehicle) -> Character | None:
    """The minions who fly one such ship each in the running fight, if any do."""
    fight, pilots = running_encounter(campaign), find_character(campaign, ship.pilot or "")
    is_in_it = (
        fight and fight.part(ship.pilot) and any(each.id == ship.id for each in ships_in(campaign, fight))
    )
    return pilots if is_in_it and is_a_squadron(pilots) else None


def harm_to_ship(campaign: Campaign, before: Vehicle, after: Vehicle) -> str:
    """What a hit does to a vehicle or a squadron, in words."""
    if not (pilots := squadron_of(campaign, before)):
        return gunnery.harm_words(before, after)
    return ", ".join(
        filter(None, [gunnery.damage_words(before, after), loss_words(pilots, settled(after, pilots)[1])])
    )
