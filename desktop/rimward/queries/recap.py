"""A first draft of a session's recap, from what the players saw."""

from rimward.queries.characters import party
from rimward.queries.encounters import aliases
from rimward.queries.for_players import public_entries
from rimward.queries.game_sessions import game_sessions, present
from rimward.queries.journal import Filter
from rimward.rules.game_session import GameSession
from rimward.rules.players.aliases import fitted
from rimward.rules.recap import recap
from rimward.rules.text import MAX_TEXT, shortened
from rimward.storage.campaign import Campaign


def drafted_recap(campaign: Campaign, session_id: str) -> str:
    entries = public_entries(campaign, Filter(session_id=session_id))[::-1]
    attending = next((each.attending for each in game_sessions(campaign) if each.id == session_id), ())
    came = [each.name for each in present(campaign, attending)]
    told = recap(entries, came, {each.name for each in party(campaign)})
    return shortened(fitted(told, aliases(campaign)), MAX_TEXT // 2)


def last_recapped(campaign: Campaign) -> GameSession | None:
    """The latest session that has ended with a recap."""
    return next((each for each in game_sessions(campaign) if each.ended and each.recap.strip()), None)
