"""Goods that change hands, in words for the ledgers and the log."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.loot.goods import Goods
from rimward.rules.players.milestones import Happened, Milestone
from rimward.rules.text import listed, phrase


@frozen
class Handed:
    """Goods that went from one to another, by name. A name is empty for the GM's own hand.

    `gain` is 1 if the party gained them, -1 if it parted with them, and else 0.
    """

    goods: Goods
    giver: str
    taker: str
    gain: int = 0


def ledger_words(goods: Goods, other: str, reason: str, *, is_taker: bool) -> str:
    """The reason in one side's ledger: `Got 2 × Stimpack from Brakka`, or `To Brakka: rent`."""
    towards = f"{'from' if is_taker else 'to'} {other}" if other else ""
    if goods.item:
        what = phrase("Got" if is_taker else "Gave" if other else "Parted with", str(goods), towards)
    else:
        what = towards[:1].upper() + towards[1:]
    return ": ".join(filter(None, [what, reason])) or ("Loot" if is_taker else "Paid")


def log_words(handed: Iterable[Handed]) -> str:
    """A sentence for each giver and what was given. Those who get the same share one."""
    got: dict[tuple[str, str], list[str]] = defaultdict(list)
    for each in handed:
        got[each.giver, each.taker].append(str(each.goods))
    alike: dict[tuple[str, str, bool], list[str]] = defaultdict(list)
    for (giver, taker), goods in got.items():
        alike[giver, listed(goods), bool(taker)].append(taker)
    return " ".join(_sentence(giver, goods, takers) for (giver, goods, _), takers in alike.items())


def _sentence(giver: str, goods: str, takers: list[str]) -> str:
    if not takers[0]:
        words = f"{giver} parts with {goods}"
    else:
        verb = "each get" if len(takers) > 1 else "gets"
        words = phrase(listed(takers), verb, goods, giver and f"from {giver}")
    return f"{words[0].upper()}{words[1:]}."


def gains(handed: Iterable[Handed]) -> tuple[Milestone, ...]:
    """What the party as a whole gained and gave up."""
    counts: Counter[Milestone] = Counter()
    for each in (each for each in handed if each.gain):
        what = Happened.GAINED if each.gain > 0 else Happened.GAVE_UP
        counts[Milestone(what, each.goods.name if each.goods.item else "")] += each.goods.count
    return tuple(replace(each, number=count) for each, count in counts.items())
