"""The log."""

from sqlalchemy import Column
from sqlmodel import Field

from rimward.rules.log import Entry
from rimward.storage.notice import Topic
from rimward.storage.tables.row import Row
from rimward.storage.values import Value


class LogRow(Row, table=True):
    """One entry of the log. `words` and `tags` are what `log_index` finds it by."""

    __tablename__ = Topic.LOG.value

    number: int | None = Field(default=None, primary_key=True)
    id: str = Field(unique=True)
    kind: str = Field(index=True)
    audience: str
    words: str
    tags: str
    parent_id: str | None = Field(default=None, index=True)
    entry: Entry = Field(sa_column=Column(Value(Entry, brief=True), nullable=False))
