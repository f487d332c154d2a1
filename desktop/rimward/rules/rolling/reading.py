"""One roll in words. It needs no odds, so a plain roll never waits for NumPy."""

from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.rolling.dice import Die, Face, Symbol
from rimward.rules.rolling.roll import Roll, Thrown
from rimward.rules.rolling.tally import Tally
from rimward.rules.text import counted, signed


class Tone(StrEnum):
    GOOD = "good"
    BAD = "bad"
    WON = "won"
    PLAIN = "plain"


@frozen
class Outcome:
    headline: str
    detail: str = ""
    symbols: str = ""
    tone: Tone = Tone.PLAIN


AT_THE_TABLE = Outcome("Rolled at the table")


def face_words(face: Face) -> str:
    if isinstance(face, int):
        return str(face)
    return " + ".join(Symbol(letter).label for letter in face) or "blank"


def tally_words(tally: Tally) -> str:
    """A tally in words: `3 Success, including 1 Triumph · 2 Threat`."""
    parts = []
    triumph, despair, included = tally.triumph, tally.despair, tally.included
    if tally.success > 0:
        triumph -= included
        parts.append(f"{tally.success} Success" + (f", including {included} Triumph" if included else ""))
    elif tally.success < 0:
        despair -= included
        parts.append(f"{-tally.success} Failure" + (f", including {included} Despair" if included else ""))
    others = {"Triumph": triumph, "Despair": despair, "Advantage": tally.advantage, "Threat": tally.threat}
    parts += [f"{count} {name}" for name, count in others.items() if count > 0]
    pips = {"light pip": tally.light, "dark pip": tally.dark}
    return " · ".join(parts + [counted(count, name) for name, count in pips.items() if count])


def roll_outcome(roll: Roll) -> Outcome:
    """The outcome of one roll by itself, read by what its dice are, since either game may roll any."""
    if roll.thrown is Thrown.UNRECORDED:
        return AT_THE_TABLE
    pool, tally = roll.pool, roll.tally
    words = tally_words(tally)
    if pool.has_numbers:
        numbers = " + ".join(str(face) for face in roll.showing if isinstance(face, int))
        numbers += f" {signed(pool.bonus)[0]} {abs(pool.bonus)}" if pool.bonus else ""
        numbers += f" = {tally.total}" if " " in numbers else ""
        if pool.target is None:
            return Outcome(str(tally.total), " · ".join(filter(None, [numbers, words])), tally.symbols)
        return success_or_failure(tally.total >= pool.target, f"{numbers} against {pool.target}", tally)
    if set(pool.dice) == {Die.FORCE} and not tally.success:
        return Outcome("The Force", words, tally.symbols)
    return success_or_failure(
        tally.success > 0, words if tally.success else f"No net Success · {words}".strip(" ·"), tally
    )


def success_or_failure(succeeded: bool, detail: str, tally: Tally) -> Outcome:
    headline, tone = ("Success", Tone.GOOD) if succeeded else ("Failure", Tone.BAD)
    return Outcome(headline, detail, tally.symbols, tone)


def caption(own: Outcome, roll: Roll) -> Outcome:
    """A result short enough to stand under a small tray. A d20 has no symbols, so it gets its total."""
    total, headline = str(roll.tally.total), own.headline
    if roll.thrown is not Thrown.UNRECORDED and headline != total:
        if set(roll.pool.dice) == {Die.FORCE} and own.symbols and own.tone is Tone.PLAIN:
            headline = ""  # The pips say it all.
        elif roll.pool.has_numbers:
            headline = f"{total} · {headline}"
    return Outcome(headline, symbols=own.symbols, tone=own.tone)
