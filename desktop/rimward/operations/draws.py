"""The GM's three ways out of a drawn contest."""

from collections.abc import Sequence
from dataclasses import replace

from rimward.errors import Refusal
from rimward.operations.contests import roll_contest
from rimward.operations.log import write_entry
from rimward.queries.campaigns import rulebook
from rimward.queries.log import entry, settlements
from rimward.rules.checks.outcome import in_the_running
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.checks.record import Attempt
from rimward.rules.log import Entry, EntryKind
from rimward.rules.players.milestones import Happened, Milestone
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.rules.text import listed
from rimward.storage.campaign import Campaign


def all_lose(campaign: Campaign, entry_id: str) -> Entry:
    names = listed([attempt.name for attempt in _tied(campaign, entry_id).values()])
    return _settle(campaign, entry_id, f"The GM settles the draw: {names} lose")


def name_winner(campaign: Campaign, entry_id: str, who: int) -> Entry:
    tied = _tied(campaign, entry_id)
    if who not in tied:
        raise Refusal("Only one of those who drew can be named the winner.")
    return _settle(campaign, entry_id, f"The GM names {tied[who].name} the winner", tied[who].name)


def roll_again(
    campaign: Campaign, entry_id: str, plans: Sequence[CheckPlan], throwing: Throwing = BY_APP
) -> Entry:
    """Settles a draw with another contest. `plans` are the new checks of those who drew."""
    tied = _tied(campaign, entry_id).values()
    entered = [plan.approach.who if isinstance(plan.approach.who, str) else None for plan in plans]
    if entered != [attempt.character_id for attempt in tied]:
        raise Refusal("Exactly those who drew roll again.")
    title = entry(campaign, entry_id).title
    with campaign.step(f"Roll {title} again"):
        again = roll_contest(campaign, title, plans, throwing, parent_id=entry_id)
        return write_entry(
            campaign, replace(again, text=f"The GM has the draw rolled again. {again.text}".strip())
        )


def _tied(campaign: Campaign, entry_id: str) -> dict[int, Attempt]:
    drawn = entry(campaign, entry_id)
    if drawn.kind is not EntryKind.CONTEST or not drawn.record:
        raise Refusal("That entry is not a contest.")
    tied = in_the_running(rulebook(campaign).game, drawn.record)
    if len(tied) == 1:
        raise Refusal("That contest has a winner.")
    if settlements(campaign, drawn):
        raise Refusal("That draw is already settled. Undo to choose another way.")
    return {who: drawn.record.attempts[who] for who in tied}


def _settle(campaign: Campaign, entry_id: str, text: str, winner: str = "") -> Entry:
    drawn = entry(campaign, entry_id)
    settled = Entry(
        drawn.kind,
        campaign.clock(),
        drawn.title,
        text,
        about=drawn.about,
        parent_id=drawn.id,
        milestones=(Milestone(Happened.DRAW_SETTLED, winner),),
    )
    with campaign.step("Settle the draw"):
        return write_entry(campaign, settled)
