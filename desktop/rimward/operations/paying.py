"""Paying for what a talent offers, and letting it fall on somebody."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rimward.operations.characters import edit_character
from rimward.operations.credits import add_credits
from rimward.operations.damage import change_health_by
from rimward.operations.destiny import spend_destiny
from rimward.operations.injuries import injure_if_felled
from rimward.operations.turn_counts import count_manoeuvres
from rimward.queries.characters import character, find_character
from rimward.queries.checks import side_of
from rimward.queries.encounters import hidden_ids, running_encounter
from rimward.queries.log import find_entry
from rimward.queries.vehicles import find_vehicle
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.handover.revisions import digest
from rimward.rules.mechanisms import applying
from rimward.rules.mechanisms.cost import Takes
from rimward.rules.mechanisms.offers import Offer, Result
from rimward.rules.mechanisms.rule import Until, Whom
from rimward.storage.campaign import Campaign


def pay(campaign: Campaign, offer: Offer, times: int = 1) -> None:
    """Pays an offer's strain, credits and Destiny, and marks its use. Symbols are the roll's to pay."""
    owner, cost = character(campaign, offer.owner), offer.cost
    in_a_fight = running_encounter(campaign) is not None
    with campaign.step(f"Use {offer.label}"):
        if cost.destiny:
            spend_destiny(campaign, side_of(campaign, owner))
        if owner.is_pc:
            add_credits(campaign, owner.id, -cost.credits * times, offer.label)
        edit_character(
            campaign,
            owner.id,
            "talents",
            partial(applying.paid, offer=offer, times=times, in_a_fight=in_a_fight),
        )
        injure_if_felled(campaign, owner)
        count_manoeuvres(campaign, owner.id, cost.takes is Takes.MANOEUVRE)


def pay_for_check(campaign: Campaign, check: ReadyCheck, roll_id: str | None = None) -> None:
    """Pays for all that was taken in a check. A stance that was taken for it goes on afterwards.

    Its line in the log follows the roll, and so is as secret.
    """
    plan = check.plan
    target = plan.target or (plan.opponent and plan.opponent.who)
    for offer, times in check.taken:
        pay(campaign, offer, times)
        left = [each for each in offer.taken(times) if not _ends_with_the_check(each)]
        other = target if offer.owner == plan.approach.who else plan.approach.who
        apply_results(campaign, offer, left, other if isinstance(other, str) else None, (), roll_id)


def _ends_with_the_check(result: Result) -> bool:
    lasts = result.rule.lasts
    return bool(lasts and lasts.until is Until.NEXT_CHECK and result.rule.whom is Whom.OWNER)


def apply_results(
    campaign: Campaign,
    offer: Offer,
    results: Sequence[Result],
    target: str | None = None,
    picked: Sequence[str] = (),
    parent_id: str | None = None,
) -> None:
    """Applies results to the offer's owner, its `target` and those `picked`. Each gets a line in the log."""
    # What is aimed at a vehicle falls on its pilot.
    target = ship.pilot if (ship := find_vehicle(campaign, target)) else target
    falling: dict[str, list[Result]] = {}
    for each in filter(applying.falls_on_somebody, results):
        whom = each.rule.whom
        if whom in (Whom.ALLIES, Whom.FOES) or (whom is Whom.TARGET and not target):
            people = list(dict.fromkeys(picked))
        else:
            people = [offer.owner if whom is Whom.OWNER else str(target)]
        for who in people:
            falling.setdefault(who, []).append(each)
    parent = find_entry(campaign, parent_id) if parent_id else None
    in_the_open = not (
        campaign.in_secret or (parent and parent.is_secret) or offer.owner in hidden_ids(campaign)
    )
    for who, own in falling.items():
        if find_character(campaign, who):
            change = partial(
                applying.applied,
                results=own if who == offer.owner or in_the_open else _unnamed(own),
                giver=offer.owner,
            )
            change_health_by(campaign, who, offer.holder.name, change, parent_id)


def _unnamed(results: list[Result]) -> list[Result]:
    """An effect's name goes with a sheet to its player, so that of a secret talent must not."""
    return [
        replace(each, holder=replace(each.holder, name="The GM's doing", key=digest(each.holder.key)))
        for each in results
    ]
