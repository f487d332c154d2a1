"""A race as players see it: the track and whose turn it is, without ratings or the sore loser's secret."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.checks.modifier import ADDED_DIE, Change, modifier_of
from rimward.rules.players.aliases import renamed
from rimward.rules.race import engine, troubles
from rimward.rules.race.scenario import GM, Purpose, Racer
from rimward.rules.race.standings import Standing, standings
from rimward.rules.race.state import Job, Lane, Race
from rimward.rules.rolling.pool import Pool

_USUAL_GAIN = 4
_DICE_DRAWN = 3
# What a racer who is up does: with a player's name before it, and without.
_CHOOSING, _ROLLING = ("chooses", "Choosing"), ("rolls", "To roll")
_DOING = {
    Job.DECLARE: ("declares", "Declaring"),
    **dict.fromkeys((Job.FORCE, Job.SPEND, Job.BREAK), _CHOOSING),
}
_FOR = {Purpose.CHECK: "", Purpose.COLLISIONS: "Swerve", Purpose.SHOTS: "Cover"}


@frozen
class Mark:
    """A waiting modifier as briefly as a lane can show it: words, dice, or words and then dice."""

    words: str
    dice: Pool | None


@frozen
class PublicLane:
    """One racer on the track. `harm` has a ship's hull and strain: a name, an amount and a threshold.

    `marks` and `notes` are the `effects` in brief, and `player` is whoever at the table was handed the racer.
    """

    who: int
    name: str
    place: int | None
    score: int
    harm: tuple[tuple[str, int, int], ...]
    effects: tuple[str, ...]
    badge: str
    is_up: bool
    is_out: bool
    marks: tuple[Mark, ...]
    notes: tuple[str, ...]
    player: str


@frozen
class PublicRace:
    """A race as players see it: the lanes in their order, on a `course` of so many points.

    `pool` is for a player who is to throw, and `up_next` names the player who rolls after that.
    """

    stage: str
    lanes: tuple[PublicLane, ...]
    course: float
    prompt: str
    pool: Pool | None
    up_next: str = ""


def public_track(race: Race, up: int | None) -> tuple[tuple[PublicLane, ...], float]:
    """The lanes, and a course as long as the leader is likely to get. The race waits for the racer `up`."""
    lanes = tuple(_lane(race, each, each.who == up) for each in standings(race))
    to_come = 0 if race.finished else _USUAL_GAIN * (len(race.scenario.stages) - race.stage - 0.5)
    return lanes, max(max(each.score for each in lanes) + to_come, 1)


def race_for_players(race: Race) -> PublicRace:
    needed, field = engine.need(race), race.scenario.field
    if needed is None:
        return PublicRace("The finish", *public_track(race, None), race.story[-1].text, None)
    up = needed.racers[0] if isinstance(needed, engine.NeedsDeclarations) else needed.who
    verb, _ = _DOING.get(race.agenda[0].job, _ROLLING)
    prompt = f"{actor(race, up)} {verb} for {field[up].name}"
    if not (isinstance(needed, engine.NeedsDeclarations) or actor(race, up)):
        prompt = needed.title
    # A pool is a rating, so only those who are to pick it up see it beforehand.
    pool = needed.pool if isinstance(needed, engine.NeedsCheck) and _player(field[up]) else None
    stage = race.scenario.stages[race.stage].name
    return PublicRace(stage, *public_track(race, up), prompt, pool, next_player(race))


def next_player(race: Race) -> str:
    """Says which player is the next to roll a stage's check, after what the race waits for now."""
    waiting = (each.who for each in race.agenda[1:] if each.job is Job.CHECK and each.who in race.order)
    racers = (race.scenario.field[who] for who in waiting)
    return next((f"Next to roll: {each.thrower}, for {each.name}" for each in racers if _player(each)), "")


def _player(racer: Racer) -> str:
    return "" if racer.thrower == GM else racer.thrower


def actor(race: Race, up: int) -> str:
    """Who answers for the racer who is up. Nobody picks what breaks on their own ship."""
    return GM if race.agenda[0].job is Job.BREAK else race.scenario.field[up].thrower


def _lane(race: Race, standing: Standing, is_up: bool) -> PublicLane:
    ship, here = standing.ship, f" in {race.scenario.stages[race.stage].name}"
    harm = (
        (
            ("Hull", ship.hull_trauma, ship.hull_threshold),
            ("Strain", ship.system_strain, ship.strain_threshold),
        )
        if ship
        else ()
    )
    return PublicLane(
        standing.who,
        standing.racer.name,
        standing.place,
        standing.lane.score,
        harm,
        tuple(each.removesuffix(here) for each in standing.effects),
        _badge(race, standing, is_up),
        is_up,
        bool(standing.lane.out),
        _waiting_marks(standing.lane),
        standing.notes,
        _player(standing.racer),
    )


def _waiting_marks(lane: Lane) -> tuple[Mark, ...]:
    """The modifiers that wait for a racer, added up by kind."""
    amounts: Counter[tuple[Purpose, Change]] = Counter()
    for each in lane.waiting:
        amounts[each.applies, each.modifier.change] += each.modifier.amount
    for modifier in troubles.dice(lane):
        amounts[Purpose.CHECK, modifier.change] += modifier.amount
    marks = []
    for purpose, change in sorted(amounts, key=lambda each: list(Purpose).index(each[0])):
        amount, die = amounts[purpose, change], ADDED_DIE.get(change)
        drawn = amount if amount <= _DICE_DRAWN else 1
        words = f"{amount}×" * (drawn < amount) if die else str(modifier_of(change, amount))
        marks.append(Mark(f"{_FOR[purpose]} {words}".strip(), Pool((die,) * drawn) if die else None))
    return tuple(marks)


def _badge(race: Race, standing: Standing, is_up: bool) -> str:
    lane = standing.lane
    if lane.out or race.finished:
        return "Out" if lane.out else "Finished"
    job = race.agenda[0].job
    if is_up:
        (verb, doing), name = _DOING.get(job, _ROLLING), actor(race, standing.who)
        return f"{name} {verb}" if name else doing
    if standing.who in race.declared:
        return race.scenario.stance_name(lane.stance) + (f" · {lane.speed}" if standing.ship else "")
    return "To declare" if job is Job.DECLARE else "Waiting"


def under_aliases(race: Race, aliases: Mapping[str, str]) -> Race:
    """The race with its pilots under the names that the players know them by."""
    field = tuple(
        replace(each, name=renamed(each.name, aliases), pilot=renamed(each.pilot, aliases))
        for each in race.scenario.field
    )
    return replace(race, scenario=replace(race.scenario, field=field)) if aliases else race
