"""A phone's Skills tab: each skill's pool, which a tap sets up, and the character's figures."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rimward.live.phones.experience import bubbles, rank_cards, spending_label
from rimward.live.phones.keeping import kept
from rimward.live.phones.listing import list_card, own_pool, told_row
from rimward.live.phones.opening import opened, sides
from rimward.live.phones.seat import Seat
from rimward.live.phones.wording import list_row
from rimward.queries.printed_lists import dotted
from rimward.rules.characters import totals
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.players.phone import Numbers, PhoneCard, PhonePart, PhoneRow
from rimward.rules.text import shortened

# More figures than this do not fit side by side on a phone.
_IN_A_LINE = 3
_GLIMPSE = 60


def skill_cards(seat: Seat) -> tuple[PhoneCard, ...]:
    labels = {"roll": "Roll", "figures": "Figures", "spend": spending_label(seat)}
    side, turning = sides(seat, "skills", labels)
    if side == "spend":
        return turning, *kept(seat, rank_cards, opened(seat))
    return turning, *kept(seat, _skills if side == "roll" else _figures)


def _skills(seat: Seat) -> Iterator[PhoneCard]:
    def row(name: str, key: str) -> PhoneRow:
        plan = CheckPlan(Approach(seat.who, key))
        set_up = partial(seat.set_up, replace(plan, difficulty=seat.game.usual_difficulty))
        listed = list_row(name, right=own_pool(seat, plan), press=seat.press(set_up, "skill", key))
        return replace(listed, bubbles=bubbles(seat, key))

    rows = (row(name, key) for name, key in sorted((each.name, each.key) for each in seat.book.skills))
    yield PhoneCard("skills", "", tuple(rows), finder="Find a skill")


def _figures(seat: Seat) -> Iterator[PhoneCard]:
    sheet, game = seat.sheet, seat.game
    scores = [
        (game.written(totals.characteristic(sheet, each.key).value), each.name)
        for each in seat.book.characteristics
    ]
    lines = (scores[at : at + _IN_A_LINE] for at in range(0, len(scores), _IN_A_LINE))
    title = f"{game.characteristic_word.capitalize()}s"
    yield from list_card(title, (Numbers("figures", tuple(each)) for each in lines))
    yield from list_card("Totals", _totals(seat))
    yield from list_card("About you", _about(seat))


def _totals(seat: Seat) -> Iterator[PhonePart]:
    """Each total, with what it is made of."""
    has_all = seat.game.has_combat_rules
    for which in Stat if has_all else [Stat.WOUND_THRESHOLD]:
        total = totals.stat(seat.sheet, which)
        if which not in (Stat.FORCE_RATING, Stat.SILHOUETTE) or total.value != totals.given_base(which):
            sources = dotted(*total.words.splitlines())
            yield told_row(which.label if has_all else "Health", sources, right=str(total.value))


def _about(seat: Seat) -> Iterator[PhonePart]:
    sheet = seat.sheet
    origins = dotted(sheet.species, sheet.career, *(each.name for each in sheet.specializations))
    if sheet.concept or origins:
        yield told_row(sheet.concept or sheet.name, origins)
    for kind, entries in (("Obligation", sheet.obligations), ("Duty", sheet.duties)):
        yield from (told_row(each.name, kind, each.text, str(each.size)) for each in entries)
    if sheet.morality is not None:
        yield told_row("Morality", f"Conflict {sheet.conflict}", right=str(sheet.morality))
    for title, text in (("Motivation", sheet.motivation), ("Story", sheet.story), ("Notes", sheet.notes)):
        if line := " ".join(text.split()):
            yield told_row(title, shortened(line, _GLIMPSE), text if len(line) > _GLIMPSE else "")
