"""Pages and their pictures."""

from sqlalchemy import Column
from sqlmodel import Field

from rimward.rules.pages.page import Page
from rimward.storage.notice import Topic
from rimward.storage.tables.row import Row
from rimward.storage.values import Value


class PageRow(Row, table=True):
    __tablename__ = Topic.PAGES.value

    id: str = Field(primary_key=True)
    page: Page = Field(sa_column=Column(Value(Page), nullable=False))


class PictureRow(Row, table=True):
    """A picture, under the name by which its page's text shows it."""

    __tablename__ = Topic.PICTURES.value

    id: str = Field(primary_key=True)
    page_id: str = Field(foreign_key="page.id", ondelete="CASCADE", index=True)
    name: str
    image: bytes
