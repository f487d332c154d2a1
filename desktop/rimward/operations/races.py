"""Running a race. Each function is one undo step, with all that the app then does by itself."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rimward.errors import Refusal
from rimward.operations.destiny import spend_destiny
from rimward.operations.log import write_entry
from rimward.operations.paying import pay_for_check
from rimward.operations.race_setup import store_race_event
from rimward.operations.rolls import BY_APP, Throwing, use_up_effects
from rimward.operations.vehicle_rows import store_vehicle
from rimward.queries.game_sessions import running_session
from rimward.queries.log import find_entry
from rimward.queries.races import pilot_check, race, race_event, set_up
from rimward.queries.vehicles import find_vehicle
from rimward.rules.checks import recording
from rimward.rules.checks.builder import build_pool
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.modifier import Modifier
from rimward.rules.checks.plan import Taken, destiny_modifiers
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.checks.record import Attempt, RollKind, RollRecord
from rimward.rules.log import Entry, EntryKind
from rimward.rules.race import engine
from rimward.rules.race.corrections import correct_ship, without_sources
from rimward.rules.race.engine import Choice, Declaration, NeedsCheck, NeedsD100, RaceUpdate
from rimward.rules.race.event import RaceEvent, with_same_changes, with_same_harm
from rimward.rules.race.standings import standings
from rimward.rules.race.state import Job, Line, Race
from rimward.rules.text import ordinal
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


@dataclass(frozen=True)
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
        _store_update(campaign, RaceUpdate(new, new.story))


def declare(campaign: Campaign, declaration: Declaration) -> None:
    now = race(campaign)
    with campaign.step(f"Declare for {now.scenario.field[declaration.who].name}"):
        _store_update(campaign, engine.answer(now, declaration))


def choose(campaign: Campaign, option: int) -> None:
    now = race(campaign)
    update = engine.answer(now, Choice(option))
    with campaign.step(f"Choose for {now.scenario.field[now.agenda[0].who].name}"):
        _store_update(campaign, update)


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
        _store_update(campaign, update, attempt)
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
        _store_update(campaign, correction(now))


def follow_ship(campaign: Campaign, before: Vehicle, after: Vehicle) -> None:
    """Carries an edit of a vehicle's sheet over to its copy in the race.

    Call it before `after` is stored, or the race would add the same harm to it again.
    """
    now = race(campaign)
    for who, (racer, lane) in enumerate(zip(now.scenario.field, now.lanes, strict=True)):
        if lane.vehicle and racer.vehicle_id == after.id:
            ship = with_same_changes(lane.vehicle, before, after)
            if ship != lane.vehicle:
                _store_update(campaign, correct_ship(now, who, ship))


def leave_race(campaign: Campaign) -> None:
    """Goes back to the set-up, from the podium or from the middle of the race."""
    now = race(campaign)
    with campaign.step("Set up a new race" if now.finished else "Abandon the race") as session:
        if not now.finished:
            _write(campaign, "end", now.scenario.name, ["The race is abandoned."])
        store_race_event(session, RaceEvent(_event(campaign).scenario))


def _event(campaign: Campaign) -> RaceEvent:
    event = race_event(campaign)
    assert event, "only a race that has been stored can be played"
    return event


def _store_update(campaign: Campaign, update: RaceUpdate, attempt: Attempt | None = None) -> None:
    event, (new, lines) = _event(campaign), update
    before = event.race
    assert before
    while given := _by_the_app(campaign, new):
        new, more = engine.answer(new, given)
        lines += more
    scenario = before.scenario
    with campaign.step("Play the race") as session:
        # With the scenario as it started, so that an effect which was waiting is not kept in it.
        store_race_event(
            session, replace(event, race=replace(new, scenario=scenario), latest=attempt or event.latest)
        )
        for racer, old, lane in zip(scenario.field, before.lanes, new.lanes, strict=True):
            ship = find_vehicle(campaign, racer.vehicle_id)
            if ship and old.vehicle and lane.vehicle and old.vehicle != lane.vehicle:
                store_vehicle(session, with_same_harm(ship, old.vehicle, lane.vehicle))
        for stage in sorted({line.stage for line in lines}):
            title = f"{scenario.name} · {scenario.stages[stage].name}"
            told = [line.text for line in lines if line.stage == stage]
            _write(campaign, str(stage), title, told, attempt if stage == before.stage else None)
        if new.finished:
            _write(campaign, "end", f"{scenario.name} · Podium", _podium(new), afresh=True)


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


def _podium(finished: Race) -> list[str]:
    lines = []
    for each in standings(finished):
        racer = each.racer
        name = racer.name + (f" ({racer.pilot})" if racer.pilot not in ("", racer.name) else "")
        placed = each.place and f"{ordinal(each.place)}: {name}, with {each.lane.score}."
        lines.append(placed or f"Out: {name}, {each.lane.out}.")
    return lines


def _write(
    campaign: Campaign,
    part: str,
    title: str,
    lines: list[str],
    attempt: Attempt | None = None,
    *,
    afresh: bool = False,
) -> None:
    """Writes the race's lines in the log.

    A stage has one entry, which grows; what is played in secret or in a later session has another.
    """
    event = _event(campaign)
    game_session = running_session(campaign)
    key = f"{event.id}-{part}-{game_session.number if game_session else 0}" + "-secret" * campaign.in_secret
    about = tuple(each.character_id for each in event.scenario.field if each.character_id)
    old = find_entry(campaign, key) or Entry(EntryKind.RACE, campaign.clock(), title, about=about, id=key)
    new = replace(old, text="\n".join(lines if afresh else [*old.text.splitlines(), *lines]))
    if attempt:
        record = RollRecord(RollKind.RACE, (*(old.record.attempts if old.record else ()), attempt))
        new = replace(new, record=record, at=campaign.clock())
    write_entry(campaign, new)
