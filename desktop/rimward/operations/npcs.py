"""Adding NPCs that come ready-made, from a pasted stat block or a few words."""

from collections.abc import Sequence
from dataclasses import replace

from rimward.errors import Refusal
from rimward.operations.campaigns import change_rules
from rimward.operations.characters import add_character, set_in_scene, unused_name
from rimward.queries.campaigns import rulebook
from rimward.rules.characters.character import Character, fitted
from rimward.rules.rulebook import Skill
from rimward.rules.text import clean_name, counted
from rimward.storage.campaign import Campaign


def add_npcs(
    campaign: Campaign, sheets: Sequence[Character], in_scene: bool = False, skills: Sequence[Skill] = ()
) -> list[Character]:
    """Adds NPCs as one undo step, each under a name that nobody has.

    Those of the `skills` that the campaign lacks join its rules.
    """
    if not sheets:
        raise Refusal("There is nobody to add.")
    added: list[Character] = []
    with campaign.step(
        f"Add {clean_name(sheets[0].name) if len(sheets) == 1 else counted(len(sheets), 'NPC')}"
    ):
        book = rulebook(campaign)
        if new := [each for each in skills if each.key not in book.skill]:
            change_rules(campaign, book := replace(book, skills=(*book.skills, *new)))
        for sheet in sheets:
            name = unused_name(campaign, clean_name(sheet.name), also=[each.name for each in added])
            added.append(add_character(campaign, fitted(replace(sheet, name=name), book)))
            if in_scene:
                set_in_scene(campaign, sheet.id, True)
    return added
