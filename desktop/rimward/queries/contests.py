"""The campaign's one contest, as it is set up."""

from collections.abc import Sequence
from dataclasses import replace

from rimward.errors import Refusal
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import party
from rimward.queries.checks import repaired
from rimward.rules.checks.contest_setup import ContestSetup
from rimward.rules.checks.plan import CheckPlan
from rimward.storage.campaign import Campaign
from rimward.storage.tables.contests import ContestRow

_FIRST_CONTESTANTS = 3


def contest_setup(campaign: Campaign) -> ContestSetup:
    """The contest as it is set up, without whoever has been deleted.

    Until one is set up, the first of the party compete.
    """
    book = rulebook(campaign)
    stored = campaign.value_of(ContestRow.contest)
    if stored is None:
        empty = ContestSetup(book.skills[0].key, book.game.usual_difficulty)
        return empty.joined_by(each.id for each in party(campaign)[:_FIRST_CONTESTANTS])
    skill = stored.skill if stored.skill in book.skill else book.skills[0].key
    return replace(stored, skill=skill, plans=_still_here(campaign, stored.plans))


def plans_of_the_tied(campaign: Campaign, tied: Sequence[int]) -> tuple[CheckPlan, ...]:
    """The checks of those who drew the latest contest, by their places in it."""
    rolled = contest_setup(campaign).rolled
    plans = _still_here(campaign, [rolled[who] for who in tied if who < len(rolled)])
    if len(plans) < len(tied):
        raise Refusal("One of those who drew is no longer in the campaign.")
    return plans


def _still_here(campaign: Campaign, plans: Sequence[CheckPlan]) -> tuple[CheckPlan, ...]:
    return tuple(plan for each in plans if (plan := repaired(campaign, each)))
