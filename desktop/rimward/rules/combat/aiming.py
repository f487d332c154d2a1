"""From a declared attack to its check: the difficulty, and every modifier with its source."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.rules.characters import sheet, totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.weapon import FISTS, UNARMED, QualityKey, Weapon
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.checks.modifier import Change, Modifier, Source
from rimward.rules.checks.plan import Approach, CheckPlan, Extra
from rimward.rules.combat.attack import Attack, AttackWeapon
from rimward.rules.combat.attack_record import AttackRecord, WeaponRecord
from rimward.rules.combat.manoeuvres import COVER, has, without
from rimward.rules.combat.ranges import Range
from rimward.rules.combat.sights import Sights, silhouette
from rimward.rules.definitions.keys import Defined
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Rule
from rimward.rules.mechanisms.table import stock_rules
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import within
from rimward.rules.vehicles import gunnery, piloting
from rimward.rules.vehicles.vehicle import Vehicle

MAX_AIM = 2
# As a ranged weapon is first taken to be fired.
USUAL_RANGE = Range.SHORT
_AVERAGE, _HARD = 2, 3
_BANDS = list(Range)
_WHILE_ENGAGED = {"RANGLT": 2, "RANGHVY": 3, "GUNN": None}


def weapons_of(character: Character, book: Rulebook) -> tuple[AttackWeapon, ...]:
    """The weapons that are carried, those in hand first, and then bare fists, unless claws replace those."""
    items = sorted(character.holdings.items, key=lambda each: not each.equipped)
    weapons = [
        AttackWeapon(each.id, each.name, each.weapon, is_unarmed=each.key == UNARMED)
        for each in items
        if each.weapon and each.carried
    ]
    if not any(each.key == UNARMED and each.weapon and each.carried for each in items):
        weapons.append(AttackWeapon("unarmed", "Unarmed", FISTS, is_unarmed=True))
    brawn = totals.characteristic(character, "BR").value
    return tuple(
        replace(weapon, stats=replace(weapon.stats, damage=weapon.stats.damage + brawn, adds_brawn=False))
        if weapon.stats.adds_brawn
        else weapon
        for weapon in weapons
        if weapon.stats.skill in book.skill
    )


def with_thrown(character: Character, weapons: tuple[AttackWeapon, ...]) -> tuple[AttackWeapon, ...]:
    """The weapons, and then as ranged ones those that a talent such as Saber Throw lets be thrown."""
    throws = [each for each in totals.in_force(character, Does.THROWS) if each.rule.what in _BANDS]
    by_the_force = {each.holder.id for each in character.holdings.all if each.rule.does is Does.REACHES}
    loose = {each.id for each in character.items if not each.is_natural}
    thrown = []
    for weapon in (each for each in weapons if each.stats.is_melee and each.id in loose):
        if ways := [each for each in throws if each.rule.when.covers(weapon.stats.skill, "")]:
            best = max(ways, key=lambda each: _BANDS.index(Range(each.rule.what)))
            thrown.append(weapon.thrown(Range(best.rule.what), needs_a_pip=best.holder.id in by_the_force))
    return (*weapons, *thrown)


def difficulty(attack: Attack) -> int:
    """An attack's difficulty at its range; with two weapons, the higher.

    Refuses one that cannot be made there.
    """
    return max(_difficulty(weapon, attack) for weapon in attack.weapons)


def _difficulty(weapon: AttackWeapon, attack: Attack) -> int:
    stats, band = weapon.stats, _BANDS.index(attack.range)
    if attack.is_forced and not stats.is_melee:
        return _AVERAGE if weapon.vehicle else band or _WHILE_ENGAGED.get(stats.skill, _AVERAGE) or _HARD
    if band > _BANDS.index(stats.range):
        reach = gunnery.band_name(stats.range) if weapon.vehicle else stats.range
        raise Refusal(f"{weapon.name} can reach no further than {reach} range.")
    if attack.stun and stats.rating(QualityKey.STUN_SETTING) and band > _BANDS.index(Range.SHORT):
        raise Refusal("A stun setting can reach no further than short range.")
    if stats.is_melee or weapon.vehicle:
        return _AVERAGE
    dice = band or _WHILE_ENGAGED.get(stats.skill, _AVERAGE)
    if dice is None:
        raise Refusal(f"{weapon.name} cannot be fired while engaged.")
    return dice


def why_out_of_reach(attack: Attack) -> str:
    """Why its weapons do not allow an attack at its range, forced or not. Empty if they do."""
    try:
        difficulty(replace(attack, is_forced=False))
    except Refusal as refusal:
        return str(refusal)
    return ""


def in_reach(attack: Attack) -> Attack:
    """The attack at the nearest range to its own that its weapons allow, if there is any."""
    for band in sorted(_BANDS, key=lambda each: abs(_BANDS.index(each) - _BANDS.index(attack.range))):
        try:
            difficulty(replace(attack, range=band))
        except Refusal:
            continue
        return replace(attack, range=band)
    return attack


def _circumstances(attack: Attack, person: Character | None, size_dice: int) -> tuple[Modifier, ...]:
    """The modifiers from how an attack is made, and from the defence of a `person` who is its target."""
    first, *second = attack.weapons
    ranged = not first.stats.is_melee
    two_weapons = len({weapon.stats.skill for weapon in attack.weapons}) if second else 0
    which = Stat.RANGED_DEFENCE if ranged else Stat.MELEE_DEFENCE
    defence = totals.stat(without(person, COVER), which).value if person else 0
    covered = totals.stat(person, which, ("Cover", 1)).value if person else 1
    amounts = (
        (Change.SETBACK, defence, "Defence"),
        (Change.SETBACK, attack.cover and ranged and covered - defence, "Cover"),
        (Change.DIFFICULTY, size_dice, "Silhouette"),
        (Change.BOOST, within(attack.aim, 0, MAX_AIM, "The number of times aimed"), "Aiming"),
        (Change.UPGRADE_DIFFICULTY, ranged and attack.ally is not None, "Shooting into a melee"),
        (Change.DIFFICULTY, attack.autofire, "Auto-fire"),
        (Change.DIFFICULTY, two_weapons, "Two weapons"),
    )
    return tuple(
        Modifier(change, int(amount), Source(source, source.lower()))
        for change, amount, source in amounts
        if amount
    )


def attack_terms(
    attack: Attack, target: Character | Vehicle | None, attacker: Character | Vehicle
) -> tuple[int, tuple[Modifier, ...]]:
    """An attack's difficulty and modifiers, in a fight or a race, apart from talents and qualities.

    For a mounted weapon the `attacker` is the vehicle.
    """
    craft, person = (target, None) if isinstance(target, Vehicle) else (None, target)
    ship = attacker if isinstance(attacker, Vehicle) else None
    size_dice = (
        Sights(silhouette(attacker), silhouette(target), ship is not None).size_dice() if target else 0
    )
    dice, modifiers = difficulty(attack), _circumstances(attack, person, 0 if ship else size_dice)
    if ship and target:
        dice = size_dice
    if craft and attack.zone:
        modifiers += piloting.defence(craft, attack.zone)
    is_guided = attack.weapons[0].stats.rating(QualityKey.GUIDED)
    return dice, (
        *modifiers,
        *piloting.stances(ship, craft),
        *(piloting.spoofing(craft) if is_guided else ()),
    )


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
    melee = attack.weapons[0].stats.is_melee
    craft = target if isinstance(target, Vehicle) else None
    zone = (
        (attack.zone if attack.zone in gunnery.zones(craft) else piloting.likely_zone(ship, craft))
        if craft
        else None
    )
    if isinstance(target, Character) and has(target, COVER):
        attack = replace(attack, cover=True)
    if ship or craft:
        attack = replace(attack, cover=attack.cover and not craft, ally=None)
    attack = replace(
        attack,
        weapons=attack.weapons[:1] if ship else attack.weapons,
        zone=zone,
        massive=craft.massive if craft else 0,
        autofire=attack.autofire and bool(attack.weapons[0].stats.rating(QualityKey.AUTOFIRE)),
        stun=attack.stun and any(weapon.stats.rating(QualityKey.STUN_SETTING) for weapon in attack.weapons),
        ally=None if melee or (target and attack.ally == target.id) else attack.ally,
    )
    skills = [weapon.stats.skill for weapon in attack.weapons]
    characteristics = [sheet.usual_characteristic(attacker, book, skill) for skill in skills]
    approach = Approach(
        attacker.id,
        min(skills, key=lambda skill: totals.rank(attacker, skill)),
        min(characteristics, key=lambda key: totals.characteristic(attacker, key).value),
    )
    dice, modifiers = attack_terms(attack, target, ship or attacker)
    return replace(
        plan,
        approach=approach,
        difficulty=dice,
        modifiers=modifiers + plan.added_by_hand,
        target=target.id if target else None,
        attack=attack,
    )


def weapon_record(weapon: AttackWeapon, massive: int = 0) -> WeaponRecord:
    """A weapon's figures against a target, whose Massive raises any critical rating."""
    stats = weapon.stats
    critical = stats.critical and stats.critical + massive
    return WeaponRecord(
        weapon.name,
        stats.damage,
        critical,
        stats.qualities,
        stats.is_melee,
        bool(weapon.vehicle),
        weapon.needs_a_pip,
    )


def guided_plan(record: AttackRecord, skill: str, target: Character | Vehicle) -> CheckPlan:
    """The attack that a Guided weapon makes by itself after a miss: its rating in dice, at silhouette 0."""
    first = record.weapons[0]
    # What a quality adds to a pool comes from aiming, which nobody does now.
    qualities = tuple(
        each for each in first.qualities if not any(map(_adds_dice, stock_rules(Defined.QUALITIES, each.key)))
    )
    stats = Weapon(skill, first.damage, False, first.critical, Range.EXTREME, qualities)
    attack = Attack(
        (AttackWeapon("guided", first.name, stats, "guided" * first.is_mounted or None),),
        Range.MEDIUM,
        zone=record.zone,
    )
    dice, modifiers = attack_terms(attack, target, Vehicle(first.name, silhouette=0))
    approach = Approach(Extra(first.name, min(first.rating(QualityKey.GUIDED), MAX_RATING), 0), skill)
    return CheckPlan(approach, dice, modifiers=modifiers, target=target.id, attack=attack)


def _adds_dice(rule: Rule) -> bool:
    return isinstance(rule.does, Change)
