"""Harming people, by an attack or by hand."""

from collections.abc import Callable
from dataclasses import replace

from rimward.operations.characters import edit_character
from rimward.operations.injuries import injure_if_felled
from rimward.operations.log import write_entry
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character
from rimward.rules.characters.character import Character
from rimward.rules.combat import harm
from rimward.rules.combat.conditions import condition, with_condition
from rimward.rules.limits import MAX_NUMBER
from rimward.rules.log import Entry, EntryKind
from rimward.rules.players.milestones import Happened, Milestone
from rimward.rules.text import clean_name, within
from rimward.storage.campaign import Campaign


def change_health(
    campaign: Campaign,
    character_id: str,
    cause: str,
    change: Callable[[Character], Character],
    words: Callable[[Character, Character], str] = harm.harm_words,
    parent_id: str | None = None,
    bonus: int | None = None,
    d100: int | None = None,
    *,
    may_injure: bool = True,
) -> Entry:
    """Changes a character's health, with a line in the log.

    One whose wounds pass the threshold also takes a critical injury, with the `bonus` if one is given.
    """
    before = character(campaign, character_id)
    title = f"{before.name} · {cause}"
    with campaign.step(title):
        after = edit_character(campaign, character_id, "health", change)
        if after.wounds != before.wounds and not rulebook(campaign).game.has_combat_rules:
            words = harm.health_words
        line = Entry(EntryKind.DAMAGE, campaign.clock(), title, words(before, after), about=(before.id,))
        if before.is_pc and harm.fallen_words(before, after):
            line = replace(line, milestones=(Milestone(Happened.WENT_DOWN, before.name),))
        line = write_entry(campaign, replace(line, parent_id=parent_id))
        if may_injure:
            injure_if_felled(campaign, before, bonus, d100, parent_id)
        return line


def hurt(
    campaign: Campaign, character_id: str, amount: int, *, strain: bool = False, d100: int | None = None
) -> Entry:
    """Deals wounds or strain by hand.

    `amount` is what is left after any soak. `d100` is a real roll for the injury of going down.
    """
    within(amount, 0, MAX_NUMBER, "Damage")
    cause = "Strain" if strain else "Damage"
    return change_health(
        campaign, character_id, cause, lambda old: harm.harmed(old, amount, stun=strain), d100=d100
    )


def deal_damage(
    campaign: Campaign, character_id: str, damage: int, *, stun: bool = False, d100: int | None = None
) -> Entry:
    """Deals a hit by hand, which soak lessens. `d100` is a real roll for the injury of going down."""
    within(damage, 0, MAX_NUMBER, "Damage")
    hit = harm.hit_by_hand(rulebook(campaign), character(campaign, character_id), damage, stun=stun)
    return change_health(
        campaign, character_id, "Strain" if stun else "Damage", lambda old: harm.struck(old, hit), d100=d100
    )


def add_condition(campaign: Campaign, character_id: str, name: str) -> Entry:
    effect = condition(clean_name(name, "A condition's name"))
    if not rulebook(campaign).game.has_combat_rules:
        effect = replace(effect, rules=(), text="")
    return change_health(campaign, character_id, "Condition", lambda old: with_condition(old, effect))


def change_health_by(
    campaign: Campaign,
    character_id: str,
    talent: str,
    change: Callable[[Character], Character],
    parent_id: str | None = None,
) -> Entry:
    """Changes a character's health by a talent or effect.

    Players read the title of an NPC's line, so there only the text names it.
    """
    if character(campaign, character_id).is_pc:
        return change_health(campaign, character_id, talent, change, harm.change_words, parent_id)
    return change_health(
        campaign,
        character_id,
        "Effect",
        change,
        lambda *sheets: f"{talent}: {harm.change_words(*sheets)}",
        parent_id,
    )
