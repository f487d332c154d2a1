"""Getting better: stimpacks, medical care, catching one's breath and a night's rest."""

from collections.abc import Sequence
from dataclasses import replace

from rimward.errors import Refusal
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, with_item
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item, Service
from rimward.rules.checks.modifier import Change, Modifier, Source
from rimward.rules.checks.plan import Approach, CheckPlan, Treatment
from rimward.rules.checks.record import TreatmentRecord
from rimward.rules.combat.health import healed
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.occasion import Occasion
from rimward.rules.mechanisms.offers import Measures, gather
from rimward.rules.mechanisms.when import Fact, Moment
from rimward.rules.text import listed

CALMING_SKILLS = ("COOL", "DISC")
_A_DAY, _PATCH = 5, 3
_EQUIPMENT = {"MED": Service.MEDICAL_KIT, "MECH": Service.REPAIR_TOOLS}
_ON_ONESELF = Source("On oneself", "on oneself")
_NO_EQUIPMENT = Source("No equipment", "no equipment")


def _at_hand(character: Character, service: Service) -> Item | None:
    return next(
        (each for each in character.items if each.serves_as is service and each.carried and each.count), None
    )


def quick_remedy(patient: Character) -> tuple[str, Service]:
    """What heals the patient in a manoeuvre, by its name and what an item must serve as."""
    return (
        ("Repair patch", Service.REPAIR_PATCH) if totals.is_droid(patient) else ("Stimpack", Service.STIMPACK)
    )


def stimpack_bonus(giver: Character) -> int:
    occasion = Occasion(facts=(Fact.STIMPACK,))
    return gather(Measures(giver), Moment.OWN, occasion).total(Does.MORE_HEALING)


def stimpack_heals(patient: Character, giver: Character | None = None) -> int:
    """What the day's next stimpack heals: 5, 4, 3, 2, 1 and then nothing.

    A droid's patch heals 3, five times.
    """
    if patient.stimpacks >= _A_DAY:
        return 0
    return (
        _PATCH if totals.is_droid(patient) else _A_DAY - patient.stimpacks + stimpack_bonus(giver or patient)
    )


def carries_remedy(character: Character, patient: Character) -> bool:
    """Whether the character has a stimpack at hand or, for a droid, a repair patch."""
    return _at_hand(character, quick_remedy(patient)[1]) is not None


def lacking_remedy(patient: Character, giver: Character, party: Sequence[Character]) -> str:
    """The remark on a stimpack or patch that neither the patient nor the giver carries, or else nothing."""
    if carries_remedy(giver, patient) or carries_remedy(patient, patient):
        return ""
    remedy = quick_remedy(patient)[0].lower()
    others = [each.name for each in party if patient.is_pc and carries_remedy(each, patient)]
    if others:
        return f"{giver.name} carries no {remedy}, and none was taken from {listed(others, 'or')}."
    lack = "Nobody carries a" if patient.is_pc else f"{giver.name} carries no"
    return f"{lack} {remedy}, so none was used up."


def less_one_remedy(giver: Character, patient: Character) -> Character:
    """The giver without one of their own stimpacks or patches, if they carry any."""
    own = _at_hand(giver, quick_remedy(patient)[1])
    return with_item(giver, replace(own, count=own.count - 1)) if own else giver


def after_stimpack(patient: Character, giver: Character) -> Character:
    """Heals a character with a stimpack, or a droid with a repair patch."""
    if not (wounds := stimpack_heals(patient, giver)):
        raise Refusal(f"A sixth {quick_remedy(patient)[0].lower()} in a day does nothing for {patient.name}.")
    if not patient.wounds:
        raise Refusal(f"{patient.name} has no wounds.")
    return replace(healed(patient, wounds), stimpacks=patient.stimpacks + 1)


def after_night(character: Character) -> Character:
    """The character after a night's rest, which heals 1 wound and all strain, and begins a new day."""
    return replace(healed(character, 1, character.strain), stimpacks=0, treated=False)


def healing_skill(patient: Character) -> str:
    return "MECH" if totals.is_droid(patient) else "MED"


def wound_difficulty(patient: Character) -> int:
    limit = totals.wound_limit(patient)
    return 1 + (patient.wounds * 2 > limit) + (patient.wounds > limit)


def treatment_plan(healer: Character, patient: Character, injury: Effect | None = None) -> CheckPlan:
    """A check to heal wounds and strain, or else one critical injury."""
    skill = healing_skill(patient)
    equipped = _at_hand(healer, _EQUIPMENT[skill])
    harder = ((_ON_ONESELF, 2 * (healer.id == patient.id)), (_NO_EQUIPMENT, int(not equipped)))
    return CheckPlan(
        Approach(healer.id, skill),
        (injury.severity or 0) if injury else wound_difficulty(patient),
        modifiers=tuple(Modifier(Change.DIFFICULTY, dice, source) for source, dice in harder if dice),
        treatment=Treatment(patient.id, injury.id if injury else None),
    )


def after_treatment(
    patient: Character, treatment: TreatmentRecord, success: int, advantage: int, more: int = 0
) -> Character:
    """The patient after a check. Talents heal `more` wounds if it succeeds."""
    if treatment.injury is None:
        return healed(patient, success + more if success > 0 else 0, advantage)
    kept = (each for each in patient.effects if each.id != treatment.injury or success < 1)
    return replace(patient, effects=tuple(kept))
