"""Exporting a game session."""

from rimward.exchange.markdown import session_markdown
from rimward.queries.campaigns import overview, rulebook
from rimward.queries.for_players import public_entries
from rimward.queries.journal import OUTSIDE_SESSIONS, Filter, journal
from rimward.rules.game_session import GameSession
from rimward.storage.campaign import Campaign


def as_markdown(campaign: Campaign, session: GameSession | None, *, for_gm: bool = False) -> bytes:
    """Without a session, what was logged outside any."""
    wanted = Filter(session_id=session.id if session else OUTSIDE_SESSIONS)
    entries = journal(campaign, wanted) if for_gm else public_entries(campaign, wanted)
    name, game = overview(campaign).name, rulebook(campaign).game
    return session_markdown(name, game, session, reversed(entries), for_gm=for_gm)
