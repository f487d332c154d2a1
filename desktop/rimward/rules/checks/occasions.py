"""What can be told of a planned check, for rules to ask about."""

from collections.abc import Collection

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.weapon import FISTS, MELEE_SKILLS, RANGED_SKILLS, QualityKey
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat.attack import Attack
from rimward.rules.mechanisms.occasion import Occasion
from rimward.rules.mechanisms.when import Fact
from rimward.rules.vehicles.crew import GUNNERY, crew
from rimward.rules.vehicles.vehicle import Vehicle

_OF_THE_TARGET = (Fact.AT_PERSON, Fact.AT_VEHICLE, Fact.AT_DROID, Fact.AT_DISORIENTED, Fact.AT_UNACTED)
_OF_THE_WEAPON = (Fact.AUTOFIRE, Fact.TWO_WEAPONS, Fact.BLAST, Fact.AT_COVER)
# A check that was set up by hand may be for any of these.
_PURPOSES = (Fact.INITIATIVE, Fact.CHASE, Fact.TREATMENT)
_DISORIENTED = "DISORIENTED"


def occasion_of(
    plan: CheckPlan, characteristic: str, target: Character | Vehicle | None, acted: Collection[str] | None
) -> Occasion:
    """The occasion of a check against a `target` or opponent, if it has one.

    `acted` has those who have acted in the running fight, and is None without one. A vehicle has
    acted once any of its crew has.
    """
    skill, attack = plan.approach.skill, plan.attack
    facts = [*plan.facts, *([Fact.TREATMENT] if plan.treatment else [])]
    unknown: list[Fact] = []
    if attack:
        facts += attack_facts(attack)
    elif skill in MELEE_SKILLS + RANGED_SKILLS:
        facts += [Fact.ATTACK, Fact.MELEE if skill in MELEE_SKILLS else Fact.RANGED]
        if Fact.MOUNTED not in facts:
            unknown += [*_OF_THE_WEAPON, *([Fact.MOUNTED, Fact.PERSONAL] if skill == GUNNERY else [])]
            unknown += [Fact.UNARMED] * (skill == FISTS.skill)
            facts += [] if skill == GUNNERY else [Fact.PERSONAL]
    elif Fact.RACE in facts:
        unknown.append(Fact.CHASE)
    elif not facts:
        unknown += [each for each in _PURPOSES if each is not Fact.INITIATIVE or not plan.opponent]
    if isinstance(target, Vehicle):
        facts.append(Fact.AT_VEHICLE)
    elif target:
        facts += [Fact.AT_PERSON, *([Fact.AT_DROID] if totals.is_droid(target) else [])]
        facts += [Fact.AT_DISORIENTED] if any(each.key == _DISORIENTED for each in target.effects) else []
    elif Fact.ATTACK in facts and Fact.AT_VEHICLE not in facts:
        unknown += _OF_THE_TARGET
    people = crew(target) if isinstance(target, Vehicle) else (target.id,) if target else ()
    if people and acted is not None:
        facts += [] if any(each in acted for each in people) else [Fact.AT_UNACTED]
    elif Fact.ATTACK in facts:
        unknown.append(Fact.AT_UNACTED)
    return Occasion(
        skill,
        characteristic,
        tuple(facts),
        tuple(dict.fromkeys(unknown)),
        attack.range if attack else None,
        weapon=attack.weapons[0].item_id if attack else plan.item or "",
    )


def attack_facts(attack: Attack) -> list[Fact]:
    weapon = attack.weapons[0]
    facts = {
        Fact.ATTACK: True,
        Fact.MELEE: weapon.stats.is_melee,
        Fact.RANGED: not weapon.stats.is_melee,
        Fact.MOUNTED: weapon.vehicle,
        Fact.PERSONAL: not weapon.vehicle,
        Fact.AUTOFIRE: attack.autofire,
        Fact.TWO_WEAPONS: attack.weapons[1:],
        Fact.BLAST: weapon.stats.rating(QualityKey.BLAST),
        Fact.UNARMED: weapon.is_unarmed,
        Fact.AT_COVER: attack.cover,
    }
    return [fact for fact, is_so in facts.items() if is_so]
