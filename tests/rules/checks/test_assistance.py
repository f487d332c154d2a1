import pytest
from hypothesis import given
from hypothesis import strategies as st

from rimward.errors import Refusal
from rimward.rules.checks.assistance import Lends, outclasses, ways_to_help
from rimward.rules.checks.builder import build_pool
from rimward.rules.checks.check import Check, Ratings
from rimward.rules.checks.modifier import Change, Modifier
from rimward.rules.rolling.odds import success_chance


def ways(leader, *helpers, difficulty=0, modifiers=(), **options):
    check = Check(Ratings(*leader), difficulty, None, modifiers)
    return ways_to_help(check, [Ratings(*helper) for helper in helpers], **options)


def pools(*arguments, **options):
    return [str(way.pool) for way in ways(*arguments, **options)]


def test_the_pilot_and_the_droid_roll_yyy_whoever_leads():
    assert pools((2, 3), (3, 1)) == ["yyy", "yygb", "yyg"]
    assert pools((3, 1), (2, 3)) == ["yyy", "yggb", "ygg"]


def test_equal_is_not_higher():
    assert pools((2, 3), (2, 3)) == ["yygb", "yyg"]


def test_one_helper_lends_and_each_other_adds_a_boost():
    best = ways((2, 1), (1, 0), (4, 0), (3, 0), difficulty=2)[0]
    assert (str(best.pool), best.help.helper) == ("ygggbbpp", 1)


def test_the_boost_is_sometimes_better_but_is_only_offered():
    lent, boost, _ = ways((2, 3), (3, 1), difficulty=3, modifiers=(Modifier(Change.SETBACK),))
    assert (str(lent.pool), round(lent.chance, 2)) == ("yyypppk", 0.55)
    assert (str(boost.pool), round(boost.chance, 2)) == ("yygbpppk", 0.57)


def test_a_helper_higher_in_both_lends_one_unless_the_house_rule_is_on():
    assert pools((2, 1), (4, 3), difficulty=2)[:2] == ["ygggpp", "yygpp"]
    assert pools((2, 1), (4, 3), difficulty=2, lend_both=True)[0] == "yyygpp"
    assert outclasses(Ratings(4, 3), Ratings(2, 1))
    assert not outclasses(Ratings(4, 1), Ratings(2, 1))


def test_equal_chances_go_to_more_proficiency_dice():
    assert pools((2, 1), (4, 2), modifiers=(Modifier(Change.SUCCESS, 1),))[0] == "yy"


def test_a_way_with_too_many_dice_does_not_block_the_others():
    assert [way.help.lends for way in ways((2, 3), (3, 1), difficulty=57)] == ["characteristic", "nothing"]
    with pytest.raises(Refusal, match="60 dice"):
        ways((2, 3), (1, 1), difficulty=57)


pairs = st.tuples(st.integers(1, 6), st.integers(0, 5))


@given(pairs, st.lists(pairs, min_size=1, max_size=4), st.integers(0, 5))
def test_the_best_rating_is_lent(leader, helpers, difficulty):
    pairings = [(c, leader[1]) for c, _ in helpers if c > leader[0]]
    pairings += [(leader[0], rank) for _, rank in helpers if rank > leader[1]]
    boosts = (Modifier(Change.BOOST, len(helpers) - bool(pairings)),)
    checks = [Check(Ratings(*pair), difficulty, None, boosts) for pair in pairings or [leader]]
    offered = ways(leader, *helpers, difficulty=difficulty)
    assert offered[0].chance == pytest.approx(max(success_chance(build_pool(each).pool) for each in checks))
    assert [way.help.lends for way in offered[len(pairings) :]] == [Lends.BOOST, Lends.NOTHING]
