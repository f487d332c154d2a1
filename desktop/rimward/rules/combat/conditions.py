"""Conditions, and how effects run out in a fight."""

from dataclasses import replace

from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import Effect, effect_key, without_expired
from rimward.rules.definitions.stock import Condition, stock_conditions
from rimward.rules.mechanisms.rule import Amount, Per, Until


def condition(name: str, rounds: int = 0, strength: int = 1) -> Effect:
    """Makes a condition, stock or the GM's own, which lasts until the encounter ends at the latest.

    Its `strength` stands for ranks in its rules: for Burning, the damage.
    """
    stock = stock_conditions().get(key := effect_key(name), Condition(key, name))
    rules = tuple(
        replace(each, amount=Amount(each.amount.n * strength)) if each.amount.per is Per.RANK else each
        for each in stock.rules
    )
    until = Until.ROUNDS_PASS if rounds else Until.ENCOUNTER_ENDS
    return Effect(name, until, rules, text=stock.text, key=key, rounds=rounds)


def with_condition(character: Character, effect: Effect) -> Character:
    """Adds it in place of any of its kind, as nobody is prone twice. Rounds add up."""
    alike = [each for each in character.effects if not each.is_injury and each.key == effect.key]
    if effect.until is Until.ROUNDS_PASS:
        effect = replace(effect, rounds=effect.rounds + sum(each.rounds for each in alike))
    return replace(character, effects=(*(each for each in character.effects if each not in alike), effect))


def after_turn(character: Character) -> Character:
    """Counts down the effects that last some rounds, as their holder's turn ends."""
    effects = (
        replace(each, rounds=max(each.rounds - 1, 0)) if each.until is Until.ROUNDS_PASS else each
        for each in character.effects
    )
    return replace(
        character,
        effects=without_expired(
            tuple(effects), lambda each: each.until is Until.ROUNDS_PASS and not each.rounds
        ),
    )
