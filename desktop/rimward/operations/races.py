"""Running a race. Each function is one undo step, with all that the app then does by itself."""

from collections.abc import Callable
from dataclasses import replace

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.operations.destiny import spend_destiny
from rimward.operations.paying import pay_for_check
from rimward.operations.race_log import write_end
from rimward.operations.race_setup import store_race_event
from rimward.operations.race_steps import store_update
from rimward.operations.rolls import use_up_effects
from rimward.queries.races import pilot_check, played_event, race, set_up
from rimward.rules.checks import recording
from rimward.rules.checks.builder import build_pool
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.modifier import Modifier
from rimward.rules.checks.plan import Taken, destiny_modifiers
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.checks.record import Attempt
from rimward.rules.race import engine
from rimward.rules.race.corrections import correct_ship, without_sources
from rimward.rules.race.engine import Choice, Declaration, NeedsCheck, NeedsD100, RaceUpdate
from rimward.rules.race.event import RaceEvent, with_same_changes
from rimward.rules.race.state import Line, Race
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


@frozen
class Extras:
    """What the table adds to one check, and which of the pilot's talents it takes or leaves out."""

    by_hand: tuple[Modifier, ...] = ()
    destiny: frozenset[Side] = frozenset()
    taken: tuple[Taken, ...] = ()
    unticked: frozenset[str] = frozenset()

    def pilot_check(self, campaign: Campaign, now: Race) -> ReadyCheck | None:
        """What the pilot's sheet brings to the check that is due, if one is and the pilot has a sheet."""
        needed = engine.need(now)
        if not isinstance(needed, NeedsCheck):
            return None
        return pilot_check(campaign, now.scenario.field[needed.who], needed.skill, self.taken, self.unticked)

    def need(self, campaign: Campaign, now: Race) -> engine.Need | None:
        is_pc = not now.finished and now.scenario.field[now.agenda[0].who].is_pc
        added = self.by_hand + destiny_modifiers(self.destiny, Side.LIGHT if is_pc else Side.DARK)
        if (self.taken or self.unticked) and (check := self.pilot_check(campaign, now)):
            added += tuple(filter(None, map(check.sights.modifier, check.brought.taken)))
            now = without_sources(now, self.unticked)
        return engine.need(now, added)


NO_EXTRAS = Extras()


def start_race(campaign: Campaign) -> None:
    scenario = set_up(campaign)
    new = engine.start(scenario, campaign.random)
    with campaign.step(f"Start {scenario.name}") as session:
        store_race_event(session, RaceEvent(scenario, new))
        store_update(campaign, RaceUpdate(new, new.story))


def declare(campaign: Campaign, declaration: Declaration) -> None:
    now = race(campaign)
    with campaign.step(f"Declare for {now.scenario.field[declaration.who].name}"):
        store_update(campaign, engine.answer(now, declaration))


def choose(campaign: Campaign, option: int) -> None:
    now = race(campaign)
    update = engine.answer(now, Choice(option))
    with campaign.step(f"Choose for {now.scenario.field[now.agenda[0].who].name}"):
        store_update(campaign, update)


def roll_next(campaign: Campaign, throwing: Throwing = BY_APP, extras: Extras = NO_EXTRAS) -> Attempt:
    now = race(campaign)
    needed = extras.need(campaign, now)
    if not isinstance(needed, NeedsCheck | NeedsD100):
        raise Refusal("The race is not waiting for a roll.")
    racer = now.scenario.field[needed.who]
    (roll,) = throwing.rolls([needed.pool], campaign.random)
    update = engine.answer(now, roll)
    attempt = Attempt(racer.name, roll, racer.character_id, "Critical hit")
    with campaign.step(f"Roll {needed.title}"):
        if isinstance(needed, NeedsCheck):
            sources = build_pool(needed.check).sources
            attempt = replace(attempt, skill=needed.check.ratings.skill_name, sources=sources)
            spend_destiny(campaign, *extras.destiny)
            spent = (Line(now.stage, f"A {side} Destiny point is spent.") for side in sorted(extras.destiny))
            update = RaceUpdate(update.race, (*spent, *update.lines))
            if check := extras.pilot_check(campaign, now):
                use_up_effects(campaign, check)
                pay_for_check(campaign, check)
                attempt = replace(attempt, paid=recording.attempts(check)[0].paid)
        store_update(campaign, update, (now, attempt))
    return attempt


def roll_stage(campaign: Campaign, extras: Extras = NO_EXTRAS) -> Attempt:
    """Rolls the rest of the stage, and gives the last roll.

    It stops early for a choice, and the `extras` go to the first roll only.
    """
    before = race(campaign)
    with campaign.step(f"Roll the rest of {before.scenario.stages[before.stage].name}"):
        attempt = roll_next(campaign, extras=extras)
        while (now := race(campaign)).stage == before.stage and isinstance(
            engine.need(now), NeedsCheck | NeedsD100
        ):
            attempt = roll_next(campaign)
    return attempt


def correct(campaign: Campaign, who: int, what: str, correction: Callable[[Race], RaceUpdate]) -> None:
    """Applies one of `rules.race.corrections` to the race."""
    now = race(campaign)
    with campaign.step(f"{what} {now.scenario.field[who].name}"):
        _store_correction(campaign, correction(now))


def follow_ship(campaign: Campaign, before: Vehicle, after: Vehicle) -> None:
    """Carries an edit of a vehicle's sheet over to its copy in the race.

    Call it before `after` is stored, or the race would add the same harm to it again.
    """
    now = race(campaign)
    for who, (racer, lane) in enumerate(zip(now.scenario.field, now.lanes, strict=True)):
        if lane.vehicle and racer.vehicle_id == after.id:
            ship = with_same_changes(lane.vehicle, before, after)
            if ship != lane.vehicle:
                _store_correction(campaign, correct_ship(now, who, ship))


def _store_correction(campaign: Campaign, update: RaceUpdate) -> None:
    with campaign.step("Correct the race") as session:
        # Going back to before the latest roll would lose the correction.
        store_race_event(session, replace(played_event(campaign), retake=None))
        store_update(campaign, update)


def leave_race(campaign: Campaign) -> None:
    """Goes back to the set-up, from the podium or from the middle of the race."""
    now = race(campaign)
    with campaign.step("Set up a new race" if now.finished else "Abandon the race") as session:
        if not now.finished:
            write_end(campaign, now.scenario.name, ["The race is abandoned."])
        store_race_event(session, RaceEvent(played_event(campaign).scenario))
