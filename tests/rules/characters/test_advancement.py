from dataclasses import replace
from datetime import date

import pytest

from rimward.errors import Refusal
from rimward.rules.characters import advancement as buy
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, valid_character
from rimward.rules.characters.ledger import LedgerEntry, available
from rimward.rules.characters.levels import (
    following_xp,
    group_level_words,
    level_for,
    level_up_words,
    picks_left,
)
from rimward.rules.characters.refunds import corrected, refunded
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.origins import Specialization
from rimward.rules.games import GameKey
from rimward.storage.stock import stock_rulebook

BOOK, D20 = stock_rulebook(GameKey.NARRATIVE), stock_rulebook(GameKey.D20)
DAY = date(2026, 5, 4)


def kessa(xp=500, **fields):
    start = {
        "career_skills": ("ASTRO",),
        "specializations": (Specialization("Pilot"),),
        "ledger": (LedgerEntry(DAY, xp),),
    }
    return valid_character(Character("Kessa", **start | fields), BOOK)


def ranks(who, skill, times, **how):
    for _ in range(times):
        who = buy.buy_rank(who, BOOK, skill, DAY, **how)
    return who


def prices(who):
    return [-entry.xp for entry in who.ledger[1:]]


def test_a_career_rank_costs_five_times_the_new_rank_up_to_five():
    who = ranks(kessa(), "ASTRO", 5)
    assert prices(who) == [5, 10, 15, 20, 25]
    assert (who.ledger[-1].on, who.ledger[-1].reason) == (DAY, "Astrogation 5")
    with pytest.raises(Refusal, match="up to 5"):
        ranks(who, "ASTRO", 1)


def test_another_skill_from_0_to_2_costs_25_and_stops_there_at_creation():
    who = ranks(kessa(), "COOL", 2, creating=True)
    assert sum(prices(who)) == 25
    with pytest.raises(Refusal, match="up to 2 at creation"):
        ranks(who, "COOL", 1, creating=True)


def test_a_characteristic_from_3_to_5_costs_90_and_stops_there():
    who = kessa(characteristics={"AG": 3})
    for _ in range(2):
        who = buy.buy_characteristic(who, BOOK, "AG", DAY)
    assert sum(prices(who)) == 90
    with pytest.raises(Refusal, match="up to 5"):
        buy.buy_characteristic(who, BOOK, "AG", DAY)


def test_nothing_is_bought_without_the_xp_or_past_the_gate():
    with pytest.raises(Refusal, match="costs 10 XP, and Kessa has 9"):
        ranks(kessa(9), "COOL", 1)
    with pytest.raises(Refusal, match="Astrogation 3 opens at level 2"):
        buy.buy_rank(kessa(ranks={"ASTRO": 2}), replace(BOOK, gated=True), "ASTRO", DAY)


def test_a_talent_costs_five_times_its_row_and_gains_ranks():
    who = kessa()
    for row in range(1, 6):
        who = buy.buy_talent(who, BOOK, Talent("Grit"), row, DAY)
    assert prices(who) == [5, 10, 15, 20, 25]
    assert [each.ranks for each in who.talents] == [5]
    who = refunded(who, who.ledger[1].id)
    assert (who.talents[0].ranks, prices(who)) == (4, [10, 15, 20, 25])


def test_dedication_raises_a_characteristic_up_to_six():
    who = buy.buy_talent(kessa(characteristics={"BR": 5}), BOOK, Talent("Dedication (Brawn)"), 5, DAY)
    assert totals.characteristic(who, "BR").value == 6
    assert not who.bases
    with pytest.raises(Refusal, match="Brawn to 6 at most"):
        buy.buy_talent(who, BOOK, Talent("Dedication (Brawn)"), 5, DAY)
    assert totals.characteristic(refunded(who, who.ledger[-1].id), "BR").value == 5


def test_specializations_cost_by_their_number_and_refund_only_their_own_skills():
    who = buy.buy_specialization(
        kessa(), Specialization("Thief"), ("ASTRO", "STEAL", "SKUL"), DAY, outside=False
    )
    who = buy.buy_specialization(who, Specialization("Slicer"), ("STEAL", "COMP"), DAY, outside=True)
    assert prices(who) == [20, 40]
    who = refunded(who, who.ledger[1].id)
    assert ([each.name for each in who.specializations], prices(who)) == (["Pilot", "Slicer"], [30])
    assert who.career_skills == ("ASTRO", "STEAL", "COMP")


@pytest.mark.parametrize("which", [1, 2, 3])
def test_refunding_any_of_three_ranks_leaves_two_at_their_right_prices(which):
    who = ranks(kessa(), "COOL", 3)
    who = refunded(who, who.ledger[which].id)
    assert (who.ranks, prices(who)) == ({"COOL": 2}, [10, 15])
    assert [entry.reason for entry in who.ledger[1:]] == ["Cool 1", "Cool 2"]


@pytest.mark.parametrize(("by_hand", "left"), [(0, 0), (1, 1), (2, 1), (4, 3)])
def test_a_refund_takes_back_no_rank_that_was_emptied_by_hand(by_hand, left):
    who = replace(ranks(kessa(), "ASTRO", 2), ranks={"ASTRO": by_hand})
    who = refunded(who, who.ledger[2].id)
    assert (who.ranks["ASTRO"], available(who.ledger)) == (left, 495)


def test_a_correction_changes_the_entry_alone():
    who = ranks(kessa(), "ASTRO", 1)
    who = corrected(who, replace(who.ledger[1], xp=0, reason="A gift"))
    assert (who.ranks, available(who.ledger)) == ({"ASTRO": 1}, 500)


def test_xp_gives_the_level_by_the_table():
    table = "500 1250 2500 4500 7000 10000 13500 17500 22000 27000 32750 38750 45500 52500 60000 68250 77000"
    for level, xp in enumerate(map(int, f"{table} 87000 100000".split()), 2):
        assert (level_for(D20, xp - 1), level_for(D20, xp)) == (level - 1, level)
    assert (level_for(D20, -5), level_for(D20, 9_999_999)) == (1, 20)


@pytest.mark.parametrize(
    ("level", "rank", "before", "now", "after"),
    [(1, 0, 0, 1250, 3), (7, 0, 0, 1250, 7), (3, 0, 1250, 0, 1), (3, 2, 1250, 0, 2), (7, 0, 1250, 0, 7)],
)
def test_the_level_follows_xp_but_keeps_bubbles_and_levels_set_by_hand(level, rank, before, now, after):
    who = Character("Ro", level=level, ranks={"NAV": rank}, ledger=(LedgerEntry(DAY, now),))
    assert following_xp(who, D20, before).level == after


def test_a_level_names_what_it_opens():
    who = Character("Ro", level=6, extra_picks=1, ranks={"NAV": 2})
    assert picks_left(who, D20) == 7
    assert level_up_words(D20, who, 1) == (
        "Ro is now level 6, which opens the bubbles numbered 2 and 6 in every skill and 6 expertise picks."
    )
    risen = [(Character("Ila", level=4), 2), (Character("Teo", level=3), 2), (Character("Oru", level=4), 3)]
    assert group_level_words(D20, risen) == (
        "Ila and Oru are now level 4, which opens 2 expertise picks. Teo is now level 3."
    )
