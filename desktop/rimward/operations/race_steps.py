"""Storing a step of a race, with the app's own answers, the harm to ships and crews, and the log."""

from dataclasses import replace
from functools import partial

from rimward.operations.damage import change_health
from rimward.operations.race_log import places_to_tell, podium_lines, write_end, write_stage
from rimward.operations.race_setup import store_race_event
from rimward.operations.vehicle_rows import store_vehicle
from rimward.queries.characters import find_character
from rimward.queries.races import played_event, race
from rimward.queries.vehicles import find_vehicle
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.checks.record import Attempt
from rimward.rules.combat.harm import change_words
from rimward.rules.combat.health import healed, with_forced_strain
from rimward.rules.race import engine
from rimward.rules.race.corrections import withdraw
from rimward.rules.race.engine import RaceUpdate
from rimward.rules.race.event import Retake, with_same_harm
from rimward.rules.race.scenario import Racer
from rimward.rules.race.state import Job, Race
from rimward.rules.vehicles.crew import crew
from rimward.storage.campaign import Campaign


def store_update(
    campaign: Campaign,
    update: RaceUpdate,
    rolled: tuple[Race, Attempt] | None = None,
    *,
    secret: bool = False,
) -> None:
    """Stores the race after a step. `rolled` is the step's roll, with the race that asked for it.

    Ships and crews get the difference from the stored race, so a step that goes back also mends them.
    """
    event, (new, lines) = played_event(campaign), update
    before = event.race
    assert before
    while given := _by_the_app(campaign, new):
        new, more = engine.answer(new, given)
        lines += more
    # The scenario as it started, so that an effect which was waiting is not kept in it.
    scenario, entry_id = before.scenario, None
    with campaign.step("Play the race") as session:
        for stage in sorted({line.stage for line in lines}):
            attempt = rolled[1] if rolled and rolled[0].stage == stage else None
            told = [line.text for line in lines if line.stage == stage]
            entry_id = write_stage(campaign, stage, told, attempt, secret=secret).id
            if rolled and attempt:
                event = replace(
                    event, latest=attempt, retake=Retake(replace(rolled[0], scenario=scenario), entry_id)
                )
        store_race_event(session, replace(event, race=replace(new, scenario=scenario)))
        strained = []
        for who, (racer, old, lane) in enumerate(zip(scenario.field, before.lanes, new.lanes, strict=True)):
            ship = find_vehicle(campaign, racer.vehicle_id)
            if ship and old.vehicle and lane.vehicle and old.vehicle != lane.vehicle:
                store_vehicle(session, with_same_harm(ship, old.vehicle, lane.vehicle))
            if strain := lane.crew_strain - old.crew_strain:
                _strain_crew(campaign, racer, strain, entry_id)
            if lane.crew_strain > (rolled[0] if rolled else before).lanes[who].crew_strain:
                strained.append(who)
        if new.finished:
            places = places_to_tell(campaign, new)
            write_end(campaign, f"{scenario.name} · Podium", podium_lines(new), secret=secret, places=places)
        for who in strained:
            _retire_if_collapsed(campaign, who, secret=secret)


def _retire_if_collapsed(campaign: Campaign, who: int, *, secret: bool) -> None:
    now = race(campaign)
    pilot_id = now.scenario.field[who].character_id
    pilot = find_character(campaign, pilot_id) if pilot_id else None
    if pilot and not totals.standing(pilot) and not now.finished:
        store_update(campaign, withdraw(now, who, "the pilot has collapsed"), secret=secret)


def _strain_crew(campaign: Campaign, racer: Racer, strain: int, entry_id: str | None) -> None:
    """Puts strain on the sheets of the pilot and the ship's gunners or, if it is negative, takes it back."""
    ship = find_vehicle(campaign, racer.vehicle_id)
    # The ship's usual pilot is not aboard if somebody else races it.
    gunners = crew(replace(ship, pilot=None)) if ship else ()
    cause = "Critical hit on the ship" if strain > 0 else "Taken back, as a die was changed"
    for who in dict.fromkeys((racer.character_id, *gunners)):
        if who and find_character(campaign, who):
            change = partial(_strained, strain=strain)
            change_health(campaign, who, cause, change, change_words, entry_id, may_injure=False)


def _strained(sheet: Character, strain: int) -> Character:
    # Point by point, as each comes from a hit of its own, and Resolve never takes the last one off.
    for _ in range(strain):
        sheet = with_forced_strain(sheet, 1)
    back = max(-strain, 0)
    return healed(sheet, strain=back) if sheet.has_strain else healed(sheet, wounds=back)


def _by_the_app(campaign: Campaign, now: Race) -> engine.Answer | None:
    """The answer that the app gives by itself, if one is due.

    It declares for its own racers and forces their collisions. Rolls always wait for the table.
    """
    needed, field = engine.need(now), now.scenario.field
    if isinstance(needed, engine.NeedsDeclarations):
        return next((engine.suggested(now, who) for who in needed.racers if not field[who].thrower), None)
    if needed and now.agenda[0].job is Job.FORCE and not field[needed.who].thrower:
        return engine.automatic(now, campaign.random)
    return None
