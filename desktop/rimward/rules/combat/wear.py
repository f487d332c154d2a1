"""What use does to a weapon: spent ammunition, a pause between shots, and damage from Sunder."""

from collections.abc import Iterable
from dataclasses import replace

from rimward.errors import Refusal
from rimward.rules.characters.character import Character, with_item
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item, ItemKind, Repair
from rimward.rules.characters.weapon import UNARMED, QualityKey, rating_of
from rimward.rules.combat.attack import AttackWeapon
from rimward.rules.combat.in_hand import idle_key
from rimward.rules.mechanisms.rule import Until
from rimward.rules.text import shortened


def after_firing(attacker: Character, weapons: Iterable[AttackWeapon], *, in_a_fight: bool) -> Character:
    """Counts a shot of each weapon with Limited Ammo, and in a fight lets a Slow-Firing one idle."""
    for weapon in weapons:
        item = next((each for each in attacker.items if each.id == weapon.id), None)
        if item and (shots := weapon.stats.rating(QualityKey.LIMITED_AMMO)):
            attacker = with_item(attacker, _fired(item, shots))
        if in_a_fight and (rounds := weapon.stats.rating(QualityKey.SLOW_FIRING)):
            # The turn in which it is fired counts one down too.
            idle = Effect(
                f"Not ready: {shortened(weapon.name, 60)}",
                Until.ROUNDS_PASS,
                key=idle_key(weapon.id),
                rounds=rounds + 1,
            )
            attacker = replace(
                attacker, effects=(*(each for each in attacker.effects if each.key != idle.key), idle)
            )
    return attacker


def _fired(item: Item, shots: int) -> Item:
    """Of several, such as grenades, the next is taken up as one is spent."""
    if item.fired + 1 >= shots and item.count > 1:
        return replace(item, count=item.count - 1, fired=0)
    return replace(item, fired=min(item.fired + 1, shots))


def reloaded(item: Item) -> Item:
    if item.reloads == 0:
        raise Refusal(f"There is no reload left for {item.name}.")
    return replace(item, fired=0, reloads=item.reloads and item.reloads - 1)


def open_to_sunder(victim: Character) -> list[Item]:
    """What the victim holds that can still be damaged, weapons first. Cortosis cannot be."""
    held = (
        each
        for each in victim.holdings.items
        if each.in_use and each.kind is not ItemKind.ARMOUR and each.repair is not Repair.DESTROYED
    )
    return sorted(
        (
            each
            for each in held
            if each.key != UNARMED and not rating_of(each.all_qualities, QualityKey.CORTOSIS)
        ),
        key=lambda each: not each.weapon,
    )
