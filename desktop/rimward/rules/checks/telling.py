"""Results as they are told to players: a total without its working, since a bonus is a rating."""

from dataclasses import replace

from rimward.rules.checks.outcome import Outcome, attempt_outcomes, outcome
from rimward.rules.checks.record import RollRecord
from rimward.rules.games import Game
from rimward.rules.rolling.roll import Roll, Thrown


def told(game: Game, record: RollRecord) -> Outcome:
    result = outcome(game, record)
    return _total_only(result, record.rolls[0]) if len(record.rolls) == 1 else result


def told_each(game: Game, record: RollRecord) -> tuple[Outcome, ...]:
    return tuple(map(_total_only, attempt_outcomes(game, record), record.rolls))


def _total_only(result: Outcome, roll: Roll) -> Outcome:
    if not roll.pool.has_numbers or roll.thrown is Thrown.UNRECORDED:
        return result
    total, target = str(roll.tally.total), roll.pool.target
    words = total if target is None else f"{total} against {target}"
    return replace(result, detail="" if words == result.headline else words)
