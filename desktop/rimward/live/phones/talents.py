"""A phone's Talents tab: talents, abilities and Force powers, to read, to use and to buy."""

from collections.abc import Iterable, Iterator

from rimward.live.phones.experience import spending_label
from rimward.live.phones.keeping import kept
from rimward.live.phones.listing import list_card, remark, told_row
from rimward.live.phones.opening import Opened, opened, sides
from rimward.live.phones.seat import Seat
from rimward.live.phones.trees import tree_cards
from rimward.live.phones.using import (
    force_buttons,
    force_roll,
    open_offer,
    own_offers,
    use_buttons,
    use_parts,
    within_sight,
)
from rimward.live.phones.wording import bits, bold, dim, side_by_side
from rimward.queries.library import catalogue
from rimward.rules.characters import totals
from rimward.rules.characters.learned import limited_uses, wanting_dice
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Learned, Talent, Upgrade
from rimward.rules.mechanisms.offers import Offer
from rimward.rules.mechanisms.words import rules_words
from rimward.rules.players.phone import Numbers, PhoneCard, PhonePart, PhoneRow
from rimward.rules.trees.words import gist, without_pages


def talent_cards(seat: Seat) -> tuple[PhoneCard, ...]:
    side, turning = sides(seat, "talents", {"own": "What I have", "spend": spending_label(seat)})
    if side == "spend":
        return turning, *kept(seat, tree_cards, catalogue(seat.campaign), opened(seat))
    offers = kept(seat, own_offers)
    offer = open_offer(seat, offers)
    return turning, *kept(seat, _own, offers, opened(seat), within_sight(seat, offer) if offer else {})


def _own(seat: Seat, offers: tuple[Offer, ...], _now: Opened, names: dict[str, str]) -> Iterator[PhoneCard]:
    sheet, uses, wanting = seat.sheet, limited_uses(seat.sheet), wanting_dice(seat.sheet)

    def listed(entries: Iterable[Learned]) -> Iterator[PhonePart]:
        for entry in entries:
            own = [each for each in offers if each.holder.id == entry.id]
            yield _row(seat, entry, uses.get(entry.id, 0))
            if buttons := [*use_buttons(seat, own), *force_buttons(seat, entry, wanting)]:
                yield side_by_side(buttons)
            if offer := open_offer(seat, own):
                yield from use_parts(seat, offer, names)

    talents = sorted(sheet.talents, key=lambda each: each.name)
    yield from list_card("Talents", listed(e for e in talents if not e.is_ability), "Find a talent")
    yield from list_card("Abilities", listed(each for each in talents if each.is_ability), "Find an ability")
    powers = listed(each for each in sheet.learned if not isinstance(each, Talent))
    yield from list_card("The Force", [*_force(seat), *powers], "Find a power")
    if not sheet.learned:
        yield PhoneCard("no talents", "", (remark("You have no talents yet. Spend XP to buy the first."),))


def _force(seat: Seat) -> Iterator[PhonePart]:
    if rating := totals.stat(seat.sheet, Stat.FORCE_RATING).value:
        free = totals.free_force_dice(seat.sheet)
        yield Numbers("figures", ((str(rating), "Force rating"), (str(free), "Dice free")))
        if free:
            yield side_by_side([force_roll(seat, None)])


def _row(seat: Seat, entry: Learned, uses: int) -> PhoneRow:
    choice = entry.choice if isinstance(entry, Talent) else ""
    does = rules_words(entry.rules, seat.book, entry.ranks, choice) or gist(entry, seat.book)
    text, left = without_pages(entry.description) or entry.description, uses - entry.used
    name = bits(dim("›" * isinstance(entry, Upgrade)), entry.name, bold(str(entry.ranks) * (entry.ranks > 1)))
    state = bits(
        bold(f"{entry.committed} committed" * bool(entry.committed), "accent"),
        dim("" if not uses else "Used" if left < 1 else f"{left} of {uses} left"),
    )
    return told_row(name, does, "" if text == does else text, state)
