"""One evening of play, and the dice that open and close it."""

from collections.abc import Sequence
from dataclasses import field, replace
from datetime import datetime
from enum import StrEnum
from itertools import accumulate

from rimward.frozen import frozen
from rimward.rules.characters.character import Character, ObligationOrDuty
from rimward.rules.characters.effect import Effect, without_expired
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.destiny import MAX_POINTS
from rimward.rules.games import Game
from rimward.rules.limits import identity, one_line
from rimward.rules.mechanisms.applying import renewed
from rimward.rules.mechanisms.cost import Uses
from rimward.rules.mechanisms.rule import Until, raises
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import D100, Pool
from rimward.rules.text import shortened

MORALITY_DIE = Pool((Die.D10,))


@frozen
class GameSession:
    """One evening of play. `attending` has the ids of the player characters who came."""

    number: int
    started: datetime
    id: str = identity()
    title: str = one_line()
    attending: tuple[str, ...] = ()
    ended: datetime | None = None
    recap: str = ""
    # Those that the recap and the title needed when they were written, by real name.
    aliases: dict[str, str] = field(default_factory=dict)


class Opening(StrEnum):
    """The rolls that start a session of the narrative game."""

    DESTINY = "Destiny"
    OBLIGATION = "Obligation"
    DUTY = "Duty"


@frozen
class Span:
    """The numbers of a d100 on which one Obligation or Duty comes up."""

    owner: Character
    entry: ObligationOrDuty
    low: int
    high: int


def spans(kind: Opening, present: Sequence[Character]) -> list[Span]:
    """The d100 table of the Obligations or Duties of those present, from 1 up, the largest first."""
    held = [
        (owner, entry)
        for owner in present
        for entry in {Opening.OBLIGATION: owner.obligations, Opening.DUTY: owner.duties}.get(kind, ())
        if entry.size
    ]
    held.sort(key=lambda each: -each[1].size)
    highs = accumulate(entry.size for _, entry in held)
    return [Span(owner, entry, n - entry.size + 1, n) for (owner, entry), n in zip(held, highs, strict=True)]


def opening_pools(game: Game, present: Sequence[Character]) -> dict[Opening, Pool]:
    # A die shows at most two pips, so this many can never overfill the pool.
    force = Pool((Die.FORCE,) * min(len(present), MAX_POINTS // 2))
    destiny = {Opening.DESTINY: force} if game.has_destiny and present else {}
    return destiny | {kind: Pool(D100) for kind in Opening if game.has_obligation and spans(kind, present)}


def obligation_result(
    kind: Opening, present: Sequence[Character], d100: int, *, in_secret: bool = False
) -> tuple[str, dict[str, Effect]]:
    """What an Obligation or Duty roll comes to, in words and as an effect for each character's id.

    An effect travels in its player's file, so only the owner's says what came up, and none if `in_secret`.
    """
    span = next((each for each in spans(kind, present) if each.low <= d100 <= each.high), None)
    if span is None:
        return f"No {kind} comes up ({d100}).", {}
    times = 2 if d100 % 11 == 0 or d100 == 100 else 1
    is_duty = kind is Opening.DUTY
    stat, each_one = (Stat.WOUND_THRESHOLD, times) if is_duty else (Stat.STRAIN_THRESHOLD, -times)
    name = f"{shortened(span.owner.name, 30)}'s {kind} ({shortened(span.entry.name, 30)})"
    amounts = {each.id: each_one * (2 if each.id == span.owner.id else 1) for each in present}
    words = (
        f"{name} comes up on {d100}{', doubles' * (times - 1)}: their {stat.label.lower()} "
        f"{'rises' if is_duty else 'drops'} by {2 * times}"
    )
    words += f", and the others' by {times}." if len(present) > 1 else "."
    names = {} if in_secret else {span.owner.id: name}
    return words, {
        who: Effect(names.get(who, f"The party's {kind}"), Until.SESSION_ENDS, (raises(stat, n),))
        for who, n in amounts.items()
    }


def with_morality(game: Game, present: Sequence[Character]) -> list[Character]:
    """Those present who track Morality."""
    return [each for each in present if game.has_force and each.morality is not None]


def settled_morality(sheet: Character, d10: int) -> int:
    return min(max((sheet.morality or 0) + d10 - sheet.conflict, 0), 100)


def between_sessions(sheet: Character, *, came: bool) -> Character:
    """Readies a sheet for the next session.

    The session's effects end, every talent is ready again, and one who `came` has no Conflict.
    """
    effects = without_expired(sheet.effects, lambda each: each.until is Until.SESSION_ENDS)
    return replace(renewed(sheet, Uses.SESSION), effects=effects, conflict=0 if came else sheet.conflict)


def session_name(session: GameSession | None) -> str:
    if not session:
        return "Outside sessions"
    return " · ".join(filter(None, [f"Session {session.number}", session.title]))
