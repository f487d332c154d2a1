"""The library's definitions, and what was last imported."""

from typing import Any

from sqlalchemy import Column
from sqlmodel import Field

from rimward.rules.characters.item import Attachment, Item
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.motives import Motive
from rimward.rules.definitions.origins import Career
from rimward.rules.definitions.species import Species
from rimward.rules.trees.tree import Tree
from rimward.storage.notice import Topic
from rimward.storage.tables.row import Row
from rimward.storage.values import Value


class _LibraryRow(Row):
    id: str = Field(primary_key=True)
    search: str


class TalentRow(_LibraryRow, table=True):
    __tablename__ = Topic.TALENTS.value

    talent: Talent = Field(sa_column=Column(Value(Talent), nullable=False))


class ItemRow(_LibraryRow, table=True):
    __tablename__ = Topic.ITEMS.value

    item: Item = Field(sa_column=Column(Value(Item), nullable=False))


class AttachmentRow(_LibraryRow, table=True):
    __tablename__ = Topic.ATTACHMENTS.value

    attachment: Attachment = Field(sa_column=Column(Value(Attachment), nullable=False))


class SpeciesRow(_LibraryRow, table=True):
    __tablename__ = Topic.SPECIES.value

    species: Species = Field(sa_column=Column(Value(Species), nullable=False))


class CareerRow(_LibraryRow, table=True):
    __tablename__ = Topic.CAREERS.value

    career: Career = Field(sa_column=Column(Value(Career), nullable=False))


class TreeRow(_LibraryRow, table=True):
    __tablename__ = Topic.TREES.value

    tree: Tree = Field(sa_column=Column(Value(Tree), nullable=False))


class MotiveRow(_LibraryRow, table=True):
    __tablename__ = Topic.MOTIVES.value

    motive: Motive = Field(sa_column=Column(Value(Motive), nullable=False))


# The row of each type of definition. Its column is named after the type.
LIBRARY_ROWS: dict[type, Any] = {
    Talent: TalentRow,
    Item: ItemRow,
    Attachment: AttachmentRow,
    Species: SpeciesRow,
    Career: CareerRow,
    Tree: TreeRow,
    Motive: MotiveRow,
}


class ImportRow(Row, table=True):
    """A character, vehicle or definition as JSON, as the file that it came from last had it."""

    __tablename__ = Topic.IMPORTS.value

    id: str = Field(primary_key=True)
    value: str
