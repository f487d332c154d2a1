"""Exporting a game session."""

from rimward.exchange.markdown import gm_markdown, players_markdown
from rimward.queries.campaigns import overview, rulebook
from rimward.queries.for_players import public_entries, session_for_players
from rimward.queries.journal import OUTSIDE_SESSIONS, Filter, journal
from rimward.rules.game_session import GameSession
from rimward.rules.players.log import THE_TABLE, Viewer, public_session
from rimward.storage.campaign import Campaign


def as_markdown(
    campaign: Campaign, session: GameSession | None, *, for_gm: bool = False, viewer: Viewer = THE_TABLE
) -> bytes:
    """Writes out a session as Markdown, for the GM or as a viewer may read it.

    Without a session, it has what was logged outside any.
    """
    wanted = Filter(session_id=session.id if session else OUTSIDE_SESSIONS)
    name = overview(campaign).name
    if for_gm:
        told = public_session(session, {})
        return gm_markdown(name, told, rulebook(campaign).game, reversed(journal(campaign, wanted)))
    told = session_for_players(campaign, session)
    return players_markdown(name, told, reversed(public_entries(campaign, wanted, viewer=viewer)))
