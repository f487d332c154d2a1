"""Buying what is open in a character's trees, from a phone."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from rimward.live.phones.experience import ledger_cards, price_bit, purchase, xp_card
from rimward.live.phones.listing import remark, told_row
from rimward.live.phones.opening import Opened, choosing, opening, tick, yes_or_no
from rimward.live.phones.seat import Seat
from rimward.live.phones.wording import bits, button, dim, drawn, side_by_side
from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import available
from rimward.rules.definitions.library import Library
from rimward.rules.players.phone import PhoneCard, PhonePart, Say
from rimward.rules.text import counted
from rimward.rules.trees import buying
from rimward.rules.trees.of_a_sheet import trees_of
from rimward.rules.trees.standing import standing
from rimward.rules.trees.tree import Cell, Tree
from rimward.rules.trees.words import gist, without_pages


def tree_cards(seat: Seat, library: Library, now: Opened) -> Iterator[PhoneCard]:
    """Of the library, a player gets only the trees that their printed sheet has too."""
    yield xp_card(seat)
    trees = [each for each in trees_of(seat.sheet, library) if each.cells]
    for tree in trees:
        prices = standing(seat.sheet, tree).open
        parts = [
            part for key, price in prices.items() for part in _cell(seat, tree, tree.cell[key], price, now)
        ]
        yield PhoneCard(f"tree {tree.id}", tree.name, tuple(parts or [remark("Nothing more is open here.")]))
    more = "a new specialization or Force power" if trees else "talents, as your sheet has no tree"
    yield PhoneCard("more trees", "", (remark(f"Ask the GM for {more}. Ranks are under Skills."),))
    yield from ledger_cards(seat)


def _cell(seat: Seat, tree: Tree, cell: Cell, price: int, now: Opened) -> Iterator[PhonePart]:
    gift, subject = tree.gift(cell), ("cell", tree.id, cell.id)
    obstacle, left = buying.why_closed(seat.sheet, tree, cell), available(seat.sheet.ledger) - price
    can_buy, text = not obstacle and (left >= 0 or not price), without_pages(gift.description)
    name = bits(cell.name, dim("your plan" if tree.goal == cell.id else f"row {cell.row + 1}"))
    row = told_row(name, obstacle or gist(gift, seat.book), text, price_bit(f"{price} XP", can_buy=can_buy))
    yield replace(row, press=opening(seat, subject), more=()) if can_buy else row
    if can_buy and now.subject == subject:
        if text and text != gist(gift, seat.book):
            yield Say("text", drawn(text))
        yield from _asking(seat, tree, cell, price, now)


def _asking(seat: Seat, tree: Tree, cell: Cell, price: int, now: Opened) -> Iterator[PhonePart]:
    sheet, book, picks = seat.sheet, seat.book, buying.career_picks(tree, cell)
    choices = buying.choices(sheet, book, tree, cell)
    choice = next(iter(choices)) if len(choices) == 1 else now.choice if now.choice in choices else ""
    if choices:
        yield Say("label", bits("Choose what it is for"))
        yield side_by_side(
            button(name, choosing(seat, choice=key), chosen=key == choice) for key, name in choices.items()
        )
    offered, due = picks.offered(book, sheet.career_skills), picks.due(book, sheet.career_skills)
    answers = buying.Answers(choice, tuple(each for each in now.ticked if each in offered))
    if due:
        yield Say("label", bits(f"Choose {counted(due, 'new career skill')}"))
        yield side_by_side(tick(seat, book.skill[key].name, key, due) for key in offered)

    def buy(old: Character, on: date) -> Character:
        return buying.buy_cell(old, book, tree, cell.id, on, answers)

    is_chosen = bool(choice or not choices) and len(answers.skills) == due
    press = purchase(seat, tree.gift(cell).name, buy, now.subject, price, answers) if is_chosen else ""
    yield remark(f"That leaves {available(sheet.ledger) - price:,} XP. Only the GM can take it back.")
    yield yes_or_no(seat, f"Buy for {price} XP", press)
