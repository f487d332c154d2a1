"""What has been deleted and can be brought back."""

from datetime import datetime

from sqlmodel import col, select

from rimward.frozen import frozen
from rimward.storage.campaign import Campaign
from rimward.storage.tables.bin import BinRow


@frozen
class Binned:
    id: str
    name: str
    kind: str
    deleted: datetime


def binned(campaign: Campaign) -> tuple[Binned, ...]:
    """The things in the bin, the latest first."""
    query = select(col(BinRow.id), col(BinRow.name), col(BinRow.kind), col(BinRow.deleted))
    with campaign.reading() as session:
        found = [Binned(*row[:3], datetime.fromisoformat(row[3])) for row in session.exec(query)]
    return tuple(sorted(found, key=lambda each: (each.deleted, each.name), reverse=True))


def binned_ids(campaign: Campaign) -> frozenset[str]:
    """The ids that the things in the bin had."""
    with campaign.reading() as session:
        return frozenset(session.exec(select(col(BinRow.thing_id))))
