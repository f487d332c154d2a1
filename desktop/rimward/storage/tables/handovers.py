"""What is kept of the files that go to the players and back."""

from sqlalchemy import Column
from sqlmodel import Field

from rimward.rules.handover.revisions import Revisions
from rimward.storage.notice import Topic
from rimward.storage.tables.row import Row
from rimward.storage.values import Value


class HandoverRow(Row, table=True):
    """The revisions of a character who has been sent or received.

    `heard` is when the latest accepted file was sent.
    """

    __tablename__ = Topic.HANDOVERS.value

    id: str = Field(primary_key=True, foreign_key="character.id", ondelete="CASCADE")
    heard: str
    past: Revisions = Field(sa_column=Column(Value(Revisions), nullable=False))


class SentRow(Row, table=True):
    """A character's revisions when it was last sent. It has no topic, as no undo can call a file back."""

    __tablename__ = "sent"
    id: str = Field(primary_key=True)
    past: Revisions = Field(sa_column=Column(Value(Revisions), nullable=False))
