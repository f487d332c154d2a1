"""A roll as players see it: the dice and the result, without the ratings and modifiers behind them."""

from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.checks.contest import judge
from rimward.rules.checks.outcome import Outcome, attempt_outcomes, outcome
from rimward.rules.checks.record import RollKind, RollRecord
from rimward.rules.games import Game
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.reading import caption
from rimward.rules.rolling.roll import Roll, Thrown


@frozen
class PublicAttempt:
    """One roller's dice as they lie, without any bonus. `place` is for those who succeed in a contest."""

    name: str
    skill: str
    roll: Roll
    outcome: Outcome
    caption: Outcome
    place: int | None = None


@frozen
class PublicRoll:
    kind: RollKind
    attempts: tuple[PublicAttempt, ...]
    outcome: Outcome
    against: str = ""
    amendment: str = ""


def public_roll(game: Game, record: RollRecord) -> PublicRoll:
    rolls, result = record.rolls, outcome(game, record)
    is_judged = record.kind is RollKind.CONTEST and record.is_recorded
    places = judge(game, rolls).places if is_judged else (None,) * len(rolls)
    attempts = tuple(
        PublicAttempt(
            each.name,
            each.skill,
            _dice_only(each.roll),
            _total_only(own, each.roll),
            caption(own, each.roll),
            place,
        )
        for each, own, place in zip(record.attempts, attempt_outcomes(game, record), places, strict=True)
    )
    result = _total_only(result, rolls[0]) if len(rolls) == 1 else result
    return PublicRoll(record.kind, attempts, result, record.opposition, record.amendment)


def _dice_only(roll: Roll) -> Roll:
    return Roll(Pool(roll.pool.dice, roll.pool.fixed), roll.faces, roll.thrown, roll.entered)


def _total_only(result: Outcome, roll: Roll) -> Outcome:
    """Gives a d20's total without its working, since a bonus is a rating."""
    if not roll.pool.has_numbers or roll.thrown is Thrown.UNRECORDED:
        return result
    total, target = str(roll.tally.total), roll.pool.target
    words = total if target is None else f"{total} against {target}"
    return replace(result, detail="" if words == result.headline else words)
