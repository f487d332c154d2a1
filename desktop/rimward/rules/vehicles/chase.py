"""A chase: competitive checks that move a pursuer and a quarry through the range bands."""

from collections.abc import Sequence
from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.combat.ranges import Range
from rimward.rules.limits import number
from rimward.rules.mechanisms.when import Fact
from rimward.rules.text import counted
from rimward.rules.vehicles.crew import speed_now

ROLES = ("Pursuer", "Quarry")
BANDS = tuple(Range)
CAUGHT, ESCAPED = 0, len(BANDS)


@frozen
class Runner:
    """The pursuer or the quarry. `speed` counts on foot; a vehicle has its own."""

    plan: CheckPlan
    speed: int = number(0, 0, 20)


@frozen
class Chase:
    """A chase as it stands.

    `gap` is a place among the range bands, and `rounds` has the log entry of each round so far.
    """

    runners: tuple[Runner, Runner]
    difficulty: int = 0
    gap: int = BANDS.index(Range.MEDIUM)
    rounds: tuple[str, ...] = ()
    # Where the latest round began, and at what speeds, in case one of its dice is changed.
    gap_before: int = CAUGHT
    speeds_before: tuple[int, ...] = ()

    @property
    def is_over(self) -> bool:
        return self.gap in (CAUGHT, ESCAPED)

    @property
    def plans(self) -> list[CheckPlan]:
        return [
            replace(each.plan, difficulty=self.difficulty, opponent=None, facts=(Fact.CHASE,))
            for each in self.runners
        ]

    def with_runner(self, role: int, new: Runner) -> "Chase":
        pursuer, quarry = self.runners
        return replace(self, runners=(pursuer, new) if role else (new, quarry))

    def speeds(self, checks: Sequence[ReadyCheck]) -> list[int]:
        return [
            speed_now(check.vehicle) if check.vehicle else runner.speed
            for runner, check in zip(self.runners, checks, strict=True)
        ]


def bands_won(speeds: Sequence[int], winner: int) -> int:
    """How many bands the winner gains: one, and one more for each point of speed over the loser."""
    return 1 + max(speeds[winner] - speeds[1 - winner], 0)


def gap_after(gap: int, speeds: Sequence[int], winner: int | None) -> int:
    if winner is None:
        return gap
    return min(max(gap + bands_won(speeds, winner) * (1 if winner else -1), CAUGHT), ESCAPED)


def round_words(names: Sequence[str], before: int, after: int) -> str:
    """In the past tense, which suits a group's name too."""
    pursuer, quarry = names
    if after == CAUGHT:
        return f"{pursuer} closed in on {quarry}, and the chase is over."
    if after == ESCAPED:
        return f"{quarry} got away from {pursuer}, and the chase is over."
    if after == before:
        return f"Neither gained: {pursuer} stayed at {BANDS[after]} range from {quarry}."
    who, verb = (quarry, "opened") if after > before else (pursuer, "closed")
    return f"{who} {verb} the gap by {counted(abs(after - before), 'band')}, to {BANDS[after]} range."
