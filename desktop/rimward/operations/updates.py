"""Bringing a sheet's copies up to date with the library."""

from collections.abc import Collection
from dataclasses import replace

from rimward.operations.characters import edit_character
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character
from rimward.queries.library import sheet_updates
from rimward.rules.definitions.sources import updated
from rimward.storage.campaign import Campaign


def update_entries(
    campaign: Campaign, character_id: str, ids: Collection[str], *, keep_text: bool = False
) -> None:
    """Updates the entries with these ids. What an import knew only by key is completed for everybody."""
    # Late, as a sheet opens without the importers.
    from rimward.operations.importing import complete_characters

    with campaign.step(f"Update {character(campaign, character_id).name} from the library"):
        if any(each.completes and each.old.id in ids for each in sheet_updates(campaign, character_id)):
            complete_characters(campaign)
        chosen = [each for each in sheet_updates(campaign, character_id) if each.old.id in ids]
        if keep_text:
            chosen = [replace(each, new=replace(each.new, text=each.old.text)) for each in chosen]
        edit_character(campaign, character_id, "sheet", lambda old: updated(old, rulebook(campaign), chosen))
