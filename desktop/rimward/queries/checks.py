"""Checks and contests before they are rolled."""

from collections.abc import Sequence

from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character
from rimward.rules import odds
from rimward.rules.plan import CheckPlan, ReadyCheck, ready
from rimward.storage.campaign import Campaign


def ready_check(campaign: Campaign, plan: CheckPlan) -> ReadyCheck:
    return ready(plan, rulebook(campaign), {who: character(campaign, who) for who in plan.cast})


def check_odds(campaign: Campaign, check: ReadyCheck) -> odds.Odds:
    return rulebook(campaign).game.odds(*(built.pool for built in check.pools))


def contest_odds(campaign: Campaign, checks: Sequence[ReadyCheck]) -> odds.ContestOdds:
    game = rulebook(campaign).game
    return odds.contest_odds([game.prospects(check.pools[0].pool) for check in checks])
