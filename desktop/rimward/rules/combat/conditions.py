"""Conditions, and the weapon qualities that leave them."""

from dataclasses import replace

from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import Effect, Until, effect_key
from rimward.rules.characters.item import Quality, QualityKey
from rimward.rules.combat.injuries import with_strain
from rimward.rules.definitions.stock import Condition, stock_conditions, stock_qualities
from rimward.rules.text import counted


def condition(name: str, rounds: int = 0) -> Effect:
    """Makes a condition, stock or the GM's own, which lasts until the encounter ends at the latest."""
    stock = stock_conditions().get(key := effect_key(name), Condition(key, name))
    text = stock.text + (f" For {counted(rounds, 'round')}." if rounds else "")
    return Effect(name, Until.ENCOUNTER_ENDS, stock.grants, text=text, key=key)


def with_condition(character: Character, effect: Effect) -> Character:
    """Adds it in place of any of its kind, as nobody is prone twice."""
    others = (each for each in character.effects if each.is_injury or each.key != effect.key)
    return replace(character, effects=(*others, effect))


def afflicted(character: Character, quality: Quality) -> Character:
    """Applies an activated quality. Stun N is N strain, unsoaked; the others leave a condition."""
    if quality.key == QualityKey.STUN and quality.rating:
        return with_strain(character, quality.rating)
    known = stock_qualities().get(quality.key)
    if known and known.leaves:
        return with_condition(character, condition(stock_conditions()[known.leaves].name, quality.rating))
    return with_condition(character, condition(str(quality)))
