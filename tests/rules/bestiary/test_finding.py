import pytest

from rimward.rules.bestiary.filing import tags_and_sources
from rimward.rules.command.lexicon import Lexicon, Role, Term, words_of
from rimward.rules.command.stock_names import CastFirst


def test_tags_and_sources_are_read_from_an_importers_lines():
    notes = (
        "Tags: thug, Thug, species:Rodian, book:abc, adventure:Low Tide\nSource: Big Book p. 28; Other Book"
    )
    assert tags_and_sources(notes) == (("thug", "Rodian"), ("ABC", "Low Tide", "Big Book", "Other Book"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("thug", ["Thug 1"]),
        ("thug boss", ["stock Thug Boss"]),
        ("bo med", ["Bo"]),
        ("bothan medic", ["stock Bothan Medic"]),
        ("bot", ["stock Bothan Medic"]),
        ("captain", ["Captain Vex", "stock Captain"]),
        ("capt", ["Captain Vex"]),
        ("smugler", ["stock Smuggler"]),
        ("nobody", []),
    ],
)
def test_the_cast_comes_first_and_a_stock_name_still_works(typed, meant):
    own = [Term(Role.CHARACTER, each, each) for each in ("Thug 1", "Bo", "Captain Vex")]
    own.append(Term(Role.SKILL, "MED", "Medicine"))
    names = ("Thug", "Thug Boss", "Bothan Medic", "Captain", "Smuggler")
    stock = Lexicon(Term(Role.CHARACTER, f"stock {each}", each) for each in names)
    words = words_of(typed)
    match = CastFirst(own, lambda: stock, Lexicon(own)).match(words, [False] * len(words))
    assert [each.key for each in match.terms] == meant
