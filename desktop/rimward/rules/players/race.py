"""A race as players see it: the track and whose turn it is, without ratings or the sore loser's secret."""

from dataclasses import dataclass

from rimward.rules.race import engine
from rimward.rules.race.scenario import GM
from rimward.rules.race.standings import Standing, standings
from rimward.rules.race.state import Job, Race
from rimward.rules.rolling.pool import Pool

_USUAL_GAIN = 4
_DOING = {Job.DECLARE: "Declaring", Job.FORCE: "Choosing", Job.SPEND: "Choosing"}


@dataclass(frozen=True)
class PublicLane:
    """One racer on the track. `harm` has a ship's hull and strain: a name, an amount and a threshold."""

    who: int
    name: str
    place: int | None
    score: int
    harm: tuple[tuple[str, int, int], ...]
    effects: tuple[str, ...]
    badge: str
    is_up: bool
    is_out: bool


@dataclass(frozen=True)
class PublicRace:
    """A race as players see it: the lanes in their order, on a `course` of so many points.

    `pool` is for a player who is to throw.
    """

    stage: str
    lanes: tuple[PublicLane, ...]
    course: float
    prompt: str
    pool: Pool | None


def public_track(race: Race, up: int | None) -> tuple[tuple[PublicLane, ...], float]:
    """The lanes, and a course as long as the leader is likely to get. The race waits for the racer `up`."""
    lanes = tuple(_lane(race, each, each.who == up) for each in standings(race))
    to_come = 0 if race.finished else _USUAL_GAIN * (len(race.scenario.stages) - race.stage - 0.5)
    return lanes, max(max(each.score for each in lanes) + to_come, 1)


def race_for_players(race: Race) -> PublicRace:
    needed, field = engine.need(race), race.scenario.field
    if needed is None:
        return PublicRace("The finish", *public_track(race, None), race.story[-1].text, None)
    if isinstance(needed, engine.NeedsDeclarations):
        up = needed.racers[0]
        prompt = f"{field[up].thrower} declares for {field[up].name}"
    else:
        up, verb = needed.who, "chooses" if isinstance(needed, engine.NeedsChoice) else "throws"
        prompt = f"{field[up].thrower} {verb}" if field[up].thrower else needed.title
    # A pool is a rating, so only those who are to pick it up see it beforehand.
    pool = (
        needed.pool if isinstance(needed, engine.NeedsCheck) and field[up].thrower not in ("", GM) else None
    )
    return PublicRace(race.scenario.stages[race.stage].name, *public_track(race, up), prompt, pool)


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
    )


def _badge(race: Race, standing: Standing, is_up: bool) -> str:
    lane = standing.lane
    if lane.out or race.finished:
        return "Out" if lane.out else "Finished"
    if standing.who in race.declared:
        return race.scenario.stance_name(lane.stance) + (f" · {lane.speed}" if standing.ship else "")
    job = race.agenda[0].job
    if is_up:
        return _DOING.get(job, "Rolling")
    return "To declare" if job is Job.DECLARE else "Waiting"
