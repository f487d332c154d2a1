"""Two copies of one character, the GM's and the player's, that send each other files."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from random import Random
from unittest.mock import patch
from uuid import UUID

from hypothesis import strategies as st

from rimward.rules.characters.advancement import buy_talent
from rimward.rules.characters.character import Character, with_credit_ledger
from rimward.rules.characters.credits import CreditEntry
from rimward.rules.characters.item import Item
from rimward.rules.characters.ledger import LedgerEntry
from rimward.rules.characters.stats import Stat
from rimward.rules.games import GameKey
from rimward.rules.handover.changes import entry_words, question
from rimward.rules.handover.merge import merge
from rimward.rules.handover.revisions import Revisions, Shared, brought_up_to_date, cells
from rimward.rules.players.sheet import player_sheet
from rimward.storage.stock import stock_rulebook

BOOK, DAY = stock_rulebook(GameKey.NARRATIVE), date(2026, 5, 4)


@contextmanager
def seeded_ids(seed=0):
    """New ids are the same in every run, since a merge chooses by them. It is a decorator too."""
    random = Random(seed)
    with patch("rimward.rules.limits.uuid4", lambda: UUID(int=random.getrandbits(128))):
        yield


with seeded_ids("Kessa"):
    PACK = Item("Stimpack", count=3)
    KESSA = Character("Kessa", items=(PACK,), ledger=(LedgerEntry(DAY, 100),), bases={Stat.SOAK: 1})


class Copy:
    def __init__(self, sheet=KESSA, past=None):
        self.sheet, self.past = sheet, past or Revisions()

    @property
    def shared(self):
        return Shared(player_sheet(self.sheet))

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
        self.past = brought_up_to_date(self.past, self.shared)
        return self.shared, self.past

    def take(self, file, *, yielding=False):
        merged = merge(self.shared, self.past, *file)
        if yielding:
            taken = [*merged.conflicts, *(each.place for each in (*merged.duplicates, *merged.recounts))]
            merged = merge(self.shared, self.past, *file, taken)
        self.sheet, self.past = merged.shared.sheet.as_character(self.sheet), merged.past
        return merged


def pair(**fields):
    gm = Copy(replace(KESSA, **fields))
    return gm, Copy(gm.sheet, gm.send()[1])


def agree(first, second, *, yielding=False, crossing=False):
    """`first` answers any questions. Then both copies must come to agree without another."""
    to_second = first.send() if crossing else None
    merged = first.take(second.send(), yielding=yielding)
    second.take(to_second or first.send())
    for one, other in ((first, second), (second, first)):
        assert not asked(one.take(other.send()))
    assert cells(Shared(first.sheet)) == cells(Shared(second.sheet))
    return merged


def asked(merged):
    conflicts = (question(*merged.sides, each, merged.ties.get(each), BOOK) for each in merged.conflicts)
    entries = [*(each.ours for each in merged.duplicates), *(each.item for each in merged.recounts)]
    return [*(each.label for each in conflicts), *map(entry_words, entries)]


def histories(*verbs):
    return st.lists(st.tuples(st.sampled_from(verbs), st.integers(0, 1), st.integers(0, 7)), max_size=40)


def post(verb, side, sent, inbox, n):
    """Any file that was ever sent may arrive: late, twice or never."""
    if verb == "send":
        sent.append(side.send())
    return side.take(inbox[-1 - n % len(inbox)], yielding=n > 3) if verb == "take" and inbox else None
