"""What has been deleted and can be brought back."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, select

from rimward.storage.bin import contents_of, value_of
from rimward.storage.campaign import Campaign
from rimward.storage.tables import BinRow


@dataclass(frozen=True)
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


def binned_values(campaign: Campaign, ids: Collection[str]) -> dict[str, object]:
    """What those of these ids that are in the bin stood for."""
    with campaign.reading() as session:
        rows = session.exec(select(BinRow).where(col(BinRow.thing_id).in_(ids)))
        return {each.thing_id: value_of(contents_of(each).rows[0]) for each in rows}
