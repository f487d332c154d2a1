"""From a declared attack to its check: the difficulty, and every modifier with its source."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.rules import sheet, totals
from rimward.rules.attack import Arm, Attack
from rimward.rules.character import Character
from rimward.rules.grants import Stat
from rimward.rules.item import Quality, Range, Weapon
from rimward.rules.modifier import Change, Modifier
from rimward.rules.plan import Approach, CheckPlan
from rimward.rules.pool import MAX_DICE
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import within

MAX_DEFENCE = 4
MAX_AIM = 2
_AVERAGE = 2
_BANDS = list(Range)
_MELEE = ("BRAWL", "MELEE", "LTSABER")
_WHILE_ENGAGED = {"RANGLT": 2, "RANGHVY": 3, "GUNN": None}
_FISTS = Weapon(
    "BRAWL", 0, True, 5, qualities=(Quality("Disorient", 1), Quality("Knockdown"), Quality("Stun setting"))
)


def arms_of(character: Character, book: Rulebook) -> tuple[Arm, ...]:
    """The weapons that are carried, those in hand first, and then bare fists."""
    items = sorted(character.items, key=lambda each: not each.equipped)
    arms = [Arm(each.id, each.name, each.weapon) for each in items if each.weapon and each.carried]
    brawn = totals.characteristic(character, "BR").value
    return tuple(
        replace(arm, weapon=replace(arm.weapon, damage=arm.weapon.damage + brawn, adds_brawn=False))
        if arm.weapon.adds_brawn
        else arm
        for arm in (*arms, Arm("unarmed", "Unarmed", _FISTS))
        if arm.weapon.skill in book.skill
    )


def is_melee(weapon: Weapon) -> bool:
    """With a skill of the campaign's own making, the weapon's range decides."""
    return weapon.skill in _MELEE or (weapon.skill not in _WHILE_ENGAGED and weapon.range is Range.ENGAGED)


def difficulty(attack: Attack) -> int:
    """With two weapons, the higher."""
    return max(_difficulty(arm, attack) for arm in attack.arms)


def _difficulty(arm: Arm, attack: Attack) -> int:
    weapon, band = arm.weapon, _BANDS.index(attack.range)
    if band > _BANDS.index(weapon.range):
        raise Refusal(f"{arm.name} reaches no further than {weapon.range} range.")
    if attack.stun and weapon.rating("stunsetting") and band > _BANDS.index(Range.SHORT):
        raise Refusal("A stun setting reaches no further than short range.")
    if is_melee(weapon):
        return _AVERAGE
    dice = band or _WHILE_ENGAGED.get(weapon.skill, _AVERAGE)
    if dice is None:
        raise Refusal(f"{arm.name} cannot be fired while engaged.")
    return dice


def in_reach(attack: Attack) -> Attack:
    """The attack at the nearest range to its own that its weapons allow, if there is any."""
    for band in sorted(_BANDS, key=lambda each: abs(_BANDS.index(each) - _BANDS.index(attack.range))):
        try:
            difficulty(replace(attack, range=band))
        except Refusal:
            continue
        return replace(attack, range=band)
    return attack


def weapon_modifiers(name: str, weapon: Weapon) -> tuple[Modifier, ...]:
    dice = {"Accurate": Change.BOOST, "Inaccurate": Change.SETBACK}
    return tuple(
        Modifier(change, min(rating, MAX_DICE // 3), f"{quality} ({name})")
        for quality, change in dice.items()
        if (rating := weapon.rating(quality.lower()))
    )


def attack_modifiers(attack: Attack, defence: int, adversary: int) -> tuple[Modifier, ...]:
    """`defence` is the target's against this kind of attack, be it a person's or a vehicle's."""
    first, *second = attack.arms
    ranged = not is_melee(first.weapon)
    two_weapons = len({arm.weapon.skill for arm in attack.arms}) if second else 0
    amounts = (
        (Change.SETBACK, min(defence, MAX_DEFENCE), "Defence"),
        (Change.SETBACK, attack.cover and ranged and not defence, "Cover"),
        (Change.UPGRADE_DIFFICULTY, adversary, "Adversary"),
        (Change.BOOST, within(attack.aim, 0, MAX_AIM, "The number of times aimed"), "Aiming"),
        (Change.UPGRADE_DIFFICULTY, ranged and attack.ally is not None, "Shooting into a melee"),
        (Change.DIFFICULTY, attack.autofire, "Auto-fire"),
        (Change.DIFFICULTY, two_weapons, "Two weapons"),
    )
    own = tuple(Modifier(change, int(amount), source) for change, amount, source in amounts if amount)
    return weapon_modifiers(first.name, first.weapon) + own


def aimed(
    plan: CheckPlan, attack: Attack, book: Rulebook, attacker: Character, target: Character | None
) -> CheckPlan:
    """The plan with all that the attack decides worked out afresh. What was added by hand stays."""
    if target and target.id == attacker.id:
        raise Refusal(f"{attacker.name} needs somebody else as a target.")
    melee = is_melee(attack.arms[0].weapon)
    attack = replace(
        attack,
        autofire=attack.autofire and bool(attack.arms[0].weapon.rating("autofire")),
        stun=attack.stun and any(arm.weapon.rating("stunsetting") for arm in attack.arms),
        ally=None if melee or (target and attack.ally == target.id) else attack.ally,
    )
    skills = [arm.weapon.skill for arm in attack.arms]
    characteristics = [sheet.usual_characteristic(attacker, book, skill) for skill in skills]
    approach = Approach(
        attacker.id,
        min(skills, key=lambda skill: totals.rank(attacker, skill)),
        min(characteristics, key=lambda key: totals.characteristic(attacker, key).value),
    )
    defence, adversary = (
        totals.stat(target, which).value if target else 0
        for which in (Stat.MELEE_DEFENCE if melee else Stat.RANGED_DEFENCE, Stat.ADVERSARY)
    )
    return replace(
        plan,
        approach=approach,
        difficulty=difficulty(attack),
        modifiers=attack_modifiers(attack, defence, adversary) + plan.added_by_hand,
        target=target.id if target else None,
        attack=attack,
    )
