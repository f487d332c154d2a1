"""Putting copies in the place of the bestiary's originals, which never play themselves."""

from dataclasses import replace
from functools import partial

from rimward.operations.characters import copy_to_scene, unused_name
from rimward.operations.vehicle_rows import store_vehicle
from rimward.queries.bestiary import find_stock, stand_in
from rimward.queries.vehicles import fleet
from rimward.rules.bestiary.copies import recast
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.vehicles.crew import sister_ship
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


def copy_to_hangar(campaign: Campaign, model: Vehicle, name: str = "") -> Vehicle:
    """Adds a vehicle like a stock one to the campaign's own."""
    name = name or unused_name(campaign, model.name, also=[each.name for each in fleet(campaign)])
    with campaign.step(f"Add {name}") as session:
        return store_vehicle(session, replace(sister_ship(model, name, {}), copy_of=model.id))


def in_play(campaign: Campaign, who: str) -> str:
    """The id to play with. For a stock entry it is that of a copy, which is made if none is at hand."""
    who = stand_in(campaign, who)
    if not (original := find_stock(campaign, who)):
        return who
    if isinstance(original, Vehicle):
        return copy_to_hangar(campaign, original).id
    return copy_to_scene(campaign, who).id


def with_stand_ins(campaign: Campaign, plan: CheckPlan) -> CheckPlan:
    """The plan with a copy for each stock entry in it. Call it inside the roll's step."""
    return recast(plan, partial(in_play, campaign))
