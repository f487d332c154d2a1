"""From a declared attack to its check: the difficulty, and every modifier with its source."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.rules.characters import sheet, totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.grants import Stat
from rimward.rules.characters.item import Quality, QualityKey, Range, Weapon
from rimward.rules.checks.modifier import Change, Modifier, Source
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.attack import Attack, AttackWeapon
from rimward.rules.combat.attack_record import AttackRecord, WeaponRecord
from rimward.rules.definitions.stock import stock_qualities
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
    weapons = [
        AttackWeapon(each.id, each.name, each.weapon) for each in items if each.weapon and each.carried
    ]
    brawn = totals.characteristic(character, "BR").value
    return tuple(
        replace(weapon, stats=replace(weapon.stats, damage=weapon.stats.damage + brawn, adds_brawn=False))
        if weapon.stats.adds_brawn
        else weapon
        for weapon in (*weapons, AttackWeapon("unarmed", "Unarmed", _FISTS))
        if weapon.stats.skill in book.skill
    )


def is_melee(weapon: Weapon) -> bool:
    """Whether it is a melee weapon. With a skill of the campaign's own making, the weapon's range decides."""
    return weapon.skill in _MELEE or (weapon.skill not in _WHILE_ENGAGED and weapon.range is Range.ENGAGED)


def difficulty(attack: Attack) -> int:
    """An attack's difficulty at its range; with two weapons, the higher.

    Refuses one that cannot be made there.
    """
    return max(_difficulty(weapon, attack) for weapon in attack.weapons)


def _difficulty(weapon: AttackWeapon, attack: Attack) -> int:
    stats, band = weapon.stats, _BANDS.index(attack.range)
    if band > _BANDS.index(stats.range):
        reach = gunnery.band_name(stats.range) if weapon.vehicle else stats.range
        raise Refusal(f"{weapon.name} reaches no further than {reach} range.")
    if attack.stun and stats.rating(QualityKey.STUN_SETTING) and band > _BANDS.index(Range.SHORT):
        raise Refusal("A stun setting reaches no further than short range.")
    if is_melee(stats) or weapon.vehicle:
        return _AVERAGE
    dice = band or _WHILE_ENGAGED.get(stats.skill, _AVERAGE)
    if dice is None:
        raise Refusal(f"{weapon.name} cannot be fired while engaged.")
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
    """The dice that a weapon's qualities add."""
    known = (stock_qualities().get(key) for key in dict.fromkeys(each.key for each in weapon.qualities))
    return tuple(
        Modifier(
            each.dice, min(weapon.rating(each.key), MAX_DICE // 3), Source(f"{each.name} ({name})", each.key)
        )
        for each in known
        if each and each.dice
    )


def _modifiers(attack: Attack, defence: int, adversary: int) -> tuple[Modifier, ...]:
    """The modifiers from an attack's weapon, circumstances and target.

    `defence` is a person's against this kind of attack.
    """
    first, *second = attack.weapons
    ranged = not is_melee(first.stats)
    two_weapons = len({weapon.stats.skill for weapon in attack.weapons}) if second else 0
    amounts = (
        (Change.SETBACK, min(defence, MAX_DEFENCE), "Defence"),
        (Change.SETBACK, attack.cover and ranged and not defence, "Cover"),
        (Change.UPGRADE_DIFFICULTY, adversary, "Adversary"),
        (Change.BOOST, within(attack.aim, 0, MAX_AIM, "The number of times aimed"), "Aiming"),
        (Change.UPGRADE_DIFFICULTY, ranged and attack.ally is not None, "Shooting into a melee"),
        (Change.DIFFICULTY, attack.autofire, "Auto-fire"),
        (Change.DIFFICULTY, two_weapons, "Two weapons"),
    )
    own = tuple(
        Modifier(change, int(amount), Source(source, source.lower()))
        for change, amount, source in amounts
        if amount
    )
    return weapon_modifiers(first.name, first.stats) + own


def attack_terms(
    attack: Attack, target: Character | Vehicle | None, ship: Vehicle | None
) -> tuple[int, tuple[Modifier, ...]]:
    """An attack's difficulty and modifiers, in a fight or a race. `ship` is what the weapon is mounted on."""
    craft, person = (target, None) if isinstance(target, Vehicle) else (None, target)
    defended = Stat.MELEE_DEFENCE if is_melee(attack.weapons[0].stats) else Stat.RANGED_DEFENCE
    defence, adversary = (
        totals.stat(person, each).value if person else 0 for each in (defended, Stat.ADVERSARY)
    )
    dice, modifiers = difficulty(attack), _modifiers(attack, defence, adversary)
    if ship and target:
        dice = piloting.gunnery_difficulty(ship, craft or _PERSON)
    if craft and attack.zone:
        modifiers += piloting.defence(craft, attack.zone)
    stances = (piloting.attack_stance(each.stance, each) for each in (ship, craft) if each and each.stance)
    return dice, (*modifiers, *stances)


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
    melee = is_melee(attack.weapons[0].stats)
    craft = target if isinstance(target, Vehicle) else None
    zone = (
        (attack.zone if attack.zone in gunnery.zones(craft) else piloting.best_zone(craft)) if craft else None
    )
    if ship or craft:
        attack = replace(attack, cover=False, ally=None)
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
    dice, modifiers = attack_terms(attack, target, ship)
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
        weapon.name, stats.damage, critical, stats.qualities, is_melee(stats), bool(weapon.vehicle)
    )


def attack_record(attack: Attack, target: str) -> AttackRecord:
    """What the log keeps of an attack."""
    weapons = tuple(weapon_record(each, attack.massive) for each in attack.weapons)
    return AttackRecord(target, weapons, attack.autofire, attack.stun, attack.ally, attack.zone)
