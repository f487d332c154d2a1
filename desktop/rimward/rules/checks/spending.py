"""Which list of spends fits a roll, how one is paid for, and what it does to a character."""

from dataclasses import replace

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import Effect, effect_key
from rimward.rules.characters.weapon import MELEE_SKILLS
from rimward.rules.checks.record import Attempt
from rimward.rules.checks.spends import RUN_DRY, Aim, Setting, Spend
from rimward.rules.combat.conditions import condition
from rimward.rules.combat.health import with_strain
from rimward.rules.mechanisms.occasion import NO_CHECK
from rimward.rules.mechanisms.rule import Rule, Until
from rimward.rules.mechanisms.when import Fact
from rimward.rules.rolling.dice import Symbol
from rimward.rules.text import shortened
from rimward.rules.vehicles.crew import GUNNERY, PILOTING

_LIGHT_PIP, _DARK_PIP = (
    Spend("light pip", "l", "Use a light pip", "{} uses a light pip"),
    Spend("dark pip", "n", "Use a dark pip", "{} uses a dark pip"),
)
_SOCIAL_SKILLS = ("CHARM", "COERC", "DECEP", "LEAD", "NEG")
_STANDS_IN = {"a": "x", "t": "d"}


def setting_of(roller: Attempt, *, is_fighting: bool) -> Setting:
    """Which list fits a roll. `is_fighting` says that the roller is in the running encounter."""
    occasion = roller.occasion or NO_CHECK
    is_gunnery = occasion.skill == GUNNERY and Fact.PERSONAL not in occasion.facts
    if is_gunnery or occasion.skill in PILOTING or Fact.MOUNTED in occasion.facts:
        return Setting.SPACE
    if _is_attack(roller):
        return Setting.COMBAT
    if occasion.skill in _SOCIAL_SKILLS:
        return Setting.SOCIAL
    return Setting.COMBAT if is_fighting else Setting.GENERAL


def _is_attack(roller: Attempt) -> bool:
    return bool(roller.attack) or Fact.ATTACK in (roller.occasion or NO_CHECK).facts


def _shoots(roller: Attempt, sheet: Character) -> bool:
    if roller.attack:
        return not all(each.is_melee for each in roller.attack.weapons)
    is_a_shot = _is_attack(roller) and (roller.occasion or NO_CHECK).skill not in MELEE_SKILLS
    return is_a_shot and any(item.weapon for item in sheet.items)


def payment(cost: str, unspent: str) -> str | None:
    """The symbols that would pay a cost, or None if too few are left.

    They are the cost itself, or else one Triumph for any Advantage and one Despair for any Threat.
    """
    if unspent.count(cost[0]) >= len(cost):
        return cost
    instead = _STANDS_IN.get(cost[0])
    return instead if instead and instead in unspent else None


def pip_spends(sheet: Character | None) -> tuple[Spend, Spend]:
    """How a character uses Force pips: first those of their own side, which are free, and then the others."""
    free, other = (
        (_DARK_PIP, _LIGHT_PIP) if sheet and totals.uses_dark_side(sheet) else (_LIGHT_PIP, _DARK_PIP)
    )
    return free, replace(other, spend_words=f"{other.spend_words} for 1 strain", strain=1)


def must_flip(spend: Spend, roller: Attempt) -> bool:
    """Whether the spend flips a Destiny point. One point pays for all of a roll's pips of the other side."""
    is_other_side = spend.cost in (Symbol.LIGHT, Symbol.DARK) and spend.strain > 0
    return is_other_side and not any(spend.cost in each.symbols for each in roller.spent)


def would_matter(spend: Spend, sheet: Character, roller: Attempt) -> bool:
    if spend.strain < 0:
        return sheet.has_strain and sheet.strain > 0
    if spend.condition == RUN_DRY and not _shoots(roller, sheet):
        return False
    return all(effect.key != effect_key(spend.condition) for effect in sheet.effects)


def spend_effect(spend: Spend, roller: str, paid: str) -> Effect | None:
    """The effect that a spend leaves, if any.

    That is a condition, or a die that waits under a name such as `Kessa's Advantage`.
    """
    if not spend.change:
        return condition(spend.condition) if spend.condition else None
    name = f"{shortened(roller, 40) or 'A roll'}'s {Symbol(paid[0]).label}"
    name += ", for the next ally" if spend.aim is Aim.NEXT_ALLY else ""
    return Effect(name, Until.NEXT_CHECK, (Rule(spend.change),))


def affected(sheet: Character, spend: Spend, effect: Effect | None) -> Character:
    """The sheet with a spend's strain, Conflict and effect applied."""
    conflict = sheet.conflict + (spend.cost == Symbol.DARK and sheet.is_pc)
    effects = (*sheet.effects, effect) if effect else sheet.effects
    return replace(with_strain(sheet, spend.strain), conflict=conflict, effects=effects)


def spend_words(spend: Spend, name: str, sheet: Character | None) -> str:
    """What the log says of a spend that falls on `name`."""
    if spend.spend_words:
        words = spend.spend_words.replace("{}", name)
    else:
        words = spend.label if spend.aim is Aim.NEXT_ALLY else f"{name}: {spend.label}"
    if sheet and spend.strain > 0 and not sheet.has_strain:
        return f"{words}, as a wound"
    is_conflict = sheet and spend.cost == Symbol.DARK and sheet.is_pc
    return f"{words} {'and' if spend.strain else 'for'} 1 Conflict" if is_conflict else words
