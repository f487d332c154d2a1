"""A phone's Gear tab: weapons, armour, gear, credits and the load."""

from collections.abc import Iterator
from dataclasses import replace

from rimward.live.phones.keeping import kept
from rimward.live.phones.listing import ledger_row, list_card, own_pool, remark, stacked, told_row
from rimward.live.phones.seat import Seat
from rimward.live.phones.wording import bits, bold, dim, drawn
from rimward.queries.printed_lists import dotted, item_entry
from rimward.rules.characters import totals
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.weapon import Weapon
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.players.phone import Numbers, PhoneCard, PhonePart, PhoneRow, Say
from rimward.rules.trees.words import without_pages

_LATEST = 8


def gear_cards(seat: Seat) -> tuple[PhoneCard, ...]:
    return kept(seat, _cards)


def _cards(seat: Seat) -> Iterator[PhoneCard]:
    items = seat.sheet.holdings.items
    others = [each for each in items if not each.weapon]
    yield PhoneCard("purse", "", tuple(_purse(seat)))
    yield from list_card("Weapons", (_weapon(seat, each, each.weapon) for each in items if each.weapon))
    yield from list_card("Armour", (_item(seat, each) for each in others if each.kind is ItemKind.ARMOUR))
    gear = (_item(seat, each) for each in others if each.kind is not ItemKind.ARMOUR)
    yield from list_card("Gear", gear, "Find gear")
    latest = reversed([each for each in seat.sheet.credit_ledger if each.amount][-_LATEST:])
    yield from list_card("Latest credits", (ledger_row(each.on, each.amount, each.reason) for each in latest))


def _purse(seat: Seat) -> Iterator[PhonePart]:
    sheet = seat.sheet
    load, most = totals.encumbrance(sheet).value, totals.stat(sheet, Stat.ENCUMBRANCE_THRESHOLD).value
    carrying = [(f"{load}/{most}", "Encumbrance")] if seat.game.has_encumbrance else []
    yield Numbers("figures", ((f"{sheet.credits:,}".replace("-", "−"), "Credits"), *carrying))
    if carrying and load > most:
        yield Say(
            "text", bits(bold("Encumbered:", "bad"), f"{load - most} Setback on Brawn and Agility checks.")
        )
    if not sheet.items:
        yield remark("You carry nothing yet. The GM adds gear on your sheet.")


def _item(seat: Seat, item: Item) -> PhoneRow:
    entry = item_entry(seat.book, item)
    return told_row(entry.name, entry.details, without_pages(entry.text) or entry.text)


def _weapon(seat: Seat, item: Item, weapon: Weapon) -> PhoneRow:
    entry, skill = item_entry(seat.book, item), seat.book.skill.get(weapon.skill)
    if seat.game.has_combat_rules:
        brawn = totals.characteristic(seat.sheet, totals.BRAWN).value if weapon.adds_brawn else 0
        figures = dotted(
            f"Damage {weapon.damage + brawn}", f"Critical {weapon.critical or '–'}", weapon.range.capitalize()
        )
    else:
        figures = f"Damage {weapon.dice or weapon.damage}"
    pool = own_pool(seat, CheckPlan(Approach(seat.who, skill.key), item=item.id)) if skill else ()
    under = stacked(
        bits(pool, dim(skill.name if skill else "")),
        bits(dotted(figures, *map(str, weapon.qualities))),
        drawn(entry.details, "quiet"),
    )
    return replace(told_row(entry.name, text=without_pages(entry.text) or entry.text), under=under)
