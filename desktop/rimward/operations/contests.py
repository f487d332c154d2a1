"""Setting a contest up, and rolling it."""

from collections.abc import Sequence
from dataclasses import replace

from sqlmodel import Session

from rimward.operations.rolls import roll_against_each_other
from rimward.operations.stand_ins import with_stand_ins
from rimward.queries.checks import ready_check
from rimward.queries.contests import contest_setup
from rimward.rules.checks.contest import MAX_CONTESTANTS, check_contestant_count
from rimward.rules.checks.contest_setup import ContestSetup
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.log import Entry
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.rules.text import clean_name
from rimward.storage.campaign import Campaign
from rimward.storage.tables.contests import ContestRow


def set_contest(campaign: Campaign, new: ContestSetup) -> None:
    """Stores the set-up, unless one of its checks cannot be made. Quick changes are one undo step."""
    if len(new.plans) > MAX_CONTESTANTS:
        check_contestant_count(len(new.plans))
    for plan in new.plans:
        ready_check(campaign, plan)
    new = replace(new, title=clean_name(new.title, "A contest's name", optional=True))
    with campaign.step("Change the contest", "contest") as session:
        _store(session, new)


def _store(session: Session, setup: ContestSetup) -> None:
    session.merge(ContestRow(id="contest", contest=setup))


def roll_contest(
    campaign: Campaign,
    title: str,
    plans: Sequence[CheckPlan],
    throwing: Throwing = BY_APP,
    *,
    parent_id: str | None = None,
) -> Entry:
    """Rolls a contest, and leaves it set up as it was rolled, less the Destiny points that are now spent."""
    with campaign.step(f"Roll {' '.join(title.split()) or 'Contest'}") as session:
        plans = [with_stand_ins(campaign, each) for each in plans]
        again = tuple(each.after_roll for each in plans)
        setup = replace(contest_setup(campaign).with_plans(again), rolled=again)
        rolled = roll_against_each_other(campaign, title, plans, throwing, parent_id=parent_id)
        _store(session, replace(setup, title=rolled.title))
    return rolled
