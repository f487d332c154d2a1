"""Game sessions, past and present."""

from sqlmodel import col, select

from rimward.queries.remembered import remembered
from rimward.rules.game_session import GameSession
from rimward.storage.campaign import Campaign
from rimward.storage.tables import GameSessionRow

_NEWEST_FIRST = select(col(GameSessionRow.game_session)).order_by(col(GameSessionRow.number).desc())


@remembered
def game_sessions(campaign: Campaign) -> tuple[GameSession, ...]:
    """Newest first."""
    with campaign.reading() as session:
        return tuple(session.exec(_NEWEST_FIRST))


@remembered
def running_session(campaign: Campaign) -> GameSession | None:
    with campaign.reading() as session:
        latest = session.exec(_NEWEST_FIRST.limit(1)).first()
    return latest if latest and not latest.ended else None
