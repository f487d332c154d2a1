"""What has been deleted."""

from sqlmodel import Field

from rimward.storage.notice import Topic
from rimward.storage.tables.row import Row


class BinRow(Row, table=True):
    """One deleted thing. `contents` has its rows and those that went with it, as `BinContents` writes them.

    `log_number` keeps a note's place in the log free.
    """

    __tablename__ = Topic.BIN.value

    id: str = Field(primary_key=True)
    thing_id: str
    name: str
    kind: str
    deleted: str
    log_number: int | None = Field(default=None, index=True)
    contents: str
