"""Putting effects on characters, and letting them run out."""

from collections.abc import Callable
from dataclasses import replace

from rimward.operations.characters import edit_character
from rimward.rules.characters.effect import Effect, without_expired
from rimward.storage.campaign import Campaign


def add_effect(campaign: Campaign, character_id: str, effect: Effect) -> None:
    what = "injuries" if effect.is_injury else "effects"
    edit_character(campaign, character_id, what, lambda old: replace(old, effects=(*old.effects, effect)))


def remove_effect(campaign: Campaign, character_id: str, effect: Effect) -> None:
    """Takes an effect off a character, which is also how an injury is healed."""
    what = "injuries" if effect.is_injury else "effects"
    edit_character(
        campaign,
        character_id,
        what,
        lambda old: replace(old, effects=tuple(each for each in old.effects if each.id != effect.id)),
    )


def expire_effects(campaign: Campaign, character_id: str, is_over: Callable[[Effect], bool]) -> None:
    edit_character(
        campaign,
        character_id,
        "effects",
        lambda old: replace(old, effects=without_expired(old.effects, is_over)),
    )
