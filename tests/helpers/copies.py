"""Two copies of one character, the GM's and the player's, that send each other files."""

from dataclasses import replace
from datetime import date

from hypothesis import strategies as st

from rimward.rules.characters.advancement import buy_talent
from rimward.rules.characters.character import Character, with_credit_ledger
from rimward.rules.characters.credits import CreditEntry
from rimward.rules.characters.item import Item
from rimward.rules.characters.ledger import LedgerEntry
from rimward.rules.characters.stats import Stat
from rimward.rules.games import GameKey
from rimward.rules.handover.merge import merge
from rimward.rules.handover.revisions import Revisions, Shared, brought_up_to_date
from rimward.storage.stock import stock_rulebook

BOOK, DAY = stock_rulebook(GameKey.NARRATIVE), date(2026, 5, 4)
PACK = Item("Stimpack", count=3)
KESSA = Character("Kessa", items=(PACK,), ledger=(LedgerEntry(DAY, 100),), bases={Stat.SOAK: 1})


class Copy:
    def __init__(self, sheet=KESSA, past=None):
        self.sheet, self.past = sheet, past or Revisions()

    def edit(self, **changes):
        self.sheet = replace(self.sheet, **changes)

    def award(self, xp):
        self.edit(ledger=(*self.sheet.ledger, entry := LedgerEntry(DAY, xp)))
        return entry

    def pay(self, amount):
        entry = CreditEntry(DAY, amount)
        self.sheet = with_credit_ledger(self.sheet, (*self.sheet.credit_ledger, entry))
        return entry

    def buy(self, talent, row):
        self.sheet = buy_talent(self.sheet, BOOK, talent, row, DAY)

    def send(self):
        self.past = brought_up_to_date(self.past, Shared(self.sheet))
        return Shared(self.sheet), self.past

    def take(self, file, *, yielding=False):
        merged = merge(Shared(self.sheet), self.past, *file)
        if yielding:
            taken = [*merged.conflicts, *(each.place for each in merged.duplicates)]
            merged = merge(Shared(self.sheet), self.past, *file, taken)
        self.sheet, self.past = merged.shared.sheet, merged.past
        return merged


def pair(**fields):
    gm = Copy(replace(KESSA, **fields))
    return gm, Copy(gm.sheet, gm.send()[1])


def histories(*verbs):
    return st.lists(st.tuples(st.sampled_from(verbs), st.integers(0, 1), st.integers(0, 7)), max_size=40)


def post(verb, side, sent, inbox, n):
    """Any file that was ever sent may arrive: late, twice or never."""
    if verb == "send":
        sent.append(side.send())
    return side.take(inbox[-1 - n % len(inbox)], yielding=n > 3) if verb == "take" and inbox else None
