"""The rows and cards of a sheet's lists."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from rimward.errors import Refusal
from rimward.live.phones.seat import Seat
from rimward.live.phones.wording import Said, bits, bold, dim, drawn, list_row, pool_bits
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.checks.ready import ready
from rimward.rules.players.phone import Bit, Bits, PhoneCard, PhonePart, PhoneRow, Say

_LONG_LIST = 12


def told_row(name: Said, details: str = "", text: str = "", right: Said = "") -> PhoneRow:
    """A row whose text is a tap away."""
    row = list_row(name, under=drawn(details, "quiet"), right=right)
    return replace(row, more=drawn(text.strip()) if text.strip() else ())


def stacked(*lines: Bits) -> Bits:
    """Those lines that are not empty, one under another."""
    return tuple(each for line in lines if line for each in (Bit("\n"), *line))[1:]


def ledger_row(on: date, amount: int, reason: str) -> PhoneRow:
    change = bold(f"{amount:+,}".replace("-", "−"), "good" if amount > 0 else "")
    reason = reason or ("Gained" if amount > 0 else "Spent")
    return list_row(reason, under=dim(f"{on.day} {on:%B %Y}"), right=change)


def remark(words: str) -> Say:
    return Say("small", bits(dim(words)))


def list_card(title: str, parts: Iterable[PhonePart], finder: str = "") -> Iterator[PhoneCard]:
    """A card, unless it would be empty. Only a long one gets its `finder`."""
    if listed := tuple(parts):
        is_long = sum(isinstance(each, PhoneRow) for each in listed) > _LONG_LIST
        yield PhoneCard(title, title, listed, finder=finder * is_long)


def own_pool(seat: Seat, plan: CheckPlan) -> Bits:
    """The dice that the sheet brings to a check, before any difficulty."""
    try:
        pool = ready(plan, seat.book, {seat.who: seat.sheet}).pools[0].pool
    except Refusal:
        return bits(dim("Too many dice"))
    return pool_bits(replace(pool, target=None))
