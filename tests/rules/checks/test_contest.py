import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rimward.errors import Refusal
from rimward.rules.checks.contest import judge
from rimward.rules.games import D20, NARRATIVE
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.roll import enter
from tests.helpers.by_hand import read, winner


def verdict(*symbols):
    return judge(NARRATIVE, [enter(Pool(), each or "-") for each in symbols])


def test_the_drinking_contest():
    rolls = [enter(Pool(), "ssaa"), enter(Pool(), "sxttt")]
    result = judge(NARRATIVE, rolls)
    assert (result.winner, result.by, result.places) == (1, "triumph", (2, 1))
    assert [roll.tally.to_resolve for roll in rolls] == ["aa", "xttt"]


@pytest.mark.parametrize(
    ("symbols", "leaders", "by"),
    [
        ("sss xx", (0,), "success"),
        ("s xfaaa", (0,), "success"),
        ("sa saa s", (1,), "advantage"),
        ("xfaa f -", (0, 1, 2), None),
        ("st sttt", (0, 1), None),
        ("s ssd", (0, 1), None),
        ("ssa s ssa", (0, 2), None),
    ],
)
def test_the_steps(symbols, leaders, by):
    result = verdict(*symbols.split())
    assert (result.leaders, result.by) == (leaders, by)


fields = st.lists(st.text("ssxaatfd", max_size=4), min_size=2, max_size=12)


@settings(max_examples=300)
@given(fields)
def test_the_winner_is_found_step_by_step(field):
    result = verdict(*field)
    assert (result.winner, result.by) == winner([read(each) for each in field])
    assert verdict(*field[::-1]).places == result.places[::-1]


@given(fields)
def test_a_place_counts_those_who_would_win_a_duel(field):
    for ours, place in zip(field, verdict(*field).places, strict=True):
        beaten_by = sum(winner([read(ours), read(theirs)])[0] == 1 for theirs in field)
        assert place == (1 + beaten_by if read(ours)[0] > 0 else None)


@pytest.mark.parametrize("size", [0, 1, 13])
def test_a_contest_takes_two_to_twelve(size):
    with pytest.raises(Refusal, match="2 to 12"):
        verdict(*"s" * size)


@pytest.mark.parametrize(
    ("faces", "places", "won"),
    [("12 11", (1, None), 0), ("15 15 13", (1, 1, 3), None), ("11 2", (None, None), None)],
)
def test_a_d20_contest_goes_to_the_highest_total_that_meets_the_difficulty(faces, places, won):
    result = judge(D20, [enter(Pool((Die.D20,), bonus=2, target=14), face) for face in faces.split()])
    assert (result.places, result.winner) == (places, won)
