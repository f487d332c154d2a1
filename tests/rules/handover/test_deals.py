"""Goods and their credits stay together in a merge."""

from dataclasses import replace
from random import Random

import pytest

from rimward.rules.characters.item import Attachment, Item, ItemKind, Mod
from rimward.rules.characters.weapon import Weapon
from rimward.rules.handover.changes import differences
from rimward.rules.handover.piles import net
from rimward.rules.handover.revisions import Shared, cells
from rimward.rules.loot.goods import with_new_item, without_item
from rimward.rules.trade.fitting import Attempted, fit_attachment, try_mod
from rimward.rules.trade.market import buy_item, sell_item
from tests.helpers.copies import BOOK, DAY, agree, asked, pair, post, seeded_ids

PACK = Item("Stimpack", count=2, price=25)
RIFLE = Item("Rifle", ItemKind.WEAPON, weapon=Weapon("RANGHVY", 9), hard_points=3, price=900)
SCOPE = Attachment("Scope", hard_points=2, key="scope", mods=(Mod("Clear", installed=0),))
BARREL = Attachment("Barrel", hard_points=2, key="barrel")
either_answer = pytest.mark.parametrize("yielding", [False, True])


def buy(side, count, goods=PACK):
    side.sheet = buy_item(side.sheet, goods, count, goods.price * count, DAY)


def sell(side, count, price):
    side.sheet = sell_item(side.sheet, side.sheet.items[0].id, count, price, DAY)


def fit(side, part, price):
    side.sheet = fit_attachment(side.sheet, RIFLE.id, part, price, DAY)


def hand_out(side, count, goods=PACK):
    side.sheet = with_new_item(side.sheet, [replace(goods, count=count)], "Loot", DAY)


def give_away(side, count, *, is_handed=True):
    side.sheet, _ = without_item(side.sheet, "", side.sheet.items[0], count, "Gave", DAY, is_handed=is_handed)


def holds(side):
    return [each.count for each in side.sheet.items], side.sheet.credits


@pytest.mark.parametrize("crossing", [False, True])
@pytest.mark.parametrize(("items", "count"), [((PACK,), 6), ((), 4)])
def test_purchases_add_up(items, count, crossing):
    gm, player = pair(items=items, credits=500)
    buy(gm, 1)
    buy(player, 3)
    assert asked(agree(gm, player, crossing=crossing)) == []
    assert holds(gm) == ([count], 400)


def test_the_review_tells_the_whole_count():
    gm, player = pair(items=(PACK,), credits=500)
    buy(player, 3)
    before = Shared(gm.sheet)
    gm.take(player.send())
    assert "Gear Stimpack, count: 2 → 5" in differences(before, Shared(gm.sheet), BOOK)


@either_answer
@pytest.mark.parametrize(("items", "had"), [((PACK,), 2), ((), 0)])
def test_the_same_purchase_is_one_question_for_goods_and_credits(items, had, yielding):
    gm, player = pair(items=items, credits=500)
    for side in (gm, player):
        buy(side, 1)
    assert len(asked(agree(gm, player, yielding=yielding))) == 1
    assert holds(gm) == (([had + 2], 450) if yielding else ([had + 1], 475))


def test_different_goods_at_one_price_are_both_paid_for():
    gm, player = pair(items=(), credits=500)
    buy(gm, 1)
    buy(player, 1, Item("Comlink", price=25))
    assert (asked(agree(gm, player)), holds(gm)) == ([], ([1, 1], 450))


def test_a_purchase_that_the_other_side_wrote_down_by_hand_counts_once():
    gm, player = pair(items=(), credits=500)
    buy(gm, 1)
    player.pay(-25)
    player.edit(items=(Item("Stimpack"),))
    agree(gm, player)
    assert holds(gm) == ([1], 475)


def test_what_is_used_on_one_side_comes_off_what_is_bought_on_the_other():
    gm, player = pair(items=(PACK,), credits=500)
    gm.edit(items=(replace(PACK, count=1),))
    buy(player, 3)
    assert (asked(agree(gm, player)), holds(gm)) == ([], ([4], 425))


def test_a_pile_that_is_sold_out_goes_on_with_what_the_other_side_bought():
    gm, player = pair(items=(PACK,), credits=500)
    sell(gm, 2, 12)
    buy(player, 3)
    assert (asked(agree(gm, player)), holds(gm)) == ([], ([3], 437))


def test_sales_add_up_to_the_last_of_a_pile():
    gm, player = pair(items=(PACK,))
    sell(gm, 1, 6)
    sell(player, 1, 12)
    assert (asked(agree(gm, player)), holds(gm)) == ([], ([], 18))


@either_answer
@pytest.mark.parametrize(("goods", "sold", "left"), [(RIFLE, 1, []), (replace(PACK, count=3), 2, [1])])
def test_nothing_is_sold_twice(goods, sold, left, yielding):
    gm, player = pair(items=(goods,))
    sell(gm, sold, 225)
    sell(player, sold, 450)
    assert len(asked(agree(gm, player, yielding=yielding))) == 1
    assert holds(gm) == (left, 450 if yielding else 225)


