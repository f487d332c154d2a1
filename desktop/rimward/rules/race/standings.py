"""Who stands where, and with what waiting for them."""

from rimward.frozen import frozen
from rimward.rules.race import troubles
from rimward.rules.race.consequences import waiting_words
from rimward.rules.race.run import Run
from rimward.rules.race.scenario import Racer
from rimward.rules.race.state import Lane, Part, Race
from rimward.rules.text import signed
from rimward.rules.vehicles.critical_hits import current, damage_of
from rimward.rules.vehicles.vehicle import Vehicle


@frozen
class Standing:
    """One racer's line in the standings.

    A racer who is out has no `place`. `ship` has the totals that critical hits leave. `effects` are the
    waiting modifiers in words, and then the `notes`.
    """

    who: int
    place: int | None
    racer: Racer
    lane: Lane
    ship: Vehicle | None
    effects: tuple[str, ...]
    notes: tuple[str, ...]


def places(run: Run) -> dict[int, int]:
    """The place of each who is still racing, from 1, leader first. Only at the finish can one be shared."""
    result: dict[int, int] = {}
    place, ahead = 0, None
    for count, who in enumerate(run.order, 1):
        lane = run.lanes[who]
        mark = (lane.score, lane.tiebreak)
        if run.agenda or mark != ahead or lane.dropped_in == run.stage:
            place = count
        result[who], ahead = place, mark
    return result


def standings(race: Race) -> tuple[Standing, ...]:
    """Everybody's standing: those racing in their order, and then those who are out."""
    placed = places(Run(race))
    fallen = [who for who, lane in enumerate(race.lanes) if lane.out]
    return tuple(_standing(race, who, placed.get(who)) for who in (*race.order, *fallen))


def _standing(race: Race, who: int, place: int | None) -> Standing:
    lane = race.lanes[who]
    waiting = [waiting_words(race.scenario, each) for each in lane.waiting]
    waiting += [f"{each} from {each.source.label}" for each in troubles.dice(lane)]
    notes = [f"Out: {lane.out}"] if lane.out else []
    if lane.vehicle:
        notes += [f"No {part}" for part in Part if part is not Part.OTHER and lane.lacks(part)]
        if lane.present_handling != lane.vehicle.handling:
            notes.append(f"Handling {signed(lane.present_handling)}")
        notes += [damage_of(hit).name for hit in lane.vehicle.criticals]
        notes += [f"Crew strain {lane.crew_strain}"] if lane.crew_strain else []
    if lane.dropped_in is not None and race.stage - lane.dropped_in <= 1:
        notes.append("Lost a place")
    ship = current(lane.vehicle) if lane.vehicle else None
    return Standing(who, place, race.scenario.field[who], lane, ship, (*waiting, *notes), tuple(notes))
