"""Refunds and purchases in trees that the two sides made without knowing of each other's."""

from dataclasses import replace
from datetime import timedelta

import pytest

from rimward.rules.characters.advancement import buy_rank
from rimward.rules.characters.ledger import LedgerEntry, available, earned
from rimward.rules.characters.refunds import without_cell, without_specialization
from rimward.rules.trees.requirements import stranded
from tests.helpers.copies import BOOK, DAY, Copy, agree, asked
from tests.helpers.smugglers import COURIER, RAT, SHIPPED, TREES, WAYFARER, XP, buy, smuggler, spent, take

CAREER = SHIPPED.find("careers", "SMUG").skills
either_answer = pytest.mark.parametrize("yielding", [False, True])
either_origin = pytest.mark.parametrize("is_imported", [False, True])


def copies(who, is_imported=False):
    if is_imported:
        who = replace(who, ledger=(who.ledger[0], LedgerEntry(DAY, -spent(who), "Spent in another program")))
    gm = Copy(who)
    return gm, Copy(who, gm.send()[1])


def refund(side, cell, on=DAY):
    side.sheet = without_cell(side.sheet, COURIER.id, cell, on)


def give_up(side, tree):
    side.sheet = without_specialization(side.sheet, tree.key, CAREER, DAY)


def cells_of(side, tree=COURIER):
    return sorted(side.sheet.tree(tree.id).held)


def below(tree):
    """A cell of the first row, and the one that only it leads to."""
    return next((one.id, other.id) for one, other, column in tree.links if column is not None)


@pytest.mark.parametrize("crossing", [False, True])
@pytest.mark.parametrize(("theirs", "left"), [("0,1", 5), ("0,0", 10)])
def test_refunds_from_an_imported_sum_add_up_and_the_same_one_counts_once(theirs, left, crossing):
    gm, player = copies(buy(smuggler(), COURIER, "0,0 0,1 0,2"), is_imported=True)
    refund(gm, "0,0")
    refund(player, theirs, DAY + timedelta(3))
    assert asked(agree(gm, player, crossing=crossing)) == []
    assert (earned(gm.sheet.ledger), spent(gm.sheet), 5 * len(cells_of(gm))) == (XP, left, left)


def test_an_imported_sum_gives_back_no_more_than_it_was():
    who = buy(smuggler(), COURIER, "0,0 0,1")
    side = Copy(replace(who, ledger=(who.ledger[0], LedgerEntry(DAY, -5))))
    refund(side, "0,0")
    refund(side, "0,1")
    assert available(side.sheet.ledger) == XP


@either_origin
@either_answer
@pytest.mark.parametrize("at_the_gm", [False, True])
def test_a_refunded_cell_and_a_purchase_below_it_are_one_question(is_imported, yielding, at_the_gm):
    top, lower = below(COURIER)
    gm, player = copies(buy(smuggler(), COURIER, top), is_imported)
    refund(gm, top)
    player.sheet = buy(player.sheet, COURIER, lower)
    wanted = (player if yielding == at_the_gm else gm).sheet
    (question,) = asked(agree(*((gm, player) if at_the_gm else (player, gm)), yielding=yielding))
    assert all(COURIER.cell[each].name in question for each in (top, lower))
    assert (cells_of(gm), spent(gm.sheet)) == (([top, lower], 15) if yielding == at_the_gm else ([], 0))
    assert set(gm.sheet.talents) == set(wanted.talents)


@either_origin
def test_keeping_a_talent_that_the_other_side_refunded_keeps_its_cell_and_its_price(is_imported):
    gm, player = copies(buy(smuggler(), COURIER, "0,0"), is_imported)
    refund(gm, "0,0")
    player.edit(talents=tuple(replace(each, text="Mine") for each in player.sheet.talents))
    wanted = player.sheet.talents
    assert len(asked(agree(gm, player, yielding=True))) == 1
    assert (cells_of(gm), spent(gm.sheet), gm.sheet.talents) == (["0,0"], 5, wanted)


def test_a_refund_and_a_purchase_that_do_not_touch_both_stand():
    gm, player = copies(buy(smuggler(), COURIER, "0,0"))
    refund(gm, "0,0")
    player.sheet = buy(player.sheet, COURIER, "0,1")
    assert (asked(agree(gm, player)), cells_of(gm), spent(gm.sheet)) == ([], ["0,1"], 5)


