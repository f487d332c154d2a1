from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rimward.rules.characters.character import ObligationOrDuty, with_credit_ledger
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item
from rimward.rules.characters.ledger import LedgerEntry, available
from rimward.rules.characters.talent import ForcePower, Talent
from rimward.rules.handover.changes import differences
from rimward.rules.handover.revisions import Shared, cells
from tests.helpers.copies import BOOK, DAY, PACK, agree, asked, pair, seeded_ids


def exchange(gm, player, *, crossing):
    """Both hear from each other, and then once more, which must raise no question."""
    to_player, to_gm = gm.send(), player.send()
    first = gm.take(to_gm)
    player.take(to_player if crossing else gm.send())
    for one, other in ((gm, player), (player, gm)):
        again = one.take(other.send())
        assert not again.conflicts + again.duplicates
    assert cells(Shared(gm.sheet)) == cells(Shared(player.sheet))
    return first


either_way = pytest.mark.parametrize("crossing", [False, True])


@either_way
def test_credits_changed_on_both_sides_add_up(crossing):
    gm, player = pair(credits=100)
    gm.pay(1000)
    player.pay(-25)
    before = Shared(gm.sheet)
    merged = exchange(gm, player, crossing=crossing)
    assert (gm.sheet.credits, merged.conflicts, merged.duplicates) == (1075, (), ())
    assert differences(before, Shared(gm.sheet), BOOK) == (
        "Credits: 1,100 → 1,075",
        "Ledger: −25 credits (2026-05-04)",
    )


@pytest.mark.parametrize(("both_count", "credits"), [(False, 500), (True, 900)])
def test_the_same_sum_on_both_sides_is_a_question(both_count, credits):
    gm, player = pair(credits=100)
    for side in (gm, player):
        side.pay(400)
    assert len(gm.take(player.send(), yielding=both_count).duplicates) == 1
    assert not player.take(gm.send()).duplicates
    assert gm.sheet.credits == player.sheet.credits == credits


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("ppcrsstt"), st.integers(0, 1), st.integers(0, 7)), max_size=40))
@seeded_ids()
def test_in_any_history_each_payment_counts_once(history):
    sides, files, due = pair(credits=100), ([], []), {}
    for step, (verb, who, n) in enumerate(history, 1):
        side, ledger = sides[who], sides[who].sheet.credit_ledger
        if verb == "p":
            entry = side.pay(step if n % 2 else -step)
            due[entry.id] = entry.amount
        elif verb == "r" and ledger:
            gone = ledger[n % len(ledger)]
            side.sheet = with_credit_ledger(side.sheet, tuple(each for each in ledger if each != gone))
            due.pop(gone.id, None)
        elif verb == "s":
            files[who].append(side.send())
        elif verb == "t" and (inbox := files[1 - who]):
            merged = side.take(inbox[-1 - n % len(inbox)])
            assert not merged.conflicts + merged.duplicates
    exchange(*sides, crossing=False)
    assert sides[0].sheet.credits == 100 + sum(due.values())


@either_way
@pytest.mark.parametrize("owned", [0, 1])
def test_a_talent_bought_on_both_sides_arrives_once_and_is_paid_once(crossing, owned):
    gm, player = pair(talents=(Talent("Grit"),) * owned)
    gm.buy(Talent("Grit"), 2)
    player.buy(Talent("grit"), 2)
    merged = exchange(gm, player, crossing=crossing)
    (grit,) = gm.sheet.talents
    assert (grit.ranks, available(gm.sheet.ledger)) == (owned + 1, 90)
    assert gm.sheet.ledger[-1].purchase.key == grit.id
    assert not merged.conflicts + merged.duplicates


