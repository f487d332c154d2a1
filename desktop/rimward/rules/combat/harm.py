"""What a hit does to a person, and the conditions that it may leave."""

from dataclasses import replace

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.effect import Effect, Until
from rimward.rules.characters.grants import CheckGrant, Grants, Stat
from rimward.rules.characters.item import Quality
from rimward.rules.checks.modifier import Change
from rimward.rules.combat.hit import Hit
from rimward.rules.combat.injuries import with_strain
from rimward.rules.text import counted

PARRY_STRAIN = 3

CONDITIONS = {
    "Prone": "On the ground until a manoeuvre is spent on getting up.",
    "Disoriented": "Every check is a little harder.",
    "Staggered": "Takes no actions.",
    "Immobilised": "Takes no manoeuvres.",
    "Burning": "Takes the weapon's base damage again at the start of each turn.",
}
_LEFT_BY = {
    "knockdown": "Prone",
    "disorient": "Disoriented",
    "concussive": "Staggered",
    "ensnare": "Immobilised",
    "burn": "Burning",
}


def condition(name: str, rounds: int = 0) -> Effect:
    """Rounds are the GM's to count; the end of the encounter clears it at the latest."""
    text = CONDITIONS.get(name, "") + (f" For {counted(rounds, 'round')}." if rounds else "")
    checks = (CheckGrant(Change.SETBACK),) if name == "Disoriented" else ()
    return Effect(name, Until.ENCOUNTER_ENDS, Grants(checks), text=text)


def with_condition(character: Character, effect: Effect) -> Character:
    """It takes the place of one of the same name, as nobody is prone twice."""
    others = (each for each in character.effects if each.is_injury or each.name != effect.name)
    return replace(character, effects=(*others, effect))


def afflicted(character: Character, quality: Quality) -> Character:
    """Stun N is that much strain, whatever the soak. Any other quality leaves a condition."""
    if quality.key == "stun" and quality.rating:
        return with_strain(character, quality.rating)
    known = _LEFT_BY.get(quality.key)
    return with_condition(character, condition(known, quality.rating) if known else condition(str(quality)))


def deflection(character: Character, *, melee: bool) -> tuple[str, int]:
    """Parry or Reflect, and what it takes off a hit: 0 for one who lacks it."""
    which = Stat.PARRY if melee else Stat.REFLECT
    ranks = totals.stat(character, which).value
    return which.label, ranks and 2 + ranks


def harmed(character: Character, amount: int, *, stun: bool = False) -> Character:
    return with_strain(character, amount) if stun else replace(character, wounds=character.wounds + amount)


def past_soak(character: Character, hit: Hit) -> int:
    """Soak counts once for a hit, on a minion group too."""
    return hit.through(totals.stat(character, Stat.SOAK).value)


def struck(character: Character, hit: Hit) -> Character:
    """With the strain that it costs to turn some of it aside."""
    after = harmed(character, past_soak(character, hit), stun=hit.stun)
    return with_strain(after, PARRY_STRAIN) if hit.turned else after


def passes_threshold(before: Character, after: Character) -> bool:
    """Whether the change costs the one critical injury of going down. Minions only fall."""
    return before.kind is not Kind.MINION and before.wounds <= totals.wound_limit(before) < after.wounds


def fallen_words(before: Character, after: Character) -> str:
    """`one falls`, `incapacitated`, or nothing."""
    fallen = totals.standing(before) - totals.standing(after)
    if fallen < 1:
        return ""
    if before.kind is not Kind.MINION:
        return "incapacitated"
    if not totals.standing(after):
        return "the last one falls" if fallen == 1 else f"the last {fallen} fall"
    return "one falls" if fallen == 1 else f"{fallen} fall"


def harm_words(before: Character, after: Character) -> str:
    """`6 wounds, one falls`. It names no soak or threshold, as players may read it."""
    wounds, strain = after.wounds - before.wounds, after.strain - before.strain
    parts = [counted(wounds, "wound") if wounds else "", f"{strain} strain" if strain else ""]
    parts += [each.name for each in after.effects if each not in before.effects]
    return ", ".join(filter(None, [*parts, fallen_words(before, after)])) or "No harm"