def test_the_same_sale_of_the_only_one_needs_no_question():
    gm, player = pair(items=(RIFLE,))
    for side in (gm, player):
        sell(side, 1, 225)
    assert (asked(agree(gm, player)), holds(gm)) == ([], ([], 225))


@either_answer
def test_the_same_sale_stands_whatever_else_one_side_dealt_in_the_pile(yielding):
    for first in "az":
        gm, player = pair(items=(PACK,), credits=100)
        buy(gm, 1)
        sell(gm, 1, 25)
        for side, entry_id in ((gm, first), (player, "m")):
            sell(side, 2, 50)
            *earlier, sale = side.sheet.credit_ledger
            side.edit(credit_ledger=(*earlier, replace(sale, id=entry_id)))
        assert (asked(agree(gm, player, yielding=yielding)), holds(gm)) == ([], ([], 150))


@either_answer
def test_the_credits_follow_an_item_that_was_sold_here_and_fitted_there(yielding):
    gm, player = pair(items=(RIFLE,), credits=2000)
    sell(gm, 1, 225)
    fit(player, SCOPE, 1500)
    (question,) = asked(agree(gm, player, yielding=yielding))
    assert all(each in question for each in ("Gear Rifle", "+225 credits", "−1,500 credits"))
    assert holds(gm) == (([1], 500) if yielding else ([], 2225))


@either_answer
def test_attachments_that_do_not_both_fit_are_a_question(yielding):
    gm, player = pair(items=(RIFLE,), credits=2000)
    fit(gm, SCOPE, 500)
    fit(player, BARREL, 700)
    (question,) = asked(agree(gm, player, yielding=yielding))
    assert "too few hard points" in question
    kept = [each.name for each in gm.sheet.items[0].attachments]
    assert (kept, gm.sheet.credits) == ((["Barrel"], 1300) if yielding else (["Scope"], 1500))


def test_an_attachment_that_both_fitted_is_paid_for_once():
    gm, player = pair(items=(RIFLE,), credits=2000)
    for side in (gm, player):
        fit(side, SCOPE, 500)
    assert len(asked(agree(gm, player))) == 1
    assert (len(gm.sheet.items[0].attachments), gm.sheet.credits) == (1, 1500)


@either_answer
def test_the_credits_follow_an_attachment_that_was_ruined_here_and_modded_there(yielding):
    gm, player = pair(items=(replace(RIFLE, attachments=(SCOPE,)),), credits=500)
    for side, result in ((gm, Attempted.RUINED), (player, Attempted.INSTALLED)):
        side.sheet = try_mod(side.sheet, RIFLE.id, SCOPE.id, SCOPE.mods[0].id, result, 100, DAY)
    assert len(asked(agree(gm, player, yielding=yielding))) == 1
    assert (len(gm.sheet.items[0].attachments), gm.sheet.credits) == (int(yielding), 400)


either_first = pytest.mark.parametrize("order", [1, -1])


@either_answer
@either_first
@pytest.mark.parametrize(
    ("moved", "counted", "likely", "other"),
    [(2, 4, 4, 6), (2, 3, 3, 5), (10, 3, 13, 3), (-1, 1, 1, 0)],
)
def test_a_pile_counted_by_hand_for_loot_is_a_question(moved, counted, likely, other, order, yielding):
    gm, player = pair(items=(PACK,))
    hand_out(gm, moved) if moved > 0 else give_away(gm, -moved)
    player.edit(items=(replace(PACK, count=counted),))
    (question,) = agree(*(gm, player)[::order], yielding=yielding).recounts
    assert {question.once, question.both} == {likely, other}
    assert sum(holds(gm)[0]) == (other if yielding else likely)


@either_answer
@either_first
def test_loot_written_down_in_another_row_is_a_question(order, yielding):
    gm, player = pair(items=(PACK, RIFLE))
    hand_out(gm, 2)
    hand_out(gm, 1, RIFLE)
    player.edit(items=(PACK, replace(RIFLE, count=2), replace(PACK, id="typed")))
    assert len(asked(agree(*(gm, player)[::order], yielding=yielding))) == 2
    assert sum(holds(gm)[0]) == (9 if yielding else 6)


@either_first
@pytest.mark.parametrize("crossing", [False, True])
@pytest.mark.parametrize(
    ("given", "sold", "left"),
    [(3, 3, ([], 0)), (3, 1, ([], 0)), (1, 3, ([2], 0)), (2, 2, ([1], 0)), (1, 1, ([1], 9))],
)
def test_nothing_is_both_given_away_and_sold(given, sold, left, crossing, order):
    gm, player = pair(items=(replace(PACK, count=3),))
    give_away(gm, given)
    sell(player, sold, 9)
    assert (asked(agree(*(gm, player)[::order], crossing=crossing)), holds(gm)) == ([], left)


@either_first
def test_an_attachment_for_an_item_that_was_given_away_is_not_paid_for(order):
    gm, player = pair(items=(RIFLE,), credits=2000)
    give_away(gm, 1)
    fit(player, SCOPE, 1500)
    assert (len(agree(*(gm, player)[::order]).called_off), holds(gm)) == (1, ([], 2000))


