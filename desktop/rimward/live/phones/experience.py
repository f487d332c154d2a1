"""A player's XP, and spending it on skills: ranks, or in the d20 game expertise picks."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial

from rimward.live.phones.listing import ledger_row, list_card, remark
from rimward.live.phones.opening import Opened, opening, yes_or_no
from rimward.live.phones.seat import Seat
from rimward.live.phones.wording import bits, bold, dim, list_row
from rimward.operations.advancement import advance, today
from rimward.rules.characters.advancement import next_rank
from rimward.rules.characters.bubbles import Ranks
from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import available, earned
from rimward.rules.characters.levels import picks_left
from rimward.rules.characters.skill_buying import with_paid_rank
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.players.phone import Bit, Numbers, PhoneCard, PhonePart, Reply, Say
from rimward.rules.rulebook import Skill
from rimward.rules.text import counted

_LATEST = 8


def spending_label(seat: Seat) -> str:
    if seat.game.has_expertise_picks:
        return f"Expertise picks ({max(picks_left(seat.sheet, seat.book), 0)})"
    return f"Spend XP ({available(seat.sheet.ledger):,})"


def xp_card(seat: Seat) -> PhoneCard:
    sheet, book, xp = seat.sheet, seat.book, available(seat.sheet.ledger)
    level = [(str(sheet.level), "Level")] if book.gated else []
    if seat.game.has_expertise_picks:
        due = [(f"{each:,}", "Next level at") for each in book.level_xp[sheet.level :][:1]]
        figures = [(str(max(picks_left(sheet, book), 0)), "Picks left"), *level, (f"{xp:,}", "XP"), *due]
    else:
        figures = [(f"{xp:,}", "XP left"), (f"{earned(sheet.ledger):,}", "Earned"), *level]
    return PhoneCard("xp", "Experience", (Numbers("figures", tuple(figures)),))


def ledger_cards(seat: Seat) -> Iterator[PhoneCard]:
    latest = reversed(seat.sheet.ledger[-_LATEST:])
    return list_card("Latest XP", (ledger_row(each.on, each.xp, each.reason) for each in latest))


def bubbles(seat: Seat, skill: str) -> str:
    ranks = Ranks.of(seat.book, seat.sheet.level, seat.sheet.ranks.get(skill, 0))
    steps = range(1, len(ranks.numbers) + 1)
    return "".join("f" if each <= ranks.rank else "l" if ranks.lock(each) else "o" for each in steps)


def price_bit(price: str, *, can_buy: bool) -> Bit:
    return bold(price, "accent") if can_buy else dim(price)


def purchase(seat: Seat, name: str, buy: Callable[[Character, date], Character], *terms: object) -> str:
    """The press that buys something. Its `terms` are those that the player was shown."""

    def run() -> Reply:
        advance(seat.campaign, seat.who, f"Buy {name}", lambda old: buy(old, today(seat.campaign)))
        return Reply(f"You have {name}.")

    return seat.step(f"Buy {name}", run, *terms)


def rank_cards(seat: Seat, now: Opened) -> Iterator[PhoneCard]:
    skills = sorted(seat.book.skills, key=lambda each: (each.key not in seat.sheet.career_skills, each.name))
    parts = [part for each in skills for part in _next_rank(seat, each, now)]
    yield xp_card(seat)
    yield PhoneCard("ranks", f"The next {seat.game.rank_word}", tuple(parts), finder="Find a skill")
    yield from ledger_cards(seat)


def _next_rank(seat: Seat, skill: Skill, now: Opened) -> Iterator[PhonePart]:
    sheet, book = seat.sheet, seat.book
    rank, priced = sheet.ranks.get(skill.key, 0) + 1, next_rank(sheet, book, skill.key)
    lock = Ranks.of(book, sheet.level, rank - 1).lock(rank)
    if seat.game.has_expertise_picks:
        price, left = "1 pick", picks_left(sheet, book) - 1
        obstacle, rest = "Highest" if rank > MAX_RATING else lock, counted(left, "pick")
    else:
        price, left = f"{priced.price} XP", available(sheet.ledger) - priced.price
        obstacle, rest = lock if priced.is_locked else "Highest" * bool(priced.obstacle), f"{left:,} XP"
    can_buy, subject = not obstacle and left >= 0, ("rank", skill.key, rank)
    row = list_row(
        skill.name,
        dim("career" * (skill.key in sheet.career_skills)),
        right=price_bit(obstacle or price, can_buy=can_buy),
        press=opening(seat, subject) if can_buy else "",
    )
    yield replace(row, bubbles=bubbles(seat, skill.key))
    if can_buy and now.subject == subject:
        buy = purchase(seat, priced.name, partial(_with_rank, seat, skill.key, rank), skill.key, price)
        yield Say("text", bits(f"Buy {priced.name} for {price}?"))
        yield remark(f"That leaves {rest}. Only the GM can take it back.")
        yield yes_or_no(seat, f"Buy for {price}", buy)


def _with_rank(seat: Seat, skill: str, rank: int, old: Character, on: date) -> Character:
    return with_paid_rank(old, seat.book, skill, rank, on)
