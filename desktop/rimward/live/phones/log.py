"""A phone's Log tab: what the player may read of the log, the recaps and the shared pages."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import partial

from rimward.live.phones.listing import remark, stacked, told_row
from rimward.live.phones.opening import sides
from rimward.live.phones.pages import page_cards, shared_names
from rimward.live.phones.seat import Seat
from rimward.live.phones.wording import bits, bold, button, dim, drawn, pool_bits, symbol_bits, toned, wide
from rimward.operations.advancement import today
from rimward.queries.for_players import public_entries, session_for_players
from rimward.queries.game_sessions import game_sessions
from rimward.queries.journal import Filter
from rimward.rules.log import EntryKind
from rimward.rules.players.log import PublicEntry, PublicSession
from rimward.rules.players.phone import Bit, Bits, PhoneCard, PhonePart, PhoneRow, Say
from rimward.rules.players.rolls import PublicAttempt, PublicRoll
from rimward.rules.text import shortened

_AT_THE_TABLE, _AT_FIRST, _MORE, _MOST = 3, 12, 24, 108
_GLIMPSE = 140
# Each tap on a gauge is a line of its own, and those would crowd out the rest.
_NEWS = Filter(kinds=tuple(each for each in EntryKind if each is not EntryKind.DAMAGE))


def table_cards(seat: Seat) -> Iterator[PhoneCard]:
    """The last few things that happened, a line each."""
    if entries := public_entries(seat.campaign, _NEWS, _AT_THE_TABLE, seat.viewer):
        yield PhoneCard("table", "At the table", tuple(Say("text", _line(each)) for each in entries))


def _heading(entry: PublicEntry) -> Bits:
    who, dot, what = entry.title.partition(" · ")
    return bits(bold(who), f"{dot}{what}".strip(), Bit("whispered" * entry.is_whisper, "accent", italic=True))


def _dice_of(entry: PublicEntry) -> PublicRoll | None:
    """A session's words tell what its dice did."""
    return None if entry.kind is EntryKind.SESSION else entry.roll


def _line(entry: PublicEntry) -> Bits:
    if roll := _dice_of(entry):
        return bits(_heading(entry), symbol_bits(roll.outcome.symbols) or dim("·"), toned(roll.outcome))
    said = " ".join((entry.note if entry.kind is EntryKind.NOTE else entry.text).split())
    return bits(_heading(entry), dim("·" if said else ""), drawn(shortened(said, _GLIMPSE), "quiet"))


def log_cards(seat: Seat) -> Iterator[PhoneCard]:
    names = shared_names(seat)
    recaps = [each for each in game_sessions(seat.campaign) if each.recap.strip()]
    labels = {"log": "Log", **({"recap": "Recap"} if recaps else {}), "pages": f"Pages ({len(names)})"}
    side, turning = sides(seat, "log", labels)
    yield turning
    if side == "pages":
        yield from page_cards(seat, names)
    elif side == "recap":
        yield from _recaps(*(session_for_players(seat.campaign, each) for each in recaps))
    else:
        yield PhoneCard("log", "", tuple(_entries(seat)))


def _recaps(last: PublicSession, *earlier: PublicSession) -> Iterator[PhoneCard]:
    lines = filter(str.strip, last.recap.splitlines())
    yield PhoneCard("recap", last.name, tuple(Say("text", drawn(each)) for each in lines))
    if earlier:
        yield PhoneCard("recaps", "Before that", tuple(told_row(e.name, text=e.recap) for e in earlier))


def _entries(seat: Seat) -> Iterator[PhonePart]:
    count = seat.memory.get("entries", _AT_FIRST)
    entries = public_entries(seat.campaign, Filter(), count + 1, seat.viewer)
    yield from (_row(each, today(seat.campaign)) for each in entries[:count])
    if not entries:
        yield remark("Nothing has happened yet.")
    # Every entry on show is read again at each change, so the list does not grow for good.
    ways = [("Show earlier entries", count + _MORE)] if len(entries) > count and count < _MOST else []
    ways += [("Show only the latest", _AT_FIRST)] if count > _AT_FIRST else []
    for words, wanted in ways:
        yield wide(
            button(words, seat.press(partial(seat.memory.__setitem__, "entries", wanted), words, wanted))
        )


def _row(entry: PublicEntry, day: date) -> PhoneRow:
    lines, more, at = list[Bits](), list[Bits](), entry.at.astimezone()
    right = dim(f"{at:%H:%M}" if at.date() == day else f"{at.day} {at:%b}")
    if roll := _dice_of(entry):
        result, is_alone = roll.outcome, len(roll.attempts) == 1
        dice = pool_bits(roll.attempts[0].roll.pool) if is_alone else ()
        lines.append(bits(toned(result), symbol_bits(result.symbols), dim(result.detail)))
        lines.append(bits(dice, dim(roll.against), dim(roll.amendment)))
        more += [] if is_alone else map(_attempt, roll.attempts)
    for text in filter(None, (entry.text.strip(), entry.note.strip())):
        lines.append(drawn(shortened(text, _GLIMPSE), "quiet"))
        more += [drawn(text)] if len(text) > _GLIMPSE else []
    return replace(told_row(_heading(entry), right=right), under=stacked(*lines), more=stacked(*more))


def _attempt(one: PublicAttempt) -> Bits:
    return bits(
        bold(one.name), pool_bits(one.roll.pool), toned(one.outcome), symbol_bits(one.outcome.symbols)
    )
