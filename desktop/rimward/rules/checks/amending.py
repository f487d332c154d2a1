"""Whether what a roll has bought and done survives a change to its dice."""

from collections import Counter
from dataclasses import replace

from rimward.rules.checks.record import Attempt


def still_stands(before: Attempt, after: Attempt) -> bool:
    """Whether all that followed from a roll would follow from the changed one too."""
    old, new = before.roll.tally, after.roll.tally
    rolled = Counter(new.to_resolve + "l" * new.light + "n" * new.dark)
    if Counter("".join(each.symbols for each in before.spent)) - rolled:
        return False
    if not (before.is_applied or any(each.offer for each in before.spent)):
        return True
    could_stray = before.attack and before.attack.ally and bool(old.despair) != bool(new.despair)
    heals_otherwise = before.treatment and max(old.advantage, 0) != max(new.advantage, 0)
    return (
        (max(old.success, 0), old.total) == (max(new.success, 0), new.total)
        and not could_stray
        and not heals_otherwise
    )


def afresh(attempt: Attempt) -> Attempt:
    """The roll with nothing spent, gained or applied."""
    roll, gained = attempt.roll, sum(len(each.gained) for each in attempt.spent)
    fixed = roll.pool.fixed[: len(roll.pool.fixed) - gained]
    return replace(
        attempt,
        roll=replace(roll, pool=replace(roll.pool, fixed=fixed)),
        spent=(),
        consequences=(),
        applied_to="",
        bonuses=tuple(each for each in attempt.bonuses if not each.is_late),
        attack=attempt.attack and replace(attempt.attack, dealt=(), struck=None),
        treatment=attempt.treatment and replace(attempt.treatment, applied=False),
    )
