"""Results in words."""

from dataclasses import replace

from rimward.rules.checks.contest import Verdict, judge
from rimward.rules.checks.record import Attempt, RollKind, RollRecord
from rimward.rules.combat.encounter import rolled_slot
from rimward.rules.games import Game
from rimward.rules.rolling.reading import (
    AT_THE_TABLE,
    Outcome,
    Tone,
    face_words,
    roll_outcome,
    success_or_failure,
    tally_words,
)
from rimward.rules.rolling.roll import Roll
from rimward.rules.rolling.tally import Tally
from rimward.rules.text import listed, ordinal

__all__ = ["Outcome", "Tone", "attempt_outcomes", "face_words", "outcome", "roll_outcome", "tally_words"]

_WINS_BY = {"success": "on successes", "triumph": "on the Triumph", "advantage": "on Advantage"}


def attempt_outcomes(game: Game, record: RollRecord) -> tuple[Outcome, ...]:
    """What each roller got; in a contest, with their place."""
    own = tuple(roll_outcome(roll) for roll in record.rolls)
    if record.kind is RollKind.INITIATIVE:
        return tuple(map(_initiative, record.rolls))
    if record.kind is not RollKind.CONTEST or not record.is_recorded:
        return own
    verdict = judge(game, record.rolls)
    placed = (_place(verdict, who) for who in range(len(own)))
    return tuple(
        Outcome(headline, each.detail, each.symbols, tone)
        for each, (headline, tone) in zip(own, placed, strict=True)
    )


def _initiative(roll: Roll) -> Outcome:
    """The outcome of an initiative roll, which is only a number, as nobody fails it."""
    own = roll_outcome(roll)
    score = roll.tally.total if roll.pool.has_numbers else max(roll.tally.success, 0)
    return Outcome(str(score), own.detail, own.symbols, Tone.PLAIN)


def initiative_order(game: Game, record: RollRecord) -> tuple[Attempt, ...]:
    """Those who rolled initiative, the best first. Ties stay as listed, which is with the PCs' side first."""

    def score(attempt: Attempt) -> tuple[int, ...]:
        return rolled_slot(game, attempt.name, False, attempt.roll.tally).score

    return tuple(sorted(record.attempts, key=score, reverse=True))


def _place(verdict: Verdict, who: int) -> tuple[str, Tone]:
    place = verdict.places[who]
    if place is None:
        return "Failed", Tone.BAD
    if place == 1:
        return "Winner" if who == verdict.winner else "Tied", Tone.WON
    return ordinal(place), Tone.PLAIN


def in_the_running(game: Game, record: RollRecord) -> tuple[int, ...]:
    """A contest's winner, or those who drew. If it was rolled at the table, anybody may have won."""
    return judge(game, record.rolls).leaders if record.is_recorded else tuple(range(len(record.attempts)))


def outcome(game: Game, record: RollRecord) -> Outcome:
    """What the whole entry came to."""
    if not record.is_recorded:
        return AT_THE_TABLE
    if record.kind in (RollKind.SESSION, RollKind.RACE):
        return Outcome("")
    names = [attempt.name for attempt in record.attempts]
    if record.kind is RollKind.OPPOSED:
        ours, theirs = (roll.tally.total for roll in record.rolls)
        tie = f": a tie goes to {names[1]}" if ours == theirs else ""
        return success_or_failure(ours > theirs, f"{ours} against {theirs}{tie}", Tally())
    if record.kind is RollKind.CONTEST:
        return _contest_outcome(judge(game, record.rolls), names)
    if record.is_ahead:
        own = _initiative(record.rolls[0])
        return replace(own, headline=f"Initiative {own.headline}", detail=f"{names[0]}: {own.detail}")
    if record.kind is RollKind.INITIATIVE:
        # No places in numbers, as the hidden and latecomers roll apart and may come between.
        order = " → ".join(each.name for each in initiative_order(game, record))
        return Outcome("The order is set", order, tone=Tone.PLAIN)
    if record.kind is RollKind.GROUP:
        passed = [each.name for each in record.attempts if game.succeeds(each.roll.pool, each.roll.tally)]
        verb = "succeeds" if len(passed) == 1 else "succeed"
        return Outcome(f"{len(passed)} of {len(names)} {verb}", listed(passed))
    return roll_outcome(record.rolls[0])


def _contest_outcome(verdict: Verdict, names: list[str]) -> Outcome:
    if verdict.winner is not None:
        last = verdict.steps[-1]
        return Outcome(f"{names[verdict.winner]} wins {_WINS_BY.get(last.name, f'with {last.best}')}")
    if not verdict.steps:
        return Outcome("A draw: nobody succeeds")
    return Outcome(f"A draw between {listed([names[who] for who in verdict.leaders])}")
