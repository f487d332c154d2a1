"""The Destiny pool."""

from rimward.operations.log import write_entry
from rimward.queries.campaigns import campaign_row
from rimward.rules.checks.destiny import Destiny, Side
from rimward.rules.log import Entry, EntryKind
from rimward.storage.campaign import Campaign


def set_destiny(campaign: Campaign, destiny: Destiny) -> None:
    with campaign.step("Change the Destiny pool", "destiny") as session:
        campaign_row(session).destiny = destiny


def spend_destiny(campaign: Campaign, *sides: Side) -> None:
    """Flips the points as part of whatever they pay for."""
    with campaign.step("Spend Destiny") as session:
        row = campaign_row(session)
        row.destiny = row.destiny.spend(*sides)


def flip_destiny(campaign: Campaign, side: Side) -> None:
    text = "The players flip a light point" if side is Side.LIGHT else "The GM flips a dark point"
    with campaign.step(f"Flip a {side} Destiny point"):
        spend_destiny(campaign, side)
        write_entry(campaign, Entry(EntryKind.DESTINY, campaign.clock(), "Destiny", text))


def add_destiny(campaign: Campaign, light: int, dark: int) -> None:
    with campaign.step("Change the Destiny pool") as session:
        row = campaign_row(session)
        row.destiny = Destiny(row.destiny.light + light, row.destiny.dark + dark)
