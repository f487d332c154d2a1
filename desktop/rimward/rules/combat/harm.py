"""What a hit does to a person or a vehicle."""

from dataclasses import replace
from typing import overload

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.grants import Stat
from rimward.rules.combat.hit import Hit
from rimward.rules.combat.injuries import with_strain
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted
from rimward.rules.vehicles.critical_hits import current
from rimward.rules.vehicles.piloting import damaged
from rimward.rules.vehicles.vehicle import Vehicle

PARRY_STRAIN = 3


def deflection(character: Character, *, melee: bool) -> tuple[str, int]:
    """Parry or Reflect, and what it takes off a hit: 0 for one who lacks it."""
    which = Stat.PARRY if melee else Stat.REFLECT
    ranks = totals.stat(character, which).value
    return which.label, ranks and 2 + ranks


def harmed(character: Character, amount: int, *, stun: bool = False) -> Character:
    return with_strain(character, amount) if stun else replace(character, wounds=character.wounds + amount)


def through(target: Character | Vehicle, hit: Hit) -> int:
    """What gets past soak or armour. Soak counts once for a hit, on a minion group too."""
    if isinstance(target, Vehicle):
        return hit.past_armour(current(target).armour)
    return hit.past_soak(totals.stat(target, Stat.SOAK).value)


def working(target: Character | Vehicle, hit: Hit) -> str:
    """The sum that `through` does, in words."""
    if isinstance(target, Vehicle):
        return hit.armour_working(current(target).armour)
    return hit.soak_working(totals.stat(target, Stat.SOAK).value)


def hit_by_hand(book: Rulebook, target: Character, damage: int, *, stun: bool = False) -> Hit:
    """Damage that the GM deals without an attack. It passes any soak in a game that has none."""
    return Hit(damage, 0 if book.game.has_combat_rules else totals.stat(target, Stat.SOAK).value, stun=stun)


@overload
def struck(target: Character, hit: Hit) -> Character: ...
@overload
def struck(target: Vehicle, hit: Hit) -> Vehicle: ...
def struck(target: Character | Vehicle, hit: Hit) -> Character | Vehicle:
    """The target after a hit. This is the one route from any hit to its harm.

    A vehicle takes system strain from an ion weapon, and nothing from any other stunning one. A person
    also pays the strain of turning some of it aside.
    """
    amount = through(target, hit)
    if isinstance(target, Vehicle):
        if hit.ion:
            return damaged(target, strain=amount)
        return target if hit.stun else damaged(target, hull=amount)
    after = harmed(target, amount, stun=hit.stun)
    return with_strain(after, PARRY_STRAIN) if hit.turned else after


def passes_threshold(before: Character, after: Character) -> bool:
    """Whether the change costs the one critical injury of going down. Minions only fall."""
    return before.kind is not Kind.MINION and before.wounds <= totals.wound_limit(before) < after.wounds


def fallen_words(before: Character, after: Character) -> str:
    """Says who went down, if anybody did: `one falls`, `incapacitated`, or nothing."""
    fallen = totals.standing(before) - totals.standing(after)
    if fallen < 1:
        return ""
    if before.kind is not Kind.MINION:
        return "incapacitated"
    if not totals.standing(after):
        return "the last one falls" if fallen == 1 else f"the last {fallen} fall"
    return "one falls" if fallen == 1 else f"{fallen} fall"


def harm_words(before: Character, after: Character) -> str:
    """The harm taken, in words: `6 wounds, one falls`.

    It names no soak or threshold, as players may read it.
    """
    wounds, strain = after.wounds - before.wounds, after.strain - before.strain
    parts = [counted(wounds, "wound") if wounds else "", f"{strain} strain" if strain else ""]
    parts += [each.name for each in after.effects if each not in before.effects]
    return ", ".join(filter(None, [*parts, fallen_words(before, after)])) or "No harm"
