"""The campaign's one race, with its pilots and ships as their sheets have them now."""

from dataclasses import replace
from functools import cache

from rimward.errors import Refusal
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character, find_character, roster
from rimward.queries.checks import ready_check
from rimward.queries.log import entry
from rimward.queries.remembered import remembered
from rimward.queries.vehicles import find_vehicle, vehicles
from rimward.rules.checks.plan import NO_VEHICLE, Approach, CheckPlan, Taken
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.combat.sights import protection
from rimward.rules.log import Entry
from rimward.rules.mechanisms.rule import Until
from rimward.rules.mechanisms.when import Fact
from rimward.rules.race.event import RaceEvent
from rimward.rules.race.scenario import GM, Defence, Racer, Scenario
from rimward.rules.race.state import Race
from rimward.rules.text import MAX_NAME, folded, shortened
from rimward.rules.vehicles.crew import GUNNERY
from rimward.storage.campaign import Campaign
from rimward.storage.tables.race import RaceRow


@cache
def stock_scenarios() -> tuple[Scenario, ...]:
    # Late, since every campaign that opens asks whether a race is on.
    from rimward.exchange.scenario_file import STOCK, stock_scenario

    return tuple(map(stock_scenario, STOCK))


@remembered
def race_event(campaign: Campaign) -> RaceEvent | None:
    return campaign.value_of(RaceRow.event)


def played_event(campaign: Campaign) -> RaceEvent:
    event = race_event(campaign)
    if not (event and event.race):
        raise Refusal("No race has been started.")
    return event


def latest_roll_entry(campaign: Campaign) -> Entry:
    """The entry that ends with the race's latest roll, while that roll can be changed."""
    event = played_event(campaign)
    if not event.latest:
        raise Refusal("Nobody has rolled in this race yet.")
    if not event.retake:
        raise Refusal("That roll can no longer be changed. If you corrected the race since, undo that first.")
    return entry(campaign, event.retake.entry_id)


def race_is_on(campaign: Campaign) -> bool:
    event = race_event(campaign)
    return bool(event and event.race and not event.race.finished)


def player_of(name: str) -> str:
    return f"{shortened(name.split()[0], MAX_NAME // 2)}'s player"


def with_campaign_pilots(campaign: Campaign, scenario: Scenario) -> Scenario:
    """Puts the campaign's characters and ships into a scenario's field.

    Pilots are found by name. A PC's place without one goes to whoever pilots our ship of that name.
    """
    free = {each.id: folded(each.name) for each in roster(campaign)}
    ships = {folded(each.name): each for each in vehicles(campaign)}

    def cast(racer: Racer) -> Racer:
        ship = ships.get(folded(racer.name)) if racer.vehicle else None
        who = next((each for each, name in free.items() if name == folded(racer.pilot)), None)
        if ship and racer.is_pc and not racer.pilot and ship.pilot in free:
            who = ship.pilot
        thrower = "A player" if racer.is_pc else GM if racer.sore_loser else ""
        if not who:
            return replace(racer, thrower=thrower)
        del free[who]
        sheet = character(campaign, who)
        return replace(
            racer,
            character_id=who,
            vehicle_id=ship.id if ship and ship.pilot == who else None,
            thrower=player_of(sheet.name) if sheet.is_pc else thrower,
        )

    return replace(scenario, field=tuple(map(cast, scenario.field)))


@remembered
def set_up(campaign: Campaign) -> Scenario:
    """The scenario that would start now: until the GM changes it, the first stock one."""
    event = race_event(campaign)
    scenario = event.scenario if event else with_campaign_pilots(campaign, stock_scenarios()[0])
    field: list[Racer] = []
    for each in scenario.field:
        racer = _from_sheet(campaign, each, waiting=False)
        ship = find_vehicle(campaign, racer.vehicle_id)
        name = ship.name if ship else racer.name if racer.vehicle else racer.pilot or racer.name
        field.append(replace(racer, name=_distinct(name, field), vehicle=ship or racer.vehicle))
    return replace(scenario, field=tuple(field))


def _distinct(name: str, earlier: list[Racer]) -> str:
    taken = {folded(each.name) for each in earlier}
    numbered = (f"{shortened(name, MAX_NAME - 3)} {number}" for number in range(2, len(earlier) + 3))
    return next(each for each in (name, *numbered) if folded(each) not in taken)


@remembered
def current_race(campaign: Campaign) -> Race | None:
    """The race, if one has been started.

    Its pilots bring what their sheets hold at this moment, waiting effects included.
    """
    event = race_event(campaign)
    if not (event and (race := event.race)):
        return None
    field = tuple(_from_sheet(campaign, each, waiting=True) for each in race.scenario.field)
    return replace(race, scenario=replace(race.scenario, field=field))


def race(campaign: Campaign) -> Race:
    if found := current_race(campaign):
        return found
    raise Refusal("No race has been started.")


def pilot_plan(racer: Racer, skill: str) -> CheckPlan:
    """A racer's check as far as the pilot's sheet goes. The race itself adds the ship's handling."""
    facts = (Fact.MOUNTED, Fact.AT_VEHICLE) if racer.vehicle and skill == GUNNERY else ()
    return CheckPlan(Approach(str(racer.character_id), skill), vehicle=NO_VEHICLE, facts=(Fact.RACE, *facts))


def pilot_check(
    campaign: Campaign,
    racer: Racer,
    skill: str,
    taken: tuple[Taken, ...] = (),
    unticked: frozenset[str] = frozenset(),
) -> ReadyCheck | None:
    """A racer's check in a skill, from the pilot's sheet.

    None for a stock racer, a deleted character or a skill that the campaign lacks.
    """
    who = racer.character_id
    if not (who and find_character(campaign, who) and skill in rulebook(campaign).skill):
        return None
    return ready_check(campaign, replace(pilot_plan(racer, skill), taken=taken, unticked=unticked))


def _from_sheet(campaign: Campaign, racer: Racer, *, waiting: bool) -> Racer:
    if not (racer.character_id and (sheet := find_character(campaign, racer.character_id))):
        return racer
    once = {each.id for each in sheet.effects if each.until is Until.NEXT_CHECK and not waiting}
    ratings, modifiers = dict(racer.ratings), dict(racer.modifiers)
    for skill in racer.ratings:
        if check := pilot_check(campaign, racer, skill):
            ratings[skill] = check.leader
            modifiers[skill] = tuple(each for each in check.modifiers if each.source.id not in once)
    defences = tuple(Defence(each.does, each.amount, each.source) for each in protection(sheet))
    return replace(
        racer, pilot=sheet.name, is_pc=sheet.is_pc, ratings=ratings, modifiers=modifiers, defences=defences
    )
