"""The usual things to buy with a roll's symbols, and what each does to a character."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import Effect, effect_key
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.record import Attempt
from rimward.rules.combat.conditions import condition
from rimward.rules.combat.health import with_strain
from rimward.rules.mechanisms.rule import Rule, Until
from rimward.rules.rolling.dice import Symbol
from rimward.rules.text import shortened


class Aim(Enum):
    """Whom a spend usually falls on."""

    ROLLER = auto()
    NEXT_ALLY = auto()
    ALLY = auto()
    ROLLER_OR_ALLY = auto()
    OPPONENT = auto()


@dataclass(frozen=True)
class Spend:
    """One usual thing to buy with symbols.

    `label` is for a button and `spend_words` for the log, where `{}` is the name of whoever it falls on.
    """

    cost: str
    label: str
    spend_words: str
    aim: Aim = Aim.ROLLER
    strain: int = 0
    # What waits for the next check.
    change: Change | None = None
    condition: str = ""


_BOOST, _SETBACK = "A Boost for {}'s next check", "A Setback for {}'s next check"
_HARDER = "The difficulty of {}'s next check is upgraded"
RUN_DRY = Spend("d", "Weapon runs dry", "{}'s weapon runs dry", condition="Weapon run dry")
_LIGHT_PIP, _DARK_PIP = (
    Spend("l", "Use a light pip", "{} uses a light pip"),
    Spend("n", "Use a dark pip", "{} uses a dark pip"),
)
USUAL = (
    Spend("x", "Upgrade", "An upgrade for {}'s next check", Aim.ALLY, change=Change.UPGRADE),
    Spend("x", "Upgrade against", _HARDER, Aim.OPPONENT, change=Change.UPGRADE_DIFFICULTY),
    Spend("d", "Upgrade against", _HARDER, Aim.ROLLER_OR_ALLY, change=Change.UPGRADE_DIFFICULTY),
    RUN_DRY,
    Spend("a", "Recover 1 strain", "{} recovers 1 strain", strain=-1),
    Spend(
        "a", "Boost the next ally", "A Boost for the next ally to roll", Aim.NEXT_ALLY, change=Change.BOOST
    ),
    Spend("aa", "Free manoeuvre", "{} takes a free manoeuvre"),
    Spend("aa", "Setback for", _SETBACK, Aim.OPPONENT, change=Change.SETBACK),
    Spend("aa", "Boost", _BOOST, Aim.ALLY, change=Change.BOOST),
    Spend("t", "1 strain", "{} takes 1 strain", strain=1),
    Spend("tt", "Boost", _BOOST, Aim.OPPONENT, change=Change.BOOST),
    Spend("tt", "Setback for", _SETBACK, Aim.ROLLER_OR_ALLY, change=Change.SETBACK),
    Spend("ttt", "Fall prone", "{} falls prone", condition="Prone"),
)
_STANDS_IN = {"a": "x", "t": "d"}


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


def would_matter(spend: Spend, sheet: Character) -> bool:
    if spend.strain < 0:
        return sheet.has_strain and sheet.strain > 0
    if spend == RUN_DRY and not any(item.weapon for item in sheet.items):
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
    words = spend.spend_words.format(name)
    if sheet and spend.strain > 0 and not sheet.has_strain:
        return f"{words}, as a wound"
    is_conflict = sheet and spend.cost == Symbol.DARK and sheet.is_pc
    return f"{words} {'and' if spend.strain else 'for'} 1 Conflict" if is_conflict else words
