"""The party's stash and the vehicles' holds."""

from sqlalchemy import Column
from sqlmodel import Field

from rimward.rules.loot.stash import Stash
from rimward.storage.notice import Topic
from rimward.storage.tables.row import Row
from rimward.storage.values import Value


class StashRow(Row, table=True):
    """The party's stash, or the hold of a vehicle."""

    __tablename__ = Topic.STASHES.value

    id: str = Field(primary_key=True)
    vehicle_id: str | None = Field(default=None, foreign_key="vehicle.id", ondelete="CASCADE")
    stash: Stash = Field(sa_column=Column(Value(Stash), nullable=False))
