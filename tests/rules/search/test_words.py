import pytest
from hypothesis import given
from hypothesis import strategies as st

from rimward.errors import Refusal
from rimward.rules.search.excerpts import excerpt, without_marks
from rimward.rules.search.terms import wanted
from rimward.rules.search.word_forms import forms


@pytest.mark.parametrize(
    "family",
    [
        "owe owes owed owing",
        "spy spies spied spying",
        "rob robs robbed robbing",
        "kill kills killed killing",
        "boss bosses",
        "pay pays paid paying",
        "steal stole stolen stealing",
        "die dies died dying",
    ],
)
def test_each_form_finds_the_others(family):
    for word in family.split():
        assert forms(word) >= set(family.split())


def test_a_word_is_not_cut_down_to_another():
    assert not forms("owed") & {"ow", "own"} and "the" not in forms("thing")


@pytest.mark.parametrize(
    ("typed", "terms", "is_sentence"),
    [
        ("What did we call that Rodian, and what do we owe him?", ["rodian", "owe"], True),
        ("who’s Neevo's boss", ["neevo", "boss"], True),
        ("call sign", ["call", "sign"], False),
        ("the burning deck", ["burning", "deck"], False),
        ("the", ["the"], False),
        ('" * ( ^', [], False),
    ],
)
def test_small_words_are_left_out(typed, terms, is_sentence):
    asked = wanted(typed)
    assert ([each.beginnings[0] for each in asked.terms], asked.is_sentence) == (terms, is_sentence)


def test_too_long_a_search_is_refused():
    with pytest.raises(Refusal, match="at most 200"):
        wanted("a " * 101)


@pytest.mark.parametrize(
    ("line", "reads"),
    [
        ("## Ask **@Neevo**, _now_", "Ask Neevo, now"),
        ("> - [ ] [[Madam Quill|Quill]] and [[Bay Nine]]", "Quill and Bay Nine"),
        ("![The map](map.png) of [the port](http://port)", "The map of the port"),
        ("| `a` | ~~b~~ |", "a b"),
        ("|---|:-:|", ""),
        ("2 * 3, snake_case, a@b, <b> and [Setback]", "2 * 3, snake_case, a@b, <b> and [Setback]"),
    ],
)
def test_marks_are_stripped(line, reads):
    assert " ".join(without_marks(line).split()) == reads


def test_an_excerpt_has_words_that_are_far_apart():
    text = "A Rodian fixer.\nBlaster\n" + "He talks. " * 50 + "We **owed** him money. " + "He waits. " * 50
    pieces = excerpt(text, wanted("rodian owes").terms, 40)
    assert [each.text for each in pieces if each.is_match] == ["Rodian", "owed"]
    assert " ".join(each.text for each in pieces) == "A Rodian fixer. He … We owed him money. …"


@given(st.text(max_size=200), st.text(max_size=200), st.integers(20, 80))
def test_an_excerpt_has_the_match_and_keeps_to_its_room(before, after, room):
    pieces = excerpt(f"{before}\nRódian\n{after}", wanted("rodian").terms, room)
    assert any(each.is_match and "Ródian" in each.text for each in pieces)
    assert len(" ".join(each.text for each in pieces)) <= room + 4