@pytest.mark.parametrize("owned", [0, 1])
@pytest.mark.parametrize("both_count", [False, True])
def test_a_talent_bought_from_different_rows_is_a_question(owned, both_count):
    gm, player = pair(talents=(Talent("Grit"),) * owned)
    gm.buy(Talent("Grit"), 1)
    player.buy(Talent("Grit"), 3)
    assert len(gm.take(player.send(), yielding=both_count).duplicates) == 1
    player.take(gm.send())
    for side in (gm, player):
        (grit,) = side.sheet.talents
        assert grit.ranks == owned + 1 + both_count
        assert available(side.sheet.ledger) in ((80,) if both_count else (95, 85))


def test_a_talent_bought_on_one_side_and_written_in_on_the_other_is_one_and_paid():
    gm, player = pair()
    gm.edit(talents=(Talent("Grit", text="More strain"),))
    player.buy(Talent("Grit"), 1)
    exchange(gm, player, crossing=True)
    assert ([each.text for each in gm.sheet.talents], available(gm.sheet.ledger)) == (["More strain"], 95)


@pytest.mark.parametrize("both_count", [False, True])
@pytest.mark.parametrize(
    ("field", "make"),
    [("items", Item), ("powers", ForcePower), ("effects", Effect), ("obligations", ObligationOrDuty)],
)
def test_the_same_thing_entered_on_both_sides_is_a_question(field, make, both_count):
    gm, player = pair(items=())
    gm.edit(**{field: (make("Holdout blaster"),)})
    player.edit(**{field: (make("holdout  blaster"),)})
    assert len(gm.take(player.send(), yielding=both_count).duplicates) == 1
    assert not player.take(gm.send()).duplicates
    assert len(getattr(gm.sheet, field)) == len(getattr(player.sheet, field)) == 1 + both_count


@either_way
def test_loot_counted_once_keeps_what_either_side_wrote(crossing):
    gm, player = pair()
    gm.edit(items=(PACK, Item("Datapad", text="Encrypted")))
    player.edit(items=(PACK, Item("Datapad", encumbrance=1)))
    exchange(gm, player, crossing=crossing)
    assert [(each.text, each.encumbrance) for each in gm.sheet.items[1:]] == [("Encrypted", 1)]


def test_a_second_one_of_what_both_already_had_is_no_question():
    gm, player = pair()
    player.edit(items=(PACK, replace(Item(PACK.name), count=2)))
    assert not gm.take(player.send()).duplicates
    assert len(gm.sheet.items) == 2


@pytest.mark.parametrize("side", [0, 1])
def test_what_counts_once_is_not_told_as_a_change_on_either_side(side):
    sides = pair()
    for each, its_id in zip(sides, "ab", strict=True):
        each.edit(items=(PACK, Item("Rope", id=its_id)))
    before = Shared(sides[side].sheet)
    assert differences(before, sides[side].take(sides[1 - side].send()).shared, BOOK) == ()


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("players_id", ["a", "z"])
def test_an_award_that_both_wrote_down_is_not_taken_for_the_next_one_too(players_id, order):
    gm, player = pair()
    for side, entry_id in ((gm, "m"), (player, players_id)):
        side.edit(ledger=(*side.sheet.ledger, LedgerEntry(DAY, 10, id=entry_id)))
    player.take(gm.send())
    gm.award(10)
    assert asked(agree(*(gm, player)[::order])) == []
    assert available(gm.sheet.ledger) == 120


@pytest.mark.parametrize("crossing", [False, True])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("players_id", ["a", "z"])
def test_an_award_that_counts_once_keeps_the_only_reason_given(players_id, order, crossing):
    gm, player = pair()
    for side, entry_id, reason in ((gm, "m", "Session 2"), (player, players_id, "")):
        side.edit(ledger=(*side.sheet.ledger, LedgerEntry(DAY, 10, reason, id=entry_id)))
    assert exchange(*(gm, player)[::order], crossing=crossing).conflicts == ()
    assert asked(agree(gm, player)) == []
    for side in (gm, player):
        assert (available(side.sheet.ledger), side.sheet.ledger[-1].reason) == (110, "Session 2")
