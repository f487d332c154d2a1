"""The bestiary's cards."""

from sqlalchemy import Column
from sqlmodel import Field

from rimward.rules.bestiary.card import StockCard
from rimward.storage.notice import Topic
from rimward.storage.tables.row import Row
from rimward.storage.values import Value


class BestiaryRow(Row, table=True):
    """The card of a stock character or vehicle, under the same id.

    It has a topic of its own, so that what is read from the cards outlasts a wound to one of the cast.
    """

    __tablename__ = Topic.BESTIARY.value

    id: str = Field(primary_key=True)
    character_id: str | None = Field(default=None, foreign_key="character.id", ondelete="CASCADE", index=True)
    vehicle_id: str | None = Field(default=None, foreign_key="vehicle.id", ondelete="CASCADE", index=True)
    card: StockCard = Field(sa_column=Column(Value(StockCard), nullable=False))
