"""A race as data: its stages, their rules in a closed vocabulary, and its field."""

from dataclasses import field
from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.checks.check import Ratings
from rimward.rules.checks.modifier import Change, Modifier, Source
from rimward.rules.limits import number, one_line
from rimward.rules.mechanisms.does import Does
from rimward.rules.vehicles.vehicle import Stance, Vehicle

# The `thrower` of a racer whom the GM plays.
GM = "GM"


class Trigger(StrEnum):
    STAGE_START = "stage_start"
    # These shape the racer's own check.
    CHECK = "check"
    ON_TARGET = "on_target"
    EVASIVE = "evasive"
    EACH_ON_TARGET = "each_on_target"
    EXTRA_SPEED = "extra_speed"
    POSITION = "position"
    # These follow it, once for each symbol. Each is named after its count in a `Tally`.
    TRIUMPH = "triumph"
    DESPAIR = "despair"
    ADVANTAGE = "advantage"
    THREAT = "threat"


SYMBOLS = (Trigger.TRIUMPH, Trigger.DESPAIR, Trigger.ADVANTAGE, Trigger.THREAT)


class Target(StrEnum):
    SELF = "self"
    NEXT = "next"
    NEAREST = "nearest"
    TWO_OTHERS = "two_others"
    SORE_LOSER = "sore_loser"


class Action(StrEnum):
    BOOST = "boost"
    SETBACK = "setback"
    DIFFICULTY = "difficulty"
    UPGRADE = "upgrade"
    UPGRADE_DIFFICULTY = "upgrade_difficulty"
    DOWNGRADE = "downgrade"
    DOWNGRADE_DIFFICULTY = "downgrade_difficulty"
    SUCCESS = "success"
    FAILURE = "failure"
    EASE = "ease"
    SCORE = "score"
    SYSTEM_STRAIN = "system_strain"
    HULL_TRAUMA = "hull_trauma"
    SCRAPE = "scrape"
    HANDLING = "handling"
    DEBRIS = "debris"
    COLLIDE = "collide"
    FIRE = "fire"


# The actions that are a modifier to a check.
CHANGES = {action: Change[action.name] for action in Action if action.name in Change.__members__}


class Purpose(StrEnum):
    """What a roll is for: the stage itself, avoiding a collision, or a shot."""

    CHECK = "check"
    COLLISIONS = "collisions"
    SHOTS = "shots"


class Scoring(StrEnum):
    TOTAL = "total"
    STAGE = "stage"


@frozen
class Rule:
    """An action that a trigger sets off.

    A modifier that a symbol earns waits for the rolls that it `applies` to, in this or a later `stage`.
    """

    trigger: Trigger
    action: Action
    target: Target = Target.SELF
    amount: int = number(1, -10, 10)
    applies: Purpose = Purpose.CHECK
    stage: str = one_line()
    cause: str = one_line()


@frozen
class Stage:
    """One stage of a race. `dice` are added to everybody's check, and are written as a pool is: `rk`."""

    key: str = field(metadata={"line": True})
    name: str
    skill: str
    dice: str = one_line()
    terrain: bool = False
    text: str = ""
    rules: tuple[Rule, ...] = ()


@frozen
class Skill:
    """A skill that the scenario rolls.

    `key` is the rulebook's. The names explain the dice of racers who are not the campaign's.
    """

    key: str = field(metadata={"line": True})
    name: str
    characteristic: str = one_line()


@frozen
class Defence:
    """What one of a pilot's talents does to a shot at their ship."""

    does: Change | Does
    amount: int
    source: Source


@frozen
class Racer:
    """One entrant, as a snapshot with `ratings` and standing `modifiers` by skill.

    Without a `thrower` the app plays it.
    """

    name: str
    ratings: dict[str, Ratings]
    pilot: str = one_line()
    is_pc: bool = False
    sore_loser: bool = False
    vehicle: Vehicle | None = None
    modifiers: dict[str, tuple[Modifier, ...]] = field(default_factory=dict)
    thrower: str = one_line()
    character_id: str | None = None
    vehicle_id: str | None = None
    defences: tuple[Defence, ...] = ()


@frozen
class Scenario:
    """All that a race is played from.

    Its own `rules` hold in every stage. It may give the two stances names of its own.
    """

    name: str
    skills: tuple[Skill, ...]
    stages: tuple[Stage, ...]
    field: tuple[Racer, ...]
    text: str = ""
    vehicles: bool = False
    scoring: Scoring = Scoring.TOTAL
    lowest_speed: int = number(3, 0, 20)
    cruising_speed: int = number(4, 0, 20)
    attack_skill: str = one_line()
    target_name: str = one_line()
    evasive_name: str = one_line()
    rules: tuple[Rule, ...] = ()

    def rules_of(self, stage: int) -> tuple[Rule, ...]:
        return self.rules + self.stages[stage].rules

    def stance_name(self, stance: Stance) -> str:
        return (self.target_name if stance is Stance.TARGET else self.evasive_name) or stance.label
