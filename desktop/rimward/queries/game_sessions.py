"""Game sessions, past and present."""

from collections.abc import Collection

from sqlmodel import col, select

from rimward.queries.characters import party
from rimward.queries.remembered import remembered
from rimward.rules.characters.character import Character
from rimward.rules.game_session import GameSession
from rimward.storage.campaign import Campaign
from rimward.storage.tables.campaign import GameSessionRow

_NEWEST_FIRST = select(col(GameSessionRow.game_session)).order_by(col(GameSessionRow.number).desc())


@remembered
def game_sessions(campaign: Campaign) -> tuple[GameSession, ...]:
    """All game sessions, newest first."""
    with campaign.reading() as session:
        return tuple(session.exec(_NEWEST_FIRST))


@remembered
def running_session(campaign: Campaign) -> GameSession | None:
    with campaign.reading() as session:
        latest = session.exec(_NEWEST_FIRST.limit(1)).first()
    return latest if latest and not latest.ended else None


def next_number(campaign: Campaign) -> int:
    return max((each.number for each in game_sessions(campaign)), default=0) + 1


def present(campaign: Campaign, attending: Collection[str]) -> tuple[Character, ...]:
    """The characters among `attending` who are still in the party."""
    return tuple(each for each in party(campaign) if each.id in attending)
