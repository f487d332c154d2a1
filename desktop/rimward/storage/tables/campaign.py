"""The campaign itself, and its sessions."""

from sqlalchemy import Column
from sqlmodel import Field

from rimward.rules.checks.destiny import Destiny
from rimward.rules.game_session import GameSession
from rimward.rules.rulebook import Rulebook
from rimward.storage.notice import Topic
from rimward.storage.tables.row import Row
from rimward.storage.values import Value


class CampaignRow(Row, table=True):
    """The campaign's name, rules and Destiny pool. There is exactly one."""

    __tablename__ = Topic.CAMPAIGN.value

    id: str = Field(primary_key=True)
    name: str
    # A player's own file is a campaign of one character.
    for_player: bool = False
    rulebook: Rulebook = Field(sa_column=Column(Value(Rulebook), nullable=False))
    destiny: Destiny = Field(sa_column=Column(Value(Destiny), nullable=False))


class GameSessionRow(Row, table=True):
    __tablename__ = Topic.SESSIONS.value

    id: str = Field(primary_key=True)
    number: int = Field(unique=True)
    game_session: GameSession = Field(sa_column=Column(Value(GameSession), nullable=False))
