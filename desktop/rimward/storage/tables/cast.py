"""Characters and vehicles, those of the bestiary included."""

from sqlalchemy import Column, Index, text
from sqlmodel import Field

from rimward.rules.characters.character import Character
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.notice import Topic
from rimward.storage.tables.row import Row, stock_column
from rimward.storage.values import Value

# SQLite uses the index only for a query that has these very words.
HAS_AN_ALIAS = text("CASE WHEN json_valid(sheet) THEN json_extract(sheet, '$.alias') != '' END")


class CharacterRow(Row, table=True):
    """One character.

    The columns beside `sheet` repeat parts of it, so that a list never has to read the sheets.
    """

    __tablename__ = Topic.CHARACTERS.value
    __table_args__ = (
        Index("character_by_kind", "kind", "search"),
        Index("character_with_alias", "stock", "id", sqlite_where=HAS_AN_ALIAS),
    )

    id: str = Field(primary_key=True)
    name: str
    kind: str
    subtitle: str
    search: str
    in_scene: bool = Field(default=False, index=True)
    # Set for a copy of an adversary, which exists for that encounter only.
    encounter_id: str | None = Field(default=None, foreign_key="encounter.id", ondelete="CASCADE", index=True)
    sheet: Character = Field(sa_column=Column(Value(Character), nullable=False))
    stock: bool = stock_column()


class PortraitRow(Row, table=True):
    """A character's portrait.

    It is apart from the sheet, or every wound would copy a picture into the undo history.
    """

    __tablename__ = Topic.PORTRAITS.value

    id: str = Field(primary_key=True, foreign_key="character.id", ondelete="CASCADE")
    image: bytes


class VehicleRow(Row, table=True):
    __tablename__ = Topic.VEHICLES.value

    id: str = Field(primary_key=True)
    search: str
    owner: str | None = Field(default=None, foreign_key="character.id", ondelete="CASCADE", index=True)
    vehicle: Vehicle = Field(sa_column=Column(Value(Vehicle), nullable=False))
    stock: bool = stock_column()
