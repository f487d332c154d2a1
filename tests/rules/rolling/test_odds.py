import math
from collections import Counter
from itertools import product

import icepool
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rimward.rules.games import D20, NARRATIVE
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.distribution import by_triumphs, distribution
from rimward.rules.rolling.odds import contest_odds, success_chance
from rimward.rules.rolling.pool import Pool, parse_pool
from tests.helpers.by_hand import FACES, every_result, read, winner

QUESTIONS = [lambda r: r[0] > 0, lambda r: r[1] > 0, lambda r: r[1] < 0, lambda r: r[2], lambda r: r[3]]


def close(expected):
    return pytest.approx(expected, abs=1e-12)


def pool(dice, fixed=""):
    return Pool(tuple(map(Die, dice)), fixed)


def d20(bonus, target=None):
    return Pool((Die.D20,), bonus=bonus, target=target)


def contest(game, pools):
    odds = contest_odds([game.prospects(each) for each in pools])
    return [*odds.win, odds.draw]


def assert_odds_match(dice, results):
    odds = NARRATIVE.odds(dice)
    expected = [float(sum(p for result, p in results.items() if asked(result))) for asked in QUESTIONS]
    assert [odds.success, *(odds.symbols[letter] for letter in "atxd")] == close(expected)
    for bar in odds.chart:
        assert bar.chance == close(float(sum(p for result, p in results.items() if result[0] == bar.value)))
        assert bar.succeeds == (bar.value > 0)
    joint = distribution(dice, "success", "advantage", "triumph", "despair")
    cells = map(tuple, (np.argwhere(joint.ways) + joint.lowest).tolist())
    table = dict(zip(cells, joint.chances[joint.ways > 0], strict=True))
    assert table == close({result: float(p) for result, p in results.items()})


def in_icepool(dice):
    kinds = Counter(dice).items()
    first, *others = (
        n @ icepool.Die([icepool.Vector(read(face)) for face in FACES[die]]) for die, n in kinds
    )
    return sum(others, first)


@pytest.mark.parametrize(
    ("dice", "chance"),
    [
        ("gp", 11 / 32),
        ("ggpp", 891 / 2048),
        ("yyypp", 5153 / 6912),
        ("yggppp", 17327 / 32768),
        ("yyygppp", 81137 / 110592),
    ],
)
def test_the_known_chances(dice, chance):
    assert success_chance(pool(dice)) == chance


def test_the_odds_of_the_drinking_contest():
    chances = contest(NARRATIVE, [pool("yggppp"), pool("yyygppp")])
    assert [round(each, 4) for each in chances] == [0.2482, 0.5924, 0.1594]


fixed_symbols = st.text("sfatxd", max_size=4)


@given(st.text("ygbrpkw", max_size=3), fixed_symbols)
def test_a_check_agrees_with_enumeration(dice, fixed):
    assert_odds_match(pool(dice, fixed), every_result(dice, fixed))


@pytest.mark.parametrize("dice", ["yygbrpk", "yyyrr", "gggggppppp"])
def test_a_check_agrees_with_icepool(dice):
    theirs = in_icepool(dice)
    assert_odds_match(pool(dice), {tuple(result): n / theirs.denominator() for result, n in theirs.items()})


@settings(max_examples=60)
@given(st.lists(st.tuples(st.text("yygbrpk", max_size=2), fixed_symbols), min_size=2, max_size=3))
def test_a_contest_agrees_with_enumeration(field):
    tables = [[(result, float(p)) for result, p in every_result(*each).items()] for each in field]
    wins = Counter()
    for rolls in product(*tables):
        wins[winner([result for result, _ in rolls])[0]] += math.prod(p for _, p in rolls)
    expected = [wins[who] for who in (*range(len(field)), None)]
    assert contest(NARRATIVE, [pool(*each) for each in field]) == close(expected)


def test_a_contest_agrees_with_icepool():
    field = ["yygrp", "ggbpk"]
    won = icepool.map(lambda *results: str(winner(results)[0]), *map(in_icepool, field), star=False)
    expected = [float(won.probability(who)) for who in ("0", "1", "None")]
    assert contest(NARRATIVE, map(pool, field)) == close(expected)


@given(st.text("yygbrpkw", max_size=12), fixed_symbols)
def test_the_quick_table_of_triumphs_is_the_plain_one(dice, fixed):
    quick, plain = (
        by_triumphs(pool(dice, fixed)),
        distribution(pool(dice, fixed), "triumph", "success", "advantage"),
    )
    assert quick.lowest == plain.lowest
    np.testing.assert_allclose(quick.chances, plain.chances, rtol=1e-12)


def test_twelve_equal_pools_of_sixty_have_equal_chances():
    *wins, draw = contest(NARRATIVE, [parse_pool("40y20r")] * 12)
    assert wins == close([wins[0]] * 12)
    assert 0 < draw < 0.01


def test_the_d20_difficulties():
    assert list(D20.difficulties.values()) == [6, 10, 14, 18, 22, 26]
    assert D20.odds(d20(5, D20.difficulties["Moderate"])).success == close(0.6)


bonuses, targets, faces = st.integers(-25, 25), st.integers(0, 40), range(1, 21)


@given(bonuses, targets)
def test_a_d20_check_has_no_special_faces(bonus, target):
    chance = D20.odds(d20(bonus, target)).success
    assert chance == close(sum(face + bonus >= target for face in faces) / 20)
    assert chance == close(float((icepool.d20 + bonus).probability(">=", target)))


@given(bonuses, bonuses)
def test_a_tie_in_an_opposed_roll_goes_to_the_target(ours, theirs):
    chance = D20.odds(d20(ours), d20(theirs)).success
    assert chance == close(sum(a + ours > b + theirs for a, b in product(faces, faces)) / 400)
    assert chance == close(float((icepool.d20 + ours > icepool.d20 + theirs).probability(True)))


@settings(max_examples=20)
@given(st.lists(st.integers(-5, 12), min_size=2, max_size=3), targets)
def test_a_d20_contest_agrees_with_enumeration_and_icepool(field, target):
    def won(*totals):
        best = max(totals)
        return totals.index(best) if best >= target and totals.count(best) == 1 else len(totals)

    chances = contest(D20, [d20(bonus, target) for bonus in field])
    wins = Counter(won(*totals) for totals in product(*([face + n for face in faces] for n in field)))
    assert chances == close([wins[who] / wins.total() for who in range(len(chances))])
    if len(field) == 2:
        theirs = icepool.map(won, *(icepool.d20 + bonus for bonus in field))
        assert chances == close([float(theirs.probability(who)) for who in range(3)])
