"""Results in words."""

from dataclasses import dataclass
from enum import StrEnum

from rimward.rules.contest import Verdict, judge
from rimward.rules.dice import Die, Face, Symbol
from rimward.rules.games import Game
from rimward.rules.record import RollKind, RollRecord
from rimward.rules.roll import Roll, Thrown
from rimward.rules.tally import Tally
from rimward.rules.text import counted, listed, ordinal, signed


class Tone(StrEnum):
    GOOD = "good"
    BAD = "bad"
    WON = "won"
    PLAIN = "plain"


@dataclass(frozen=True)
class Outcome:
    headline: str
    detail: str = ""
    symbols: str = ""
    tone: Tone = Tone.PLAIN


_AT_THE_TABLE = Outcome("Rolled at the table")
_WINS_BY = {"success": "on successes", "triumph": "on the Triumph", "advantage": "on Advantage"}


def face_words(face: Face) -> str:
    if isinstance(face, int):
        return str(face)
    return " + ".join(Symbol(letter).label for letter in face) or "blank"


def tally_words(tally: Tally) -> str:
    """`3 Success, including 1 Triumph · 2 Threat`."""
    parts = []
    triumph, despair = tally.triumph, tally.despair
    if tally.success > 0:
        included, triumph = (triumph, 0) if triumph <= tally.success else (0, triumph)
        parts.append(f"{tally.success} Success" + (f", including {included} Triumph" if included else ""))
    elif tally.success < 0:
        included, despair = (despair, 0) if despair <= -tally.success else (0, despair)
        parts.append(f"{-tally.success} Failure" + (f", including {included} Despair" if included else ""))
    others = {"Triumph": triumph, "Despair": despair, "Advantage": tally.advantage, "Threat": tally.threat}
    parts += [f"{count} {name}" for name, count in others.items() if count > 0]
    pips = {"light pip": tally.light, "dark pip": tally.dark}
    return " · ".join(parts + [counted(count, name) for name, count in pips.items() if count])


def roll_outcome(roll: Roll) -> Outcome:
    """One roll by itself, read by what its dice are, since either game may roll any of them."""
    if roll.thrown is Thrown.UNRECORDED:
        return _AT_THE_TABLE
    pool, tally = roll.pool, roll.tally
    words = tally_words(tally)
    if pool.has_numbers:
        numbers = " + ".join(str(face) for face in roll.showing if isinstance(face, int))
        numbers += f" {signed(pool.bonus)[0]} {abs(pool.bonus)}" if pool.bonus else ""
        numbers += f" = {tally.total}" if " " in numbers else ""
        if pool.target is None:
            return Outcome(str(tally.total), " · ".join(filter(None, [numbers, words])), tally.symbols)
        return _verdict(tally.total >= pool.target, f"{numbers} against {pool.target}", tally)
    if set(pool.dice) == {Die.FORCE} and not tally.success:
        return Outcome("The Force", words, tally.symbols)
    return _verdict(
        tally.success > 0, words if tally.success else f"No net Success · {words}".strip(" ·"), tally
    )


def _verdict(succeeded: bool, detail: str, tally: Tally) -> Outcome:
    headline, tone = ("Success", Tone.GOOD) if succeeded else ("Failure", Tone.BAD)
    return Outcome(headline, detail, tally.symbols, tone)


def attempt_outcomes(game: Game, record: RollRecord) -> tuple[Outcome, ...]:
    """What each roller got; in a contest, with their place."""
    own = tuple(roll_outcome(roll) for roll in record.rolls)
    if record.kind is not RollKind.CONTEST or not record.is_recorded:
        return own
    verdict = judge(game, record.rolls)
    placed = (_place(verdict, who) for who in range(len(own)))
    return tuple(
        Outcome(headline, each.detail, each.symbols, tone)
        for each, (headline, tone) in zip(own, placed, strict=True)
    )


def _place(verdict: Verdict, who: int) -> tuple[str, Tone]:
    place = verdict.places[who]
    if place is None:
        return "Failed", Tone.BAD
    if place == 1:
        return "Winner" if who == verdict.winner else "Tied", Tone.WON
    return ordinal(place), Tone.PLAIN


def outcome(game: Game, record: RollRecord) -> Outcome:
    """What the whole entry came to."""
    if not record.is_recorded:
        return _AT_THE_TABLE
    names = [attempt.name for attempt in record.attempts]
    if record.kind is RollKind.OPPOSED:
        ours, theirs = (roll.tally.total for roll in record.rolls)
        tie = f": a tie goes to {names[1]}" if ours == theirs else ""
        return _verdict(ours > theirs, f"{ours} against {theirs}{tie}", Tally())
    if record.kind is RollKind.CONTEST:
        return _contest_outcome(judge(game, record.rolls), names)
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
