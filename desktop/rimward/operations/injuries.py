"""Inflicting critical injuries. One is healed with `effects.remove_effect`."""

from dataclasses import replace

from rimward.operations.characters import edit_character
from rimward.operations.destiny import spend_destiny
from rimward.operations.log import write_entry
from rimward.queries.campaigns import overview, rulebook
from rimward.queries.characters import character
from rimward.queries.checks import side_of
from rimward.rules.characters.character import Character, Kind
from rimward.rules.combat.harm import fallen_words, passes_threshold
from rimward.rules.combat.injuries import Injury, injured, injury_additions, injury_for, sum_words
from rimward.rules.log import Entry, EntryKind
from rimward.rules.mechanisms.words import rules_words
from rimward.rules.players.milestones import Happened, Milestone
from rimward.rules.text import phrase, within
from rimward.storage.campaign import Campaign


def roll_injury(
    campaign: Campaign,
    character_id: str,
    bonus: int = 0,
    d100: int | None = None,
    parent_id: str | None = None,
    *,
    is_whole: bool = False,
) -> Entry:
    """Rolls a critical injury and inflicts it.

    The victim's injuries and talents add to the `bonus`, unless that `is_whole`. `d100` is a real roll.
    """
    d100 = campaign.random.randrange(100) + 1 if d100 is None else within(d100, 1, 100, "A d100")
    bonus += 0 if is_whole else sum(injury_additions(character(campaign, character_id)).values())
    return inflict_injury(campaign, character_id, injury_for(d100 + bonus), sum_words(d100, bonus), parent_id)


def injure_if_felled(
    campaign: Campaign,
    before: Character,
    bonus: int | None = None,
    d100: int | None = None,
    parent_id: str | None = None,
) -> None:
    """Rolls one critical injury if the wounds have passed the threshold since `before`.

    Call it after anything that may have cost wounds. A `bonus` is all that is added to the d100.
    """
    has_injuries = rulebook(campaign).game.has_combat_rules
    if has_injuries and passes_threshold(before, character(campaign, before.id)):
        roll_injury(campaign, before.id, bonus or 0, d100, parent_id, is_whole=bonus is not None)


def inflict_injury(
    campaign: Campaign, character_id: str, injury: Injury, rolled: str = "", parent_id: str | None = None
) -> Entry:
    """Gives a character a critical injury, with whatever it costs at once, and a line in the log."""
    victim, book = character(campaign, character_id), rulebook(campaign)
    d10 = campaign.random.randrange(10) + 1 if injury.weakens else 1
    side = side_of(campaign, victim)
    with campaign.step(f"Injure {victim.name}"):
        hurt = edit_character(campaign, victim.id, "injuries", lambda old: injured(old, injury, book, d10))
        if victim.kind is Kind.MINION:
            # The wounds would give away the threshold.
            text = f"{fallen_words(victim, hurt) or 'nobody falls'}.".capitalize()
        else:
            does = rules_words(injury.rules, book)
            text = phrase(rolled, f"{injury.name}: {hurt.effects[-1].text}", does and f"{does}.")
            if injury.flips_destiny and overview(campaign).destiny.points(side):
                spend_destiny(campaign, side)
        title = f"{victim.name} · Critical injury"
        # Players do not read which injury an NPC took.
        told = (Milestone(Happened.INJURED, victim.name, (injury.name,)),) if victim.is_pc else ()
        line = Entry(EntryKind.DAMAGE, campaign.clock(), title, text, about=(victim.id,), milestones=told)
        line = write_entry(campaign, replace(line, parent_id=parent_id))
        injure_if_felled(campaign, victim, parent_id=parent_id)
        return line
