"""How an entry reads in the log."""

from dataclasses import replace

from rimward.rules.checks.outcome import attempt_outcomes, initiative_order, outcome
from rimward.rules.checks.record import Attempt, RollKind, RollRecord
from rimward.rules.games import Game
from rimward.rules.log import Audience, Entry, EntryKind
from rimward.rules.rolling.markup import has_markup
from rimward.rules.rolling.roll import Thrown
from rimward.rules.text import listed, phrase
from rimward.ui.kit.widgets.prose import prose_runs
from rimward.ui.kit.widgets.runs import BREAK, Glyph, Run, Words, pool_runs, quiet, strong, symbol_runs
from rimward.ui.parts.rolls.amend import face_runs

_NOTE_SHOWN, _LINES_SHOWN = 400, 6


def entry_runs(game: Game, entry: Entry, *, opened: bool = False, dated: bool = False) -> list[Run]:
    """An entry as runs. `opened` adds the time, every face and the whole of a long note."""
    is_note, is_session = entry.kind is EntryKind.NOTE, entry.kind is EntryKind.SESSION
    runs: list[Run] = [strong(entry.title, "accent_text", 15) if is_session else strong(entry.title)]
    if entry.audience is Audience.PLAYER:
        runs.append(strong("for one player", "threat", 11))
    elif entry.is_secret:
        runs.append(strong("private" if is_note else "secret", "threat", 11))
    elif is_note:
        runs.append(strong("shared", "good", 11))
    if opened or dated:
        runs.append(quiet(when(entry), 11))
    if entry.kind is EntryKind.RACE and not opened:
        # The journal has the story, and the side log only how it stands. The dice are for a closer look.
        lines = entry.text.splitlines()
        brief = lines[-1:] if entry.record else lines[:3]
        entry = replace(entry, record=None, text="\n".join(lines if dated else brief))
    # A session's words tell what its dice did.
    if entry.record and (opened or not is_session):
        runs += _record_runs(game, entry.record, opened)
    note = entry.note if opened else _excerpt(entry.note)
    ink = "quiet" if entry.record else "text"
    return [
        *runs,
        BREAK,
        quiet(entry.text),
        BREAK,
        *(prose_runs(note, ink) if has_markup(note) else [Words(note, ink, italic=True)]),
        strong("shared" if note and entry.note_shared else "", "good", 11),
    ]


def when(entry: Entry) -> str:
    return f"{entry.at.astimezone():%d %b %Y, %H:%M}"


def _excerpt(text: str) -> str:
    start = "\n".join(text[:_NOTE_SHOWN].split("\n")[:_LINES_SHOWN])
    return text if start == text else start + "…"


def _record_runs(game: Game, record: RollRecord, opened: bool) -> list[Run]:
    result = outcome(game, record)
    runs: list[Run] = [BREAK, Words(record.amendment, "accent_text", size=12), BREAK]
    if len(record.attempts) == 1:
        (attempt,) = record.attempts
        runs += [
            quiet(", ".join(filter(None, [record.against, _helped(attempt)]))),
            *pool_runs(attempt.roll.pool, 13),
        ]
        runs += [BREAK, *symbol_runs(result.symbols), result.headline]
        if attempt.roll.pool.has_numbers or opened:
            runs.append(quiet(result.detail if result.detail != result.headline else ""))
        return runs + _how(attempt, opened)
    # An opposed roll has one skill in its title, and any other in its opposition.
    is_opposed = record.kind is RollKind.OPPOSED
    skills = set() if is_opposed else {attempt.skill for attempt in record.attempts}
    runs.append(quiet(" · ".join(filter(None, [record.opposition, *(skills if len(skills) == 1 else ())]))))
    if record.kind is RollKind.INITIATIVE:
        record = replace(record, attempts=initiative_order(game, record))
    for attempt, own in zip(record.attempts, attempt_outcomes(game, record), strict=True):
        total = str(attempt.roll.tally.total) if attempt.roll.pool.has_numbers and record.is_recorded else ""
        runs += [BREAK, quiet(attempt.name), *symbol_runs(own.symbols, 13), total]
        if opened:
            runs += [quiet(phrase("" if is_opposed else f"({attempt.skill})", _helped(attempt)), 12)]
        runs += _how(attempt, opened)
    return [*runs, BREAK, result.headline, quiet(result.detail)]


def _helped(attempt: Attempt) -> str:
    return f"with {listed(attempt.helpers)}" if attempt.helpers else ""


def _how(attempt: Attempt, opened: bool) -> list[Run]:
    roll = attempt.roll
    runs: list[Run] = [Words("entered", "accent_text", size=11)] if roll.thrown is Thrown.ENTERED else []
    for paid in attempt.paid:
        runs += [BREAK, quiet(f"↳ {paid}", 12)]
    for spent in attempt.spent:
        runs += [BREAK, quiet("↳", 12), *symbol_runs(spent.symbols, 12), quiet(spent.words, 12)]
    if opened:
        runs.append(BREAK)
        for die, at in roll.known:
            runs += [Glyph(die, 14), *face_runs(die.faces[at], 13), " "]
        for face in roll.entered:
            runs += [quiet("Real dice:", 12), *face_runs(face, 13)]
    return runs
