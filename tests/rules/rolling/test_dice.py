import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rimward.errors import Refusal
from rimward.rules.rolling.dice import Die, Symbol
from rimward.rules.rolling.pool import Pool, parse_pool, parse_symbols
from rimward.rules.rolling.reading import roll_outcome
from rimward.rules.rolling.roll import Roll, Thrown, enter, throw, unrecorded
from rimward.rules.rolling.tally import Tally
from tests.helpers.by_hand import FACES, read


@pytest.mark.parametrize("letter", FACES)
def test_the_faces_are_as_printed(letter):
    assert list(Die(letter).faces) == FACES[letter]


@pytest.mark.parametrize("die", Die)
def test_every_face_comes_up(die):
    random = Random(2)
    assert {throw(Pool((die,)), random).showing[0] for _ in range(300)} == set(die.faces)


def test_a_d100_shows_each_number_once():
    rolls = (Roll(parse_pool("d100"), (tens, units)) for tens in range(10) for units in range(10))
    assert sorted(roll.tally.total for roll in rolls) == list(range(1, 101))


@given(st.text("sfatxdln", max_size=20))
def test_symbols_cancel(symbols):
    tally = Tally.of(symbols)
    assert (tally.success, tally.advantage, tally.triumph, tally.despair) == read(symbols)


@given(st.text("sfatxdln", max_size=20))
def test_the_symbols_drawn_are_those_that_the_words_count(symbols):
    result = roll_outcome(enter(Pool((Die.ABILITY,)), symbols or "-"))
    counted = Counter()
    for count, name in re.findall(r"(\d+) (\w+)", result.detail):
        counted[Symbol[name.upper()]] += int(count)
    for plain, included in re.findall(r"(\w+), including (\d+)", result.detail):
        counted[Symbol[plain.upper()]] -= int(included)
    assert Counter(map(Symbol, result.symbols)) == +counted


@given(st.text("sfxd", max_size=20))
def test_only_the_side_that_won_has_plain_symbols_drawn(symbols):
    tally = Tally.of(symbols)
    assert "s" not in tally.symbols or tally.success > 0
    assert "f" not in tally.symbols or tally.success < 0


@pytest.mark.parametrize(
    ("rolled", "words", "drawn"),
    [
        ("sssd", "2 Success · 1 Despair", "ssd"),
        ("ssx", "3 Success, including 1 Triumph", "ssx"),
        ("xf", "No net Success · 1 Triumph", "x"),
        ("xfff", "2 Failure · 1 Triumph", "ffx"),
        ("fd", "2 Failure, including 1 Despair", "fd"),
        ("sxxff", "1 Success · 2 Triumph", "sxx"),
    ],
)
def test_a_triumph_or_despair_is_drawn_as_it_is_said(rolled, words, drawn):
    result = roll_outcome(enter(Pool((Die.ABILITY,)), rolled))
    assert (result.detail, result.symbols) == (words, drawn)


def test_a_triumph_and_a_despair_both_stay():
    assert Tally.of(["x", "d"]) == Tally(success=0, triumph=1, despair=1)


def test_fixed_symbols_count_before_cancelling():
    assert throw(Pool(fixed="ssx"), Random(1)).tally == Tally(success=3, triumph=1)
    assert enter(Pool((Die.DIFFICULTY,), fixed="ssx"), "ff").tally == Tally(success=1, triumph=1)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("PyGpY", "yygpp"),
        ("2y 1g 2p", "yygpp"),
        ("2 y + 1g\t0r", "yyg"),
        ("wkprbgy", "ygbrpkw"),
        ("60g", "g" * 60),
        ("D20", "d20"),
        ("d20 + 5", "d20+5"),
        ("d20−1", "d20-1"),
        ("d%", "d100"),
        ("2d6 w", "w 2d6"),
    ],
)
def test_a_pool_is_read_and_written(text, written):
    assert str(parse_pool(text)) == written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no dice"),
        ("0y", "no dice"),
        ("61y", "at most 60"),
        ("30y31p", "at most 60"),
        ("9" * 300 + "y", "at most 60"),
        ("y" * 10_000, "400 characters"),
        ("yz", "'z' is not a die"),
        ("d7", "'d7' is not a die"),
        ("-2y", "not a die"),
        ("y2", "needs a die"),
        ("yy+2", "numbered dice"),
        ("d20+1000", "bonus"),
    ],
)
def test_a_bad_pool_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_pool(text)


@given(st.text("ygbd0126+- %²é", max_size=8))
def test_any_text_is_refused_or_reads_back(text):
    try:
        pool = parse_pool(text)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert parse_pool(str(pool)) == pool


@pytest.mark.parametrize(
    ("text", "symbols"), [("2s1a", "ssa"), ("2s 1a", "ssa"), ("X, 2 T", "xtt"), ("-", "")]
)
def test_symbols_are_read(text, symbols):
    assert parse_symbols(text) == symbols


@pytest.mark.parametrize("text", ["", "q", "s2", "201s", "9" * 99 + "s"])
def test_bad_symbols_are_refused(text):
    with pytest.raises(Refusal):
        parse_symbols(text)


def test_a_real_d20_keeps_its_face_and_gets_its_bonus():
    roll = enter(parse_pool("d20+5"), "12")
    assert (roll.faces, roll.tally.total, roll.thrown) == ((11,), 17, Thrown.ENTERED)


@pytest.mark.parametrize("text", ["0", "21", "ss", "", "12 3", "²"])
def test_a_d20_cannot_show_just_anything(text):
    with pytest.raises(Refusal):
        enter(parse_pool("d20+5"), text)


@pytest.mark.parametrize(
    ("pool", "real", "headline", "detail"),
    [
        ("yyp", "sxttt", "Success", "2 Success, including 1 Triumph · 3 Threat"),
        ("yyp", "xff", "Failure", "1 Failure · 1 Triumph"),
        ("yyp", "sfa", "Failure", "No net Success · 1 Advantage"),
        ("ww", "lln", "The Force", "2 light pips · 1 dark pip"),
        ("d20-1", "12", "11", "12 − 1 = 11"),
    ],
)
def test_a_roll_is_put_in_words(pool, real, headline, detail):
    outcome = roll_outcome(enter(parse_pool(pool), real))
    assert (outcome.headline, outcome.detail) == (headline, detail)


def test_an_unrecorded_roll_is_no_failure():
    assert roll_outcome(unrecorded(parse_pool("yp"))).headline == "Rolled at the table"
