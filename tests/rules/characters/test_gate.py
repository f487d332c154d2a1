from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rimward.errors import Refusal
from rimward.rules.characters import gate
from rimward.rules.characters.character import Character, valid_character
from rimward.rules.games import GameKey
from rimward.rules.rulebook import Skill, valid_rulebook
from rimward.storage.stock import stock_rulebook

D20, NARRATIVE = stock_rulebook(GameKey.D20), stock_rulebook(GameKey.NARRATIVE)


def test_the_stock_lists():
    assert (D20.bubbles, NARRATIVE.bubbles) == ((1, 2, 6, 10, 14, 18), (1, 1, 2, 3, 4))
    assert [valid_rulebook(book) for book in (D20, NARRATIVE)] == [D20, NARRATIVE]
    linked = [skill.characteristic for skill in NARRATIVE.skills]
    assert [linked.count(key) for key in NARRATIVE.characteristic] == [5, 7, 11, 5, 3, 4]


@given(st.lists(st.integers(1, 20), min_size=1, max_size=10).map(sorted), st.integers(1, 20))
def test_exactly_the_bubbles_up_to_the_level_can_be_filled(numbers, level):
    book = replace(D20, bubbles=tuple(numbers))
    row = numbers + numbers[-1:] * (10 - len(numbers))
    highest = sum(number <= level for number in row)
    assert gate.highest_rank(book, level) == highest
    assert valid_character(Character("A", level=level, ranks={"NAV": highest}), book).level == level
    with pytest.raises(Refusal):
        valid_character(Character("A", level=level, ranks={"NAV": highest + 1}), book)


def test_without_the_gate_every_bubble_is_open():
    assert gate.highest_rank(NARRATIVE, 1) == 10


def test_the_bubbles_that_a_lower_level_empties_are_named():
    assert gate.emptied_at(D20, {"NAV": 4, "MED": 2}, 5) == {"NAV": (6, 10)}


def test_two_picks_at_first_and_at_each_even_level():
    assert [gate.expertise_picks(D20, level) for level in (1, 2, 3, 4, 20)] == [2, 4, 4, 6, 22]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bubbles": (2, 1)}, "cannot go down"),
        ({"bubbles": ()}, "number of bubbles"),
        ({"bubbles": (1, 21)}, "bubble's number"),
        ({"gated": False}, "always gates"),
        ({"skills": (*D20.skills, Skill("N", " NAVIGATION ", "INT"))}, "already in the list"),
        ({"characteristics": D20.characteristics[1:]}, "another attribute"),
    ],
)
def test_a_bad_rulebook_is_refused(change, cause):
    with pytest.raises(Refusal, match=cause):
        valid_rulebook(replace(D20, **change))
