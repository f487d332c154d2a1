"""The campaign's talents and items, kept for reuse."""

from sqlmodel import col, select

from rimward.queries.remembered import remembered
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Talent
from rimward.storage.campaign import Campaign
from rimward.storage.tables import ItemRow, TalentRow


def library_entries(campaign: Campaign) -> list[Talent | Item]:
    return [*library_talents(campaign), *library_items(campaign)]


@remembered
def library_talents(campaign: Campaign) -> tuple[Talent, ...]:
    with campaign.reading() as session:
        return tuple(session.exec(select(col(TalentRow.talent)).order_by(TalentRow.search, TalentRow.id)))


@remembered
def library_items(campaign: Campaign) -> tuple[Item, ...]:
    with campaign.reading() as session:
        return tuple(session.exec(select(col(ItemRow.item)).order_by(ItemRow.search, ItemRow.id)))
