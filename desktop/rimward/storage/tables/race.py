"""The race."""

from sqlalchemy import Column
from sqlmodel import Field

from rimward.rules.race.event import RaceEvent
from rimward.storage.notice import Topic
from rimward.storage.tables.row import Row
from rimward.storage.values import Value


class RaceRow(Row, table=True):
    """The campaign's race. There is at most one."""

    __tablename__ = Topic.RACE.value

    id: str = Field(primary_key=True)
    event: RaceEvent = Field(sa_column=Column(Value(RaceEvent), nullable=False))
