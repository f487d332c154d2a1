"""From a declared attack to its check: the difficulty, and every modifier with its source."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.rules.characters import sheet, totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.grants import Stat
from rimward.rules.characters.item import Quality, Range, Weapon
from rimward.rules.checks.modifier import Change, Modifier
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.attack import Attack, AttackWeapon
from rimward.rules.rolling.pool import MAX_DICE
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import within
from rimward.rules.vehicles import gunnery, piloting
from rimward.rules.vehicles.vehicle import Vehicle

MAX_DEFENCE = 4
MAX_AIM = 2
_AVERAGE = 2
_BANDS = list(Range)
_MELEE = ("BRAWL", "MELEE", "LTSABER")
_WHILE_ENGAGED = {"RANGLT": 2, "RANGHVY": 3, "GUNN": None}
_PERSON = Vehicle("A person", silhouette=1)
_FISTS = Weapon(
    "BRAWL", 0, True, 5, qualities=(Quality("Disorient", 1), Quality("Knockdown"), Quality("Stun setting"))
)


def weapons_of(character: Character, book: Rulebook) -> tuple[AttackWeapon, ...]:
    """The weapons that are carried, those in hand first, and then bare fists."""
    items = sorted(character.items, key=lambda each: not each.equipped)
    arms = [AttackWeapon(each.id, each.name, each.weapon) for each in items if each.weapon and each.carried]
    brawn = totals.characteristic(character, "BR").value
    return tuple(
        replace(arm, weapon=replace(arm.weapon, damage=arm.weapon.damage + brawn, adds_brawn=False))
        if arm.weapon.adds_brawn
        else arm
        for arm in (*arms, AttackWeapon("unarmed", "Unarmed", _FISTS))
        if arm.weapon.skill in book.skill
    )


def is_melee(weapon: Weapon) -> bool:
    """With a skill of the campaign's own making, the weapon's range decides."""
    return weapon.skill in _MELEE or (weapon.skill not in _WHILE_ENGAGED and weapon.range is Range.ENGAGED)


def difficulty(attack: Attack) -> int:
    """With two weapons, the higher."""
    return max(_difficulty(arm, attack) for arm in attack.arms)


def _difficulty(arm: AttackWeapon, attack: Attack) -> int:
    weapon, band = arm.weapon, _BANDS.index(attack.range)
    if band > _BANDS.index(weapon.range):
        reach = gunnery.band_name(weapon.range) if arm.vehicle else weapon.range
        raise Refusal(f"{arm.name} reaches no further than {reach} range.")
    if attack.stun and weapon.rating("stunsetting") and band > _BANDS.index(Range.SHORT):
        raise Refusal("A stun setting reaches no further than short range.")
    if is_melee(weapon) or arm.vehicle:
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
    """`defence` is a person's against this kind of attack."""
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
    plan: CheckPlan,
    attack: Attack,
    book: Rulebook,
    attacker: Character,
    target: Character | Vehicle | None,
    ship: Vehicle | None = None,
) -> CheckPlan:
    """The plan with all that the attack decides worked out afresh. What was added by hand stays.

    `ship` is the vehicle that the weapon is mounted on.
    """
    if target and target.id == attacker.id:
        raise Refusal(f"{attacker.name} needs somebody else as a target.")
    if target and ship and target.id == ship.id:
        raise Refusal(f"{ship.name} cannot fire at itself.")
    melee = is_melee(attack.arms[0].weapon)
    craft, person = (target, None) if isinstance(target, Vehicle) else (None, target)
    zone = (
        (attack.zone if attack.zone in gunnery.zones(craft) else piloting.best_zone(craft)) if craft else None
    )
    if ship or craft:
        attack = replace(attack, cover=False, ally=None)
    attack = replace(
        attack,
        arms=attack.arms[:1] if ship else attack.arms,
        zone=zone,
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
        totals.stat(person, which).value if person else 0
        for which in (Stat.MELEE_DEFENCE if melee else Stat.RANGED_DEFENCE, Stat.ADVERSARY)
    )
    dice, modifiers = difficulty(attack), attack_modifiers(attack, defence, adversary)
    if ship and target:
        dice = piloting.gunnery_difficulty(ship, craft or _PERSON)
    if craft and zone:
        modifiers += piloting.defence(craft, zone)
    modifiers += tuple(
        piloting.attack_stance(each.stance, each.name) for each in (ship, craft) if each and each.stance
    )
    return replace(
        plan,
        approach=approach,
        difficulty=dice,
        modifiers=modifiers + plan.added_by_hand,
        target=target.id if target else None,
        attack=attack,
    )