@either_answer
def test_an_item_that_was_sold_there_and_only_taken_away_here_is_a_question(yielding):
    gm, player = pair(items=(RIFLE,))
    give_away(gm, 1, is_handed=False)
    sell(player, 1, 225)
    assert (len(asked(agree(gm, player, yielding=yielding))), holds(gm)) == (1, ([], 225 * yielding))


def play(history, start=2, ids=0):
    """Trades at one price, and ends with files in order. No goods or credits may be made or lost.

    A step is who acts, a verb and a number: the count of a deal, or else which answers are given.
    """
    with seeded_ids(ids):
        gm, player = sides = pair(items=(replace(PACK, id="8", count=start),) * bool(start), credits=5000)
        files, handed = ([], []), 0
        for name, verb, digit in (step.split() for step in history.split(", ")):
            who, n = ("gm", "player").index(name), int(digit)
            side, held = sides[who], [sum(holds(each)[0][:1]) for each in sides]
            if verb == "buys":
                buy(side, n)
            elif verb == "sells" and n <= held[who]:
                sell(side, n, 25 * n)
            elif verb == "gives" and n <= held[0]:
                give_away(gm, n)
                handed -= n
            elif verb == "awards":
                hand_out(gm, n)
                handed += n
            elif verb == "crosses":
                to_player, to_gm = gm.send(), player.send()
                merges = gm.take(to_gm, yielding=n & 1), player.take(to_player, yielding=n & 2)
                assert any(map(asked, merges)) or cells(gm.shared) == cells(player.shared)
            elif verb in ("sends", "takes"):
                post(verb[:-1], side, files[who], files[1 - who], n)
        agree(*sides[:: 1 if ids % 2 else -1], yielding=ids % 4 > 1)
    counts, credits = holds(gm)
    assert sum(counts) == start + net(gm.sheet.credit_ledger)
    assert 25 * sum(counts) + credits == 25 * (start + handed) + 5000


def some_history(seed):
    random = Random(seed)
    deals = ["buys", "sells", "sells", "sells", "gives", "awards"][: random.choice((4, 6))]
    verbs = random.choices([*deals, "sends", "sends", "takes", "takes", "crosses"], k=random.randint(4, 20))
    numbers = (random.randint(1, 2) if each in deals else random.randrange(8) for each in verbs)
    steps = zip(random.choices(("gm", "player"), k=len(verbs)), verbs, numbers, strict=True)
    return ", ".join(f"{who} {verb} {n}" for who, verb, n in steps)


@pytest.mark.parametrize("seed", range(48))
def test_goods_and_credits_keep_their_worth_in_any_history(seed):
    play(some_history(seed), start=seed // 4 % 4, ids=seed)


@pytest.mark.parametrize(
    "history",
    [
        # One side counts the same sale once and the other twice.
        "gm sells 1, player sells 1, gm crosses 1",
        "gm sells 1, player sells 1, gm crosses 2",
        "gm sells 2, gm buys 2, gm crosses 0, player sells 1, gm sells 1, gm crosses 2",
        # Each side undoes a different deal.
        "gm sells 1, gm sends 0, player sells 2, player takes 0, gm sells 1",
        "gm sells 1, player sells 2, gm crosses 0, gm sells 1, gm crosses 3",
        "gm gives 1, gm sends 0, player sells 1, player sells 1, player takes 0, gm sells 1, gm crosses 0",
        # No answer takes loot back.
        "gm awards 1, gm sells 2, player sells 2",
        "player sells 2, gm sells 1, gm awards 1",
        # Two new piles are made one, while one of them is sold from.
        "gm sells 2, gm crosses 0, gm buys 1, player buys 2, player sends 0, gm takes 0, player sells 1",
    ],
)
def test_goods_and_credits_keep_their_worth_when_both_sides_empty_a_pile(history):
    for ids in range(4):
        play(history, ids=ids)


@either_first
@either_answer
def test_opposite_answers_in_files_that_crossed_stay_one_question(order, yielding):
    gm, player = sides = pair(items=(RIFLE,))
    gm.edit(items=(replace(RIFLE, text="Stolen"),))
    sell(player, 1, 225)
    for swapping in (False, True):
        for side, file in zip(sides, (player.send(), gm.send()), strict=True):
            side.take(file, yielding=swapping)
    wanted = holds(sides[::order][yielding])
    assert len(asked(agree(*sides[::order], yielding=yielding))) == 1
    assert holds(gm) == wanted


def test_a_used_up_pile_that_the_gm_filled_and_gave_away_goes_from_both_sheets():
    gm, player = pair(items=(replace(PACK, count=0),))
    hand_out(gm, 1)
    give_away(gm, 1)
    player.take(gm.send())
    assert holds(player) == holds(gm) == ([], 0)


def test_of_several_sales_the_one_that_makes_up_for_the_gift_is_undone():
    gm, player = pair(items=(PACK,), credits=25)
    give_away(gm, 2)
    buy(player, 1)
    sell(player, 2, 50)
    sell(player, 1, 10)
    assert [each.amount for each in agree(gm, player).called_off] == [50]
    assert holds(gm) == ([], 10)
