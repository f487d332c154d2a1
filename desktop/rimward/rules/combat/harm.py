"""What a hit does to a person or a vehicle."""

from collections.abc import Iterable
from dataclasses import replace
from typing import overload

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.weapon import QualityKey
from rimward.rules.combat.health import lessened, when_hit, with_strain, with_wounds
from rimward.rules.combat.hit import Hit
from rimward.rules.combat.manoeuvres import AIMS, without
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.occasion import NO_CHECK, Occasion
from rimward.rules.mechanisms.offers import Gathered, Result
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted, listed
from rimward.rules.vehicles.critical_hits import current
from rimward.rules.vehicles.piloting import damaged
from rimward.rules.vehicles.vehicle import Vehicle

NO_HARM, NO_HEALING = "No harm", "Heals nothing"


def defended(
    target: Character | Vehicle, hit: Hit, occasion: Occasion = NO_CHECK, reactions: Iterable[Result] = ()
) -> Hit:
    """The hit after what the target has against it, such as Resolve or Cortosis, and any `reactions`."""
    if isinstance(target, Vehicle):
        return hit
    found = Gathered((*when_hit(target, occasion).counted, *reactions))
    ignored = {each.what for each in found.counted if each.does is Does.IGNORES_QUALITY}
    return replace(
        hit,
        pierce=0 if QualityKey.PIERCE in ignored else hit.pierce,
        breach=0 if QualityKey.BREACH in ignored else hit.breach,
        turned=found.total(Does.TURN_ASIDE),
        more_soak=found.total(Does.MORE_SOAK),
        less_strain=found.total(Does.LESS_STRAIN),
    )


def harmed(character: Character, amount: int, *, stun: bool = False) -> Character:
    return with_strain(character, amount) if stun else with_wounds(character, amount)


def through(target: Character | Vehicle, hit: Hit) -> int:
    """What gets past soak or armour. Soak counts once for a hit, on a minion group too."""
    if isinstance(target, Vehicle):
        return hit.past_armour(current(target).armour)
    if hit.droids_only and not totals.is_droid(target):
        return 0
    return hit.past_soak(totals.stat(target, Stat.SOAK).value)


def working(target: Character | Vehicle, hit: Hit) -> str:
    """The sum that `through` does, in words."""
    if isinstance(target, Vehicle):
        return hit.armour_working(current(target).armour)
    if hit.droids_only and not totals.is_droid(target):
        return "harms only droids, though cybernetics fail"
    words = hit.soak_working(totals.stat(target, Stat.SOAK).value)
    return words + (f", then {hit.less_strain} less strain" if hit.stun and hit.less_strain else "")


def hit_by_hand(book: Rulebook, target: Character, damage: int, *, stun: bool = False) -> Hit:
    """Damage that the GM deals without an attack. It passes any soak in a game that has none."""
    pierce = 0 if book.game.has_combat_rules else totals.stat(target, Stat.SOAK).value
    return defended(target, Hit(damage, pierce, stun=stun))


@overload
def struck(target: Character, hit: Hit) -> Character: ...
@overload
def struck(target: Vehicle, hit: Hit) -> Vehicle: ...
def struck(target: Character | Vehicle, hit: Hit) -> Character | Vehicle:
    """The target after a hit. This is the one route from any hit to its harm.

    A vehicle takes system strain from an ion weapon, and nothing from any other stunning one.
    """
    amount = through(target, hit)
    if isinstance(target, Vehicle):
        if hit.ion:
            return damaged(target, strain=amount)
        return target if hit.stun else damaged(target, hull=amount)
    target = without(target, *AIMS) if amount else target
    return harmed(target, lessened(amount, hit.less_strain) if hit.stun else amount, stun=hit.stun)


def enough_to_fell(target: Character | Vehicle, hit: Hit) -> int:
    """How much of such a hit must get through to take the target out of the fight, or one of a group."""
    if isinstance(target, Vehicle):
        now = current(target)
        return 1 + max(
            now.strain_threshold - now.system_strain if hit.ion else now.hull_threshold - now.hull_trauma, 0
        )
    if hit.stun and target.has_strain:
        left = totals.stat(target, Stat.STRAIN_THRESHOLD).value - target.strain
    elif target.kind is Kind.MINION:
        each = totals.stat(target, Stat.WOUND_THRESHOLD).value
        left = (target.group_size - totals.standing(target) + 1) * each - target.wounds
    else:
        left = totals.wound_limit(target) - target.wounds
    return left + 1 + hit.less_strain * hit.stun if left > 0 else 1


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
    return ", ".join(filter(None, [*parts, fallen_words(before, after)])) or NO_HARM


def change_words(before: Character, after: Character) -> str:
    """Any change of health in words, for better or for worse."""
    worse = replace(after, wounds=max(after.wounds, before.wounds), strain=max(after.strain, before.strain))
    better = replace(after, wounds=min(after.wounds, before.wounds), strain=min(after.strain, before.strain))
    # An effect that only changed is not told as healed.
    kept = {*AIMS, *(each.key for each in after.effects)}
    healing = healing_words(
        replace(before, effects=tuple(each for each in before.effects if each.key not in kept)), better
    )
    said = [harm_words(before, worse), healing]
    return ". ".join(each for each in said if each not in (NO_HARM, NO_HEALING)) or "No change"


def health_words(before: Character, after: Character) -> str:
    """A change of wounds in the d20 game, which counts health: `Loses 4 health`."""
    lost = after.wounds - before.wounds
    change = f"{'Loses' if lost > 0 else 'Regains'} {abs(lost)} health"
    return ", ".join(filter(None, [change, fallen_words(before, after)]))


def healing_words(before: Character, after: Character) -> str:
    wounds, strain = before.wounds - after.wounds, before.strain - after.strain
    parts = [counted(wounds, "wound") if wounds else "", f"{strain} strain" if strain else ""]
    parts += [each.name for each in before.effects if each not in after.effects]
    return f"Heals {listed([each for each in parts if each])}" if any(parts) else NO_HEALING


def hurts(target: Character | Vehicle, hit: Hit) -> bool:
    """Whether anything gets past soak or armour, which a critical needs."""
    return struck(target, hit) != target if isinstance(target, Vehicle) else through(target, hit) > 0
