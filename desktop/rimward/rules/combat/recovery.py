"""Getting better: stimpacks, medical care, catching one's breath and a night's rest."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item, Service
from rimward.rules.checks.modifier import Change, Modifier, Source
from rimward.rules.checks.plan import Approach, CheckPlan, Treatment
from rimward.rules.checks.record import TreatmentRecord
from rimward.rules.text import counted

CALMING_SKILLS = ("COOL", "DISC")
_FIRST_STIMPACK = 5
_EQUIPMENT = {"MED": Service.MEDICAL_KIT, "MECH": Service.REPAIR_TOOLS}
_ON_ONESELF = Source("On oneself", "on oneself")
_NO_EQUIPMENT = Source("No equipment", "no equipment")


def healed(character: Character, wounds: int = 0, strain: int = 0) -> Character:
    return replace(
        character, wounds=max(character.wounds - wounds, 0), strain=max(character.strain - strain, 0)
    )


def healing_words(before: Character, after: Character) -> str:
    wounds, strain = before.wounds - after.wounds, before.strain - after.strain
    parts = [counted(wounds, "wound") if wounds else "", f"{strain} strain" if strain else ""]
    parts += [each.name for each in before.effects if each not in after.effects]
    return f"Heals {' and '.join(filter(None, parts)) or 'nothing'}"


def _at_hand(character: Character, service: Service) -> Item | None:
    return next(
        (each for each in character.items if each.serves_as is service and each.carried and each.count), None
    )


def stimpack_heals(character: Character) -> int:
    return max(_FIRST_STIMPACK - character.stimpacks, 0)


def after_stimpack(character: Character) -> Character:
    """Heals a character with a stimpack, and uses up one of their own if they carry any."""
    if not stimpack_heals(character):
        raise Refusal(f"A sixth stimpack in a day does nothing for {character.name}.")
    if not character.wounds:
        raise Refusal(f"{character.name} has no wounds.")
    own = _at_hand(character, Service.STIMPACK)
    items = tuple(replace(each, count=each.count - 1) if each is own else each for each in character.items)
    return replace(
        healed(character, stimpack_heals(character)), stimpacks=character.stimpacks + 1, items=items
    )


def after_night(character: Character) -> Character:
    """The character after a night's rest, which heals 1 wound and all strain, and begins a new day."""
    return replace(healed(character, 1, character.strain), stimpacks=0, treated=False)


def healing_skill(patient: Character) -> str:
    return "MECH" if patient.is_droid else "MED"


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
    patient: Character, treatment: TreatmentRecord, success: int, advantage: int
) -> Character:
    if treatment.injury is None:
        return healed(patient, max(success, 0), advantage)
    kept = (each for each in patient.effects if each.id != treatment.injury or success < 1)
    return replace(patient, effects=tuple(kept))
