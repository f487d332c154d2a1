"""A game session's recap, which both the Journal and the form that ends a session edit."""

from rimward.operations.game_sessions import set_recap
from rimward.queries.game_sessions import game_sessions
from rimward.rules.game_session import GameSession
from rimward.ui.kit.widgets.drafts import StoredText
from rimward.ui.parts.context import Context
from rimward.ui.parts.owners import Owner, with_id


def recap_of(context: Context, session: GameSession) -> StoredText:
    campaign = context.campaign
    return Owner[GameSession](
        context.drafts,
        session.id,
        f"Session {session.number}",
        session,
        lambda: with_id(game_sessions(campaign), session.id),
        lambda new, _: set_recap(campaign, session.id, new.recap),
    ).field("recap")
