"""What belongs to the campaign as a whole."""

from sqlmodel import Session, select

from rimward.errors import Damaged
from rimward.frozen import frozen
from rimward.queries.remembered import remembered
from rimward.rules.checks.destiny import Destiny
from rimward.rules.rulebook import Rulebook
from rimward.storage.campaign import Campaign
from rimward.storage.tables.campaign import CampaignRow


@frozen
class Overview:
    id: str
    name: str
    rulebook: Rulebook
    destiny: Destiny
    for_player: bool


def campaign_row(session: Session) -> CampaignRow:
    row = session.exec(select(CampaignRow)).first()
    if row is None:
        raise Damaged("The campaign is damaged: its name and rules are missing.")
    return row


@remembered
def overview(campaign: Campaign) -> Overview:
    with campaign.reading() as session:
        row = campaign_row(session)
        return Overview(row.id, row.name, row.rulebook, row.destiny, row.for_player)


@remembered
def rulebook(campaign: Campaign) -> Rulebook:
    # Without the row, `overview` says that the campaign is damaged.
    return campaign.value_of(CampaignRow.rulebook) or overview(campaign).rulebook