@either_answer
def test_two_refunds_that_each_leave_one_way_to_a_cell_are_a_question(yielding):
    ways = (
        (tree, one, other)
        for tree in TREES.values()
        for one, other, column in tree.links
        if tree.is_specialization and column is None and one.row == 1
        if all(f"0,{each.column}" in tree.linked[each.id] for each in (one, other))
    )
    tree, one, other = next(ways)
    tops = [f"0,{each.column}" for each in (one, other)]
    who = smuggler() if tree is COURIER else take(smuggler(), tree)
    gm, player = copies(buy(who, tree, " ".join((*tops, one.id, other.id))))
    for side, top in zip((gm, player), tops, strict=True):
        side.sheet = without_cell(side.sheet, tree.id, top, DAY)
    assert len(asked(agree(gm, player, yielding=yielding))) == 1
    assert (cells_of(gm, tree), stranded(gm.sheet)) == ([tops[not yielding], one.id, other.id], {})


@either_origin
@either_answer
@pytest.mark.parametrize("at_the_gm", [False, True])
@pytest.mark.parametrize("buys", ["a cell", "a rank"])
def test_a_refunded_specialization_and_a_purchase_through_it_are_one_question(
    is_imported, yielding, at_the_gm, buys
):
    gm, player = copies(take(smuggler(), RAT), is_imported)
    give_up(gm, RAT)
    skill = next(each for each in RAT.skills if each not in gm.sheet.career_skills)
    player.sheet = (
        buy(player.sheet, RAT, "0,0") if buys == "a cell" else buy_rank(player.sheet, BOOK, skill, DAY)
    )
    wanted = (player if yielding == at_the_gm else gm).sheet
    assert len(asked(agree(*((gm, player) if at_the_gm else (player, gm)), yielding=yielding))) == 1
    for name in ("specializations", "trees", "talents", "career_skills", "ledger", "ranks"):
        assert set(getattr(gm.sheet, name)) == set(getattr(wanted, name))


@pytest.mark.parametrize("crossing", [False, True])
def test_of_two_specializations_that_each_side_bought_as_the_second_one_is_the_third(crossing):
    gm, player = copies(smuggler())
    gm.sheet, player.sheet = take(gm.sheet, RAT), take(player.sheet, WAYFARER)
    assert len(agree(gm, player, crossing=crossing).repriced) == 1
    assert spent(gm.sheet) == spent(take(take(smuggler(), RAT), WAYFARER))


@either_origin
def test_a_specialization_costs_less_once_the_other_side_has_refunded_one(is_imported):
    gm, player = copies(take(smuggler(), RAT), is_imported)
    give_up(gm, RAT)
    player.sheet = take(player.sheet, WAYFARER)
    agree(gm, player)
    assert spent(gm.sheet) == spent(take(smuggler(), WAYFARER))


@either_origin
def test_two_refunded_specializations_give_back_what_both_cost(is_imported):
    gm, player = copies(take(take(smuggler(), RAT), WAYFARER), is_imported)
    give_up(gm, RAT)
    give_up(player, WAYFARER)
    agree(gm, player)
    assert (len(gm.sheet.specializations), spent(gm.sheet)) == (1, 0)


def test_an_imported_specialization_is_refunded_once_when_a_later_one_moves_down():
    side, _ = copies(take(smuggler(), RAT), is_imported=True)
    side.sheet = take(side.sheet, WAYFARER)
    give_up(side, RAT)
    assert spent(side.sheet) == spent(take(smuggler(), WAYFARER))


@either_answer
def test_after_opposite_answers_in_files_that_crossed_it_is_still_one_question(yielding):
    top, lower = below(COURIER)
    gm, player = copies(buy(smuggler(), COURIER, top))
    refund(gm, top)
    player.sheet = buy(player.sheet, COURIER, lower)
    to_player, to_gm = gm.send(), player.send()
    gm.take(to_gm)
    player.take(to_player)
    assert len(asked(agree(gm, player, yielding=yielding))) == 1
    assert (cells_of(gm), spent(gm.sheet)) == (([top, lower], 15) if yielding else ([], 0))
