"""The tables of a campaign file. Each row holds one value of the rules, and columns to find it by."""

from typing import Any

from sqlalchemy import Column, Index, text
from sqlmodel import Field, SQLModel

from rimward.rules.bestiary.card import StockCard
from rimward.rules.characters.character import Character
from rimward.rules.characters.item import Attachment, Item
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.contest_setup import ContestSetup
from rimward.rules.checks.destiny import Destiny
from rimward.rules.combat.encounter import Encounter
from rimward.rules.definitions.motives import Motive
from rimward.rules.definitions.origins import Career
from rimward.rules.definitions.species import Species
from rimward.rules.game_session import GameSession
from rimward.rules.handover.revisions import Revisions
from rimward.rules.log import Entry
from rimward.rules.loot.stash import Stash
from rimward.rules.pages.page import Page
from rimward.rules.race.event import RaceEvent
from rimward.rules.rulebook import Rulebook
from rimward.rules.trees.tree import Tree
from rimward.rules.vehicles.chase import Chase
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.notice import Topic
from rimward.storage.values import Value


class _Row(SQLModel):
    # Rows are never validated, and building their validators would slow the start.
    model_config = SQLModel.model_config | {"defer_build": True}


def _stock_column() -> Any:
    return Field(default=False, index=True, sa_column_kwargs={"server_default": text("0")})


class CampaignRow(_Row, table=True):
    """The campaign's name, rules and Destiny pool. There is exactly one."""

    __tablename__ = Topic.CAMPAIGN.value

    id: str = Field(primary_key=True)
    name: str
    # A player's own file is a campaign of one character.
    for_player: bool = False
    rulebook: Rulebook = Field(sa_column=Column(Value(Rulebook), nullable=False))
    destiny: Destiny = Field(sa_column=Column(Value(Destiny), nullable=False))


class EncounterRow(_Row, table=True):
    __tablename__ = Topic.ENCOUNTERS.value

    id: str = Field(primary_key=True)
    search: str
    running: bool
    encounter: Encounter = Field(sa_column=Column(Value(Encounter), nullable=False))


class CharacterRow(_Row, table=True):
    """One character.

    The columns beside `sheet` repeat parts of it, so that a list never has to read the sheets.
    """

    __tablename__ = Topic.CHARACTERS.value
    __table_args__ = (Index("character_by_kind", "kind", "search"),)

    id: str = Field(primary_key=True)
    name: str
    kind: str
    subtitle: str
    search: str
    in_scene: bool = Field(default=False, index=True)
    # Set for a copy of an adversary, which exists for that encounter only.
    encounter_id: str | None = Field(default=None, foreign_key="encounter.id", ondelete="CASCADE", index=True)
    sheet: Character = Field(sa_column=Column(Value(Character), nullable=False))
    stock: bool = _stock_column()


class PortraitRow(_Row, table=True):
    """A character's portrait.

    It is apart from the sheet, or every wound would copy a picture into the undo history.
    """

    __tablename__ = Topic.PORTRAITS.value

    id: str = Field(primary_key=True, foreign_key="character.id", ondelete="CASCADE")
    image: bytes


class HandoverRow(_Row, table=True):
    """The revisions of a character who has been sent or received.

    `heard` is when the latest accepted file was sent.
    """

    __tablename__ = Topic.HANDOVERS.value

    id: str = Field(primary_key=True, foreign_key="character.id", ondelete="CASCADE")
    heard: str
    past: Revisions = Field(sa_column=Column(Value(Revisions), nullable=False))


class SentRow(_Row, table=True):
    """A character's revisions when it was last sent. It has no topic, as no undo can call a file back."""

    __tablename__ = "sent"
    id: str = Field(primary_key=True)
    past: Revisions = Field(sa_column=Column(Value(Revisions), nullable=False))


class LogRow(_Row, table=True):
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


class _LibraryRow(_Row):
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


class VehicleRow(_Row, table=True):
    __tablename__ = Topic.VEHICLES.value

    id: str = Field(primary_key=True)
    search: str
    owner: str | None = Field(default=None, foreign_key="character.id", ondelete="CASCADE", index=True)
    vehicle: Vehicle = Field(sa_column=Column(Value(Vehicle), nullable=False))
    stock: bool = _stock_column()


class BestiaryRow(_Row, table=True):
    """The card of a stock character or vehicle, under the same id.

    It has a topic of its own, so that what is read from the cards outlasts a wound to one of the cast.
    """

    __tablename__ = Topic.BESTIARY.value

    id: str = Field(primary_key=True)
    character_id: str | None = Field(default=None, foreign_key="character.id", ondelete="CASCADE", index=True)
    vehicle_id: str | None = Field(default=None, foreign_key="vehicle.id", ondelete="CASCADE", index=True)
    card: StockCard = Field(sa_column=Column(Value(StockCard), nullable=False))


class ContestRow(_Row, table=True):
    """The contest that is being set up. There is at most one."""

    __tablename__ = Topic.CONTEST.value
    id: str = Field(primary_key=True)
    contest: ContestSetup = Field(sa_column=Column(Value(ContestSetup), nullable=False))


class ChaseRow(_Row, table=True):
    """The campaign's chase. There is at most one."""

    __tablename__ = Topic.CHASE.value

    id: str = Field(primary_key=True)
    chase: Chase = Field(sa_column=Column(Value(Chase), nullable=False))


class RaceRow(_Row, table=True):
    """The campaign's race. There is at most one."""

    __tablename__ = Topic.RACE.value

    id: str = Field(primary_key=True)
    event: RaceEvent = Field(sa_column=Column(Value(RaceEvent), nullable=False))


class PageRow(_Row, table=True):
    __tablename__ = Topic.PAGES.value

    id: str = Field(primary_key=True)
    page: Page = Field(sa_column=Column(Value(Page), nullable=False))


class PictureRow(_Row, table=True):
    """A picture, under the name by which its page's text shows it."""

    __tablename__ = Topic.PICTURES.value

    id: str = Field(primary_key=True)
    page_id: str = Field(foreign_key="page.id", ondelete="CASCADE", index=True)
    name: str
    image: bytes


class StashRow(_Row, table=True):
    """The party's stash, or the hold of a vehicle."""

    __tablename__ = Topic.STASHES.value

    id: str = Field(primary_key=True)
    vehicle_id: str | None = Field(default=None, foreign_key="vehicle.id", ondelete="CASCADE")
    stash: Stash = Field(sa_column=Column(Value(Stash), nullable=False))


class ImportRow(_Row, table=True):
    """A character, vehicle or definition as JSON, as the file that it came from last had it."""

    __tablename__ = Topic.IMPORTS.value

    id: str = Field(primary_key=True)
    value: str


class GameSessionRow(_Row, table=True):
    __tablename__ = Topic.SESSIONS.value

    id: str = Field(primary_key=True)
    number: int = Field(unique=True)
    game_session: GameSession = Field(sa_column=Column(Value(GameSession), nullable=False))


class BinRow(_Row, table=True):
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
