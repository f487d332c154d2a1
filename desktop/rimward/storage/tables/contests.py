"""The contest and the chase."""

from sqlalchemy import Column
from sqlmodel import Field

from rimward.rules.checks.contest_setup import ContestSetup
from rimward.rules.vehicles.chase import Chase
from rimward.storage.notice import Topic
from rimward.storage.tables.row import Row
from rimward.storage.values import Value


class ContestRow(Row, table=True):
    """The contest that is being set up. There is at most one."""

    __tablename__ = Topic.CONTEST.value
    id: str = Field(primary_key=True)
    contest: ContestSetup = Field(sa_column=Column(Value(ContestSetup), nullable=False))


class ChaseRow(Row, table=True):
    """The campaign's chase. There is at most one."""

    __tablename__ = Topic.CHASE.value

    id: str = Field(primary_key=True)
    chase: Chase = Field(sa_column=Column(Value(Chase), nullable=False))
