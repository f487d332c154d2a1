"""Setting a race up: its scenario, its field, its scoring and its stages' dice."""

from dataclasses import replace
from typing import Any

from sqlmodel import Session

from rimward.errors import Refusal
from rimward.operations.characters import copy_to_scene
from rimward.queries.bestiary import find_stock
from rimward.queries.characters import character
from rimward.queries.races import current_race, player_of, set_up, with_campaign_pilots
from rimward.queries.vehicles import find_vehicle
from rimward.rules.checks.check import Ratings
from rimward.rules.race.event import RaceEvent
from rimward.rules.race.scenario import GM, Racer, Scenario, Scoring
from rimward.rules.race.validity import valid_scenario
from rimward.rules.text import clean_name
from rimward.rules.vehicles.crew import sister_ship, undamaged
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign
from rimward.storage.tables.race import RaceRow

ACE = "Stock ace"
_ACE_RATINGS = Ratings(4, 2)


def store_race_event(session: Session, event: RaceEvent) -> None:
    session.merge(RaceRow(id="race", event=event))


def _store(campaign: Campaign, step: str, scenario: Scenario) -> None:
    if current_race(campaign):
        raise Refusal("The race has started. Abandon it to change how it is set up.")
    for what, ids in (
        ("character", [each.character_id for each in scenario.field if each.character_id]),
        ("vehicle", [each.vehicle_id for each in scenario.field if each.vehicle_id]),
    ):
        if len(set(ids)) < len(ids):
            raise Refusal(f"That {what} is already in the race.")
    with campaign.step(step) as session:
        store_race_event(session, RaceEvent(scenario))
        valid_scenario(repaired_field(set_up(campaign)))


def repaired_field(scenario: Scenario) -> Scenario:
    """The scenario with every vehicle undamaged.

    A wreck stops the start, but not the setting up or a saved file.
    """
    field = (replace(each, vehicle=each.vehicle and undamaged(each.vehicle)) for each in scenario.field)
    return replace(scenario, field=tuple(field))


def choose_scenario(campaign: Campaign, scenario: Scenario) -> None:
    _store(campaign, f"Set up {scenario.name}", with_campaign_pilots(campaign, scenario))


def set_scoring(campaign: Campaign, scoring: Scoring) -> None:
    _store(campaign, "Change the race's scoring", replace(set_up(campaign), scoring=scoring))


def set_stage_dice(campaign: Campaign, place: int, dice: str) -> None:
    old = set_up(campaign)
    stage = replace(old.stages[place], dice=dice.strip())
    stages = (*old.stages[:place], stage, *old.stages[place + 1 :])
    _store(campaign, f"Change the dice of {stage.name}", replace(old, stages=stages))


def _set_field(campaign: Campaign, step: str, field: list[Racer]) -> None:
    _store(campaign, step, replace(set_up(campaign), field=tuple(field)))


def _change(campaign: Campaign, who: int, what: str, **changes: Any) -> None:
    field = list(set_up(campaign).field)
    step = f"Change the {what} of {field[who].name}"
    field[who] = replace(field[who], **changes)
    _set_field(campaign, step, field)


def _ace_ratings(campaign: Campaign) -> dict[str, Ratings]:
    return {skill.key: _ACE_RATINGS for skill in set_up(campaign).skills}


def add_racer(campaign: Campaign) -> None:
    """Adds a stock ace to the field, in a ship like the last one's."""
    field = set_up(campaign).field
    ship = field[-1].vehicle
    new = Racer(ship.name if ship else ACE, _ace_ratings(campaign), vehicle=ship and undamaged(ship))
    _set_field(campaign, "Add a racer", [*field, new])


def remove_racer(campaign: Campaign, who: int) -> None:
    field = list(set_up(campaign).field)
    _set_field(campaign, f"Take {field.pop(who).name} out of the race", field)


def set_pilot(campaign: Campaign, who: int, character_id: str | None) -> None:
    """Sets a racer's pilot: a character or, without one, a stock ace. A PC is handed to their player."""
    if character_id and (original := find_stock(campaign, character_id)):
        with campaign.step(f"Put {original.name} on the grid"):
            set_pilot(campaign, who, copy_to_scene(campaign, original.id).id)
        return
    old, sheet = set_up(campaign).field[who], character(campaign, character_id) if character_id else None
    inherited = (GM if old.sore_loser else "") if old.is_pc else old.thrower
    _change(
        campaign,
        who,
        "pilot",
        name=old.name if old.vehicle else ACE,
        character_id=character_id,
        pilot="",
        is_pc=False,
        ratings=_ace_ratings(campaign),
        modifiers={},
        thrower=player_of(sheet.name) if sheet and sheet.is_pc else inherited,
    )


def set_ship(campaign: Campaign, who: int, ship: Vehicle) -> None:
    ship = sister_ship(ship, ship.name, {}) if ship.stock else ship
    own = ship.id if find_vehicle(campaign, ship.id) else None
    _change(campaign, who, "ship", name=ship.name, vehicle=ship, vehicle_id=own)


def set_thrower(campaign: Campaign, who: int, name: str) -> None:
    """Sets who throws a racer's dice. Without a name, the app plays the racer."""
    _change(campaign, who, "player", thrower=clean_name(name, "A player's name", optional=True))


def toggle_sore_loser(campaign: Campaign, who: int) -> None:
    field = enumerate(set_up(campaign).field)
    marked = [replace(each, sore_loser=place == who and not each.sore_loser) for place, each in field]
    _set_field(campaign, "Change the sore loser", marked)
