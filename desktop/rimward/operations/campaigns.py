"""Making a campaign and changing its rules."""

from dataclasses import replace
from pathlib import Path

from rimward.errors import Refusal
from rimward.operations.characters import store_character
from rimward.queries.campaigns import campaign_row
from rimward.queries.characters import all_characters
from rimward.rules.characters.character import fitted
from rimward.rules.checks.destiny import Destiny
from rimward.rules.games import GameKey
from rimward.rules.limits import new_id
from rimward.rules.rulebook import Rulebook, valid_rulebook
from rimward.rules.text import clean_name
from rimward.storage.campaign import Campaign
from rimward.storage.stock import stock_rulebook
from rimward.storage.tables.campaign import CampaignRow


def create_campaign(path: Path, name: str, game: GameKey, *, gated: bool = False) -> None:
    """Makes the file; `Campaign(path)` opens it. A game that is always gated stays so."""
    stock = stock_rulebook(game)
    book = replace(stock, gated=gated or stock.gated)
    name = clean_name(name, "A campaign's name")
    Campaign.create_file(path, CampaignRow(id=new_id(), name=name, rulebook=book, destiny=Destiny()))


def rename_campaign(campaign: Campaign, name: str) -> None:
    with campaign.step("Rename the campaign", "campaign name") as session:
        campaign_row(session).name = clean_name(name, "A campaign's name")


def change_rules(campaign: Campaign, book: Rulebook, step: str = "Change the campaign's rules") -> list[str]:
    """Replaces the rulebook, and fits every character to it.

    No bubble is emptied: levels are raised to fit, and a sentence is given for each that was.
    """
    book = valid_rulebook(book)
    raised = []
    with campaign.step(step) as session:
        row = campaign_row(session)
        if book.game_key is not row.rulebook.game_key:
            raise Refusal("A campaign cannot change its game.")
        row.rulebook = book
        for character in all_characters(campaign, with_copies=True):
            changed = store_character(session, fitted(character, book), book)
            if changed.level != character.level:
                raised.append(f"{character.name} is now level {changed.level}, to keep every filled bubble.")
    return raised
