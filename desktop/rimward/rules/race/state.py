"""A race as it is stored. Racers are known by their place in the scenario's field, counted from 0."""

from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.checks.modifier import Modifier
from rimward.rules.race.scenario import Purpose, Scenario
from rimward.rules.rolling.tally import Tally
from rimward.rules.vehicles.critical_hits import damage_of, why_out
from rimward.rules.vehicles.vehicle import CriticalHit, Stance, Vehicle, Zone


@frozen
class Waiting:
    """A modifier for a racer's rolls in one stage or, with `Purpose.SHOTS`, for the shots at that racer."""

    stage: int
    applies: Purpose
    modifier: Modifier


class Part(StrEnum):
    """A component that a critical hit can switch off, as far as a race tells them apart."""

    OTHER = "other"
    STEERING = "steering"
    SHIELDS = "shields"
    WEAPONS = "weapons"


@frozen
class Trouble:
    """A critical hit that hampers a racer to the end of the stage `until`, or else until it is repaired.

    `part` is the component that it broke, once that has been chosen.
    """

    hit: CriticalHit
    until: int | None = None
    part: Part | None = None


@frozen
class Lane:
    """How one racer is doing. `handling` is what the race has added; `out` says why the racer left."""

    vehicle: Vehicle | None
    speed: int = 0
    stance: Stance = Stance.TARGET
    score: int = 0
    # What the latest stage scored, and its Triumphs and net Advantage.
    gain: int = 0
    tiebreak: tuple[int, int] = (0, 0)
    handling: int = 0
    waiting: tuple[Waiting, ...] = ()
    # The stage in which the racer last lost a place.
    dropped_in: int | None = None
    out: str = ""
    troubles: tuple[Trouble, ...] = ()
    # What the race has cost each of the crew.
    crew_strain: int = 0

    def lacks(self, part: Part) -> bool:
        return any(each.part is part for each in self.troubles)

    @property
    def present_handling(self) -> int:
        """The ship's handling with all that the race has done to it."""
        points = self.vehicle.handling + self.handling if self.vehicle else 0
        return min(points, 0) if self.troubles and self.lacks(Part.STEERING) else points


class Job(StrEnum):
    DECLARE = "declare"
    OPEN = "open"
    SHOOT = "shoot"
    SPEND = "spend"
    LINE_UP = "line_up"
    CHECK = "check"
    CRITICAL = "critical"
    BREAK = "break"
    SCORE = "score"
    NEAREST = "nearest"
    FORCE = "force"
    SETTLE = "settle"
    COLLIDE = "collide"
    AVOID = "avoid"
    END = "end"


class Impact(StrEnum):
    MINOR = "minor collision"
    MAJOR = "major collision"
    SHOT = "shot"


NOBODY = -1


@frozen
class Task:
    """Something still to do in this stage. `tally` is of the roll that led to it."""

    job: Job
    who: int = NOBODY
    other: int = NOBODY
    tally: Tally | None = None
    impact: Impact = Impact.SHOT
    zone: Zone = Zone.FORE
    bonus: int = 0


@frozen
class Line:
    """A sentence of the story. One that tells of a roll has its `symbols`, which may be none."""

    stage: int
    text: str
    symbols: str = ""
    is_roll: bool = False


@frozen
class Race:
    """A race as it stands.

    `order` has those still racing, leader first, and `grid` their order when the stage's checks began.
    """

    scenario: Scenario
    lanes: tuple[Lane, ...]
    order: tuple[int, ...]
    stage: int = 0
    grid: tuple[int, ...] = ()
    declared: tuple[int, ...] = ()
    pairs: tuple[tuple[int, int], ...] = ()
    agenda: tuple[Task, ...] = ()
    story: tuple[Line, ...] = ()

    @property
    def finished(self) -> bool:
        return not self.agenda


def wreck(vehicle: Vehicle) -> str:
    """Why a vehicle cannot race, if it cannot. It may limp on in a fight and still be out of a race."""
    rows = map(damage_of, vehicle.criticals)
    return next((row.name for row in rows if row.stops or row.dooms), "") or why_out(vehicle)
