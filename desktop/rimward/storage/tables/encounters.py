"""Encounters, prepared or running."""

from sqlalchemy import Column
from sqlmodel import Field

from rimward.rules.combat.encounter import Encounter
from rimward.storage.notice import Topic
from rimward.storage.tables.row import Row
from rimward.storage.values import Value


class EncounterRow(Row, table=True):
    __tablename__ = Topic.ENCOUNTERS.value

    id: str = Field(primary_key=True)
    search: str
    running: bool
    encounter: Encounter = Field(sa_column=Column(Value(Encounter), nullable=False))
