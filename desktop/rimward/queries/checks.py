"""Checks and contests before they are rolled."""

from collections.abc import Sequence
from dataclasses import replace

from rimward.errors import Refusal
from rimward.queries.campaigns import overview, rulebook
from rimward.queries.characters import character, find_character
from rimward.queries.encounters import ally_ids, running_encounter
from rimward.queries.vehicles import find_vehicle, fleet
from rimward.rules.characters.character import Character
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.ready import ReadyCheck, ready
from rimward.rules.combat.concealment import concealment
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.offers import Offer
from rimward.rules.rolling import odds
from rimward.rules.vehicles.crew import PILOTING
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


def ready_check(campaign: Campaign, plan: CheckPlan) -> ReadyCheck:
    cast = {who: character(campaign, who) for who in plan.cast}
    target = find_target(campaign, plan.target) if plan.target else None
    if isinstance(target, Vehicle) and (pilot := find_character(campaign, target.pilot or "")):
        cast[pilot.id] = pilot
    fight = running_encounter(campaign)
    acted = fight.acted if fight else None
    level = fight.ground.concealment if fight and fight.part(plan.approach.who) else 0
    book, scene = rulebook(campaign), concealment(plan, level)
    # Most checks have no use for the vehicles, and the first paint does not wait for them.
    flies = plan.attack or any(each and each.skill in PILOTING for each in (plan.approach, plan.opponent))
    ships = fleet(campaign) if flies else ()
    return ready(plan, book, cast, ships, ally_ids(campaign), target=target, acted=acted, scene=scene)


def find_target(campaign: Campaign, target_id: str | None) -> Character | Vehicle | None:
    return find_vehicle(campaign, target_id) or find_character(campaign, target_id or "")


def side_of(campaign: Campaign, sheet: Character) -> Side:
    """Whose Destiny points a character spends."""
    return Side.LIGHT if sheet.is_pc or sheet.id in ally_ids(campaign) else Side.DARK


def chance_with(campaign: Campaign, check: ReadyCheck, offer: Offer, times: int) -> float | None:
    """The chance of success if an offer were taken so many `times`. None if that would change no die.

    What Force dice come to depends on how their pips are spent, so those have none either.
    """
    if offer.result(Change.FORCE):
        return None
    try:
        if offer.result(Does.CHECK, Does.LINK, Does.BETTER_LINK, Does.IGNORES_INJURIES):
            pools = ready_check(campaign, check.plan.with_taken(offer, times)).pools
        else:
            # Far quicker than reading the sheets again, which matters with a dozen offers on view.
            more = times - check.plan.times_taken(offer.id)
            added = tuple(filter(None, map(check.sights.modifier, offer.taken(max(more, 0)))))
            pools = rulebook(campaign).game.pools(
                replace(check.check, modifiers=check.check.modifiers + added)
            )
    except Refusal:
        return None
    return None if pools[0].pool == check.pools[0].pool else odds.success_chance(pools[0].pool)


def check_odds(campaign: Campaign, check: ReadyCheck) -> odds.Odds:
    return rulebook(campaign).game.odds(*(built.pool for built in check.pools))


def contest_odds(campaign: Campaign, checks: Sequence[ReadyCheck]) -> odds.ContestOdds:
    game = rulebook(campaign).game
    return odds.contest_odds([game.prospects(check.pools[0].pool) for check in checks])


def repaired(campaign: Campaign, plan: CheckPlan) -> CheckPlan | None:
    """The plan without whatever has gone from the campaign since it was made; None if its leader has.

    A stock entry gives way to its copy, once that is in play.
    """
    # Late, as the Table starts without the bestiary.
    from rimward.queries.bestiary import stand_in
    from rimward.rules.bestiary.copies import recast

    plan = recast(plan, lambda who: stand_in(campaign, who))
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
