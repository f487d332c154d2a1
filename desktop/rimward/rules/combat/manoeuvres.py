"""The manoeuvres that leave something behind on a sheet, and how that ends."""

from dataclasses import replace
from enum import StrEnum

from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.modifier import Change
from rimward.rules.combat.conditions import condition, with_condition
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import ONE, Amount, Per, Rule, Until
from rimward.rules.mechanisms.when import Fact, Moment, When

COVER, AIMING, CALLED, GUARDED, ASSISTED, PRONE = (
    "COVER",
    "AIMING",
    "CALLEDSHOT",
    "GUARDED",
    "ASSISTED",
    "PRONE",
)
# Any other activity spoils these, and so does damage past soak.
AIMS = (AIMING, CALLED)
# These wait for a check, but not beyond the fight.
WAITING = (*AIMS, ASSISTED)
_IN_AN_ATTACK = When(needs=(Fact.ATTACK,))


class Manoeuvre(StrEnum):
    AIM = "Aim"
    CALLED_SHOT = "Called shot"
    COVER = "Take cover"
    STURDY_COVER = "Take sturdy cover"
    GUARD = "Guarded stance"
    PRONE = "Drop prone"
    RISE = "Stand up"
    OTHER = "Another manoeuvre"

    @property
    def told(self) -> str:
        return _TOLD[self][0]

    @property
    def hint(self) -> str:
        return _TOLD[self][1]


_TOLD = {
    Manoeuvre.AIM: ("Aims.", "A Boost on the next attack, and twice running two"),
    Manoeuvre.CALLED_SHOT: ("Calls a shot.", "2 Setback on the next attack, and twice running one"),
    Manoeuvre.COVER: ("Takes cover.", "Ranged defence 1, until it is left"),
    Manoeuvre.STURDY_COVER: ("Takes sturdy cover.", "Ranged defence 2, until it is left"),
    Manoeuvre.GUARD: (
        "Takes a guarded stance.",
        "Melee defence 1 and a Setback to attack, through the next turn",
    ),
    Manoeuvre.PRONE: ("Drops prone.", "Harder to shoot, and easier to strike"),
    Manoeuvre.RISE: ("Stands up.", "No longer prone"),
    Manoeuvre.OTHER: ("Makes a manoeuvre.", "Draw a weapon, open a door, mount up"),
}


def has(sheet: Character, key: str) -> bool:
    return any(each.key == key for each in sheet.effects)


def without(sheet: Character, *keys: str) -> Character:
    kept = tuple(each for each in sheet.effects if each.is_injury or each.key not in keys)
    return sheet if kept == sheet.effects else replace(sheet, effects=kept)


def _sets(defence: Stat, n: int = 1) -> Rule:
    return Rule(Does.SETS_DEFENCE, Amount(n, Per.ONCE), defence)


def in_cover(sheet: Character, defence: int = 1) -> Character:
    name = "In cover" if defence == 1 else "In sturdy cover"
    return with_condition(
        sheet, Effect(name, Until.ENCOUNTER_ENDS, (_sets(Stat.RANGED_DEFENCE, defence),), key=COVER)
    )


def _aiming(sheet: Character, key: str) -> Character:
    again = has(sheet, key)
    name, change, n = (
        ("Aim", Change.BOOST, 1 + again) if key == AIMING else ("Called shot", Change.SETBACK, 2 - again)
    )
    rules = (Rule(change, Amount(n, Per.ONCE), when=_IN_AN_ATTACK),)
    return with_condition(without(sheet, *AIMS), Effect(name, Until.NEXT_CHECK, rules, key=key))


def after(sheet: Character, manoeuvre: Manoeuvre) -> Character:
    if manoeuvre in (Manoeuvre.AIM, Manoeuvre.CALLED_SHOT):
        return _aiming(sheet, AIMING if manoeuvre is Manoeuvre.AIM else CALLED)
    sheet = without(sheet, *AIMS)
    match manoeuvre:
        case Manoeuvre.COVER | Manoeuvre.STURDY_COVER:
            return in_cover(sheet, 1 + (manoeuvre is Manoeuvre.STURDY_COVER))
        case Manoeuvre.GUARD:
            rules = (_sets(Stat.MELEE_DEFENCE), Rule(Change.SETBACK, ONE, when=_IN_AN_ATTACK))
            # The turn in which it is taken counts one down too.
            stance = Effect("Guarded", Until.ROUNDS_PASS, rules, key=GUARDED, rounds=2)
            return with_condition(without(sheet, GUARDED), stance)
        case Manoeuvre.PRONE:
            return with_condition(sheet, condition("Prone"))
        case Manoeuvre.RISE:
            return without(sheet, PRONE)
    return sheet


def assisted(sheet: Character) -> Character:
    """Gives a Boost for the next check, on top of any other help."""
    help_ = Effect("Assisted", Until.NEXT_CHECK, (Rule(Change.BOOST, ONE),), key=ASSISTED)
    return replace(sheet, effects=(*sheet.effects, help_))


def exposed(sheet: Character) -> Character:
    """One who shoots while engaged with a foe is easier to strike, until their next turn."""
    rule = Rule(Change.BOOST, ONE, when=When(Moment.AGAINST, needs=(Fact.MELEE,)))
    return with_condition(sheet, Effect("Shot in a melee", Until.NEXT_TURN, (rule,), key="EXPOSED"))
