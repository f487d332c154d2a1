"""A smuggler with XP to spend in the trees that ship."""

from dataclasses import replace
from datetime import date

from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import LedgerEntry, available
from rimward.rules.creation.making import narrative_character
from rimward.rules.creation.origin import Origin
from rimward.rules.definitions.catalogue import built_in
from rimward.rules.games import GameKey
from rimward.rules.trees import buying
from rimward.storage.stock import stock_rulebook

BOOK, DAY = stock_rulebook(GameKey.NARRATIVE), date(2026, 5, 4)
SHIPPED = built_in(BOOK.game)
TREES = {each.name: SHIPPED.for_a_sheet(each) for each in SHIPPED.trees}
COURIER, RAT, WAYFARER, UNDERTOW, LAST_RUN = (
    TREES[each] for each in ("Rim Courier", "Dock Rat", "Wayfarer", "Undertow", "Last Run")
)
XP = 2000


def smuggler(species="HUMAN", xp=XP):
    origin = Origin(SHIPPED.find("species", species), SHIPPED.find("careers", "SMUG"), specialization=COURIER)
    who = narrative_character(Character("Kessa"), origin, BOOK, DAY)
    return replace(who, ledger=(LedgerEntry(DAY, xp, "Earned"),))


def buy(who, tree, cells, choice="", **more):
    for cell in cells.split():
        who = buying.buy_cell(who, BOOK, tree, cell, DAY, buying.Answers(choice), **more)
    return who


def take(who, tree, **more):
    return buying.buy_specialization(who, BOOK, tree, DAY, **more)


def spent(who):
    return XP - available(who.ledger)
