import pytest
from hypothesis import given
from hypothesis import strategies as st

from rimward.rules.combat.ground import SPOTS, Ground
from rimward.rules.combat.ranges import Range

WHO = st.sampled_from("abcd")
MOVES = st.one_of(
    st.tuples(st.just("moved"), WHO, st.integers(0, SPOTS - 1)),
    st.tuples(st.sampled_from(["engaging", "with_range"]), WHO, WHO).filter(lambda each: each[1] != each[2]),
)


@pytest.mark.parametrize(
    ("steps", "bands"),
    [
        (0, "short/engaged"),
        (1, "medium/short"),
        (2, "medium/medium"),
        (3, "long/long"),
        (4, "long/extreme"),
        (5, "extreme/extreme"),
    ],
)
def test_spots_give_the_range_for_people_and_for_vehicles(steps, bands):
    ground = Ground().moved("a", 0).moved("b", steps)
    assert f"{ground.between('a', 'b')}/{ground.between('a', 'b', for_vehicles=True)}" == bands


def test_a_ground_that_is_left_alone_knows_only_the_pairs_that_were_set():
    ground = Ground().with_range("a", "b", Range.LONG)
    assert (ground.between("b", "a"), ground.between("a", "c")) == (Range.LONG, None)
    assert ground.moved("b", 3).between("a", "b") is Range.SHORT


def test_two_melees_on_one_spot_stay_apart_and_end_when_one_is_left():
    ground = Ground().engaging("a", "b").engaging("c", "d").engaging("e", "a")
    assert (sorted(ground.engaged_with("b")), ground.between("a", "c")) == (["a", "e"], Range.SHORT)
    assert ground.moved("c", 3).engaging("f", "a").engaged_with("d") == []


@given(st.lists(MOVES, max_size=20))
def test_range_is_mutual_and_a_move_ends_what_was_set_for_the_mover(moves):
    ground = Ground()
    for verb, who, where in moves:
        ground = getattr(ground, verb)(who, where, *[Range.LONG] * (verb == "with_range"))
        assert all(ground.between(a, b) is ground.between(b, a) for a in "abcd" for b in "abcd")
        assert verb == "with_range" or not any(each.partner_of(who) for each in ground.pairs)
        assert verb != "moved" or ground.engaged_with(who) == []
