"""Checks and contests before they are rolled."""

from collections.abc import Sequence
from dataclasses import replace

from rimward.queries.campaigns import overview, rulebook
from rimward.queries.characters import character, find_character
from rimward.queries.encounters import ally_ids
from rimward.queries.vehicles import find_vehicle, fleet
from rimward.rules.checks.plan import Approach, CheckPlan, ReadyCheck, ready
from rimward.rules.rolling import odds
from rimward.storage.campaign import Campaign


def ready_check(campaign: Campaign, plan: CheckPlan) -> ReadyCheck:
    cast = {who: character(campaign, who) for who in plan.cast}
    return ready(plan, rulebook(campaign), cast, fleet(campaign), ally_ids(campaign))


def check_odds(campaign: Campaign, check: ReadyCheck) -> odds.Odds:
    return rulebook(campaign).game.odds(*(built.pool for built in check.pools))


def contest_odds(campaign: Campaign, checks: Sequence[ReadyCheck]) -> odds.ContestOdds:
    game = rulebook(campaign).game
    return odds.contest_odds([game.prospects(check.pools[0].pool) for check in checks])


def repaired(campaign: Campaign, plan: CheckPlan) -> CheckPlan | None:
    """The plan without whatever has gone from the campaign since it was made; None if its leader has."""
    book, destiny = rulebook(campaign), overview(campaign).destiny

    def mended(approach: Approach | None) -> Approach | None:
        if approach is None or (isinstance(approach.who, str) and not find_character(campaign, approach.who)):
            return None
        characteristic = approach.characteristic if approach.characteristic in book.characteristic else None
        alone = approach.skill is None and characteristic
        skill = approach.skill if alone or approach.skill in book.skill else book.skills[0].key
        return Approach(approach.who, skill, characteristic)

    if not (approach := mended(plan.approach)):
        return None
    helpers = tuple(helper for helper in plan.helpers if find_character(campaign, helper))
    plan = plan if helpers == plan.helpers else plan.with_helpers(helpers)
    if plan.vehicle and not find_vehicle(campaign, plan.vehicle):
        plan = replace(plan, vehicle=None)
    affordable = frozenset(filter(destiny.can_spend, plan.destiny))
    return replace(plan, approach=approach, opponent=mended(plan.opponent), destiny=affordable)
