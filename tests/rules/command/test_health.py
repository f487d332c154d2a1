from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rimward.errors import Refusal
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.command.deeds import Act, Deed
from rimward.rules.command.line import read_line
from rimward.rules.command.scanning import choose
from rimward.rules.command.vocabulary import Vocabulary
from rimward.rules.games import GameKey
from rimward.rules.rulebook import Characteristic, Rulebook, Skill

NAMES = ["Bo", "Kessa Varn", "Thug 1", "Thug 2", "Thug boss", "Drone", "Burning Man", "The Butcher", "Tolo-9"]
PARTY = ("Bo", "Kessa Varn")


def read(line, game=GameKey.NARRATIVE, skills=("Cool", "Streetwise", "Discipline")):
    book = Rulebook(
        game,
        (Characteristic("S", "Strength"),),
        tuple(Skill(each, each, "S") for each in skills),
        (1,),
        False,
    )
    people = [(name, name, "") for name in NAMES]
    vocabulary = Vocabulary(book, people, ["Recover strain", "Party grid"], fighting=["Thug 1", "Thug 2"])
    return read_line(line, vocabulary, CheckPlan(Approach("Kessa Varn", "Cool"), 2), PARTY)


@pytest.mark.parametrize(
    ("lines", "deed"),
    [
        (
            "bo 2 strain; 2 strain bo; BO strain 2; bo takes 2 strain; bo 2 stra; bo 2 strian",
            Deed(Act.STRAIN, ("Bo",), 2),
        ),
        (
            "thug 2 7 damage; 7 damage to thug 2; thug 2 damage 7; damage thug 2 7; thug2 7 dmg",
            Deed(Act.DAMAGE, ("Thug 2",), 7),
        ),
        ("thug 2 1 damage; thug 2 damage 1; 1 damage thug 2", Deed(Act.DAMAGE, ("Thug 2",), 1)),
        ("bo 3 wounds; wound bo 3", Deed(Act.WOUNDS, ("Bo",), 3)),
        ("bo heal 3; heal bo 3; heal 3 bo; bo heals 3 wounds", Deed(Act.HEAL, ("Bo",), 3)),
        ("bo heal 2 strain; bo recovers 2", Deed(Act.RECOVER, ("Bo",), 2)),
        ("tolo 9 stun; tolo-9 9 stun damage", Deed(Act.STUN, ("Tolo-9",), 9)),
        (
            "bo prone; prone bo; bo falls prone; bo is prone; bo pron",
            Deed(Act.CONDITION, ("Bo",), 0, "Prone"),
        ),
        ("thug 2 immobilized; thug 2 immob", Deed(Act.CONDITION, ("Thug 2",), 0, "Immobilised")),
        ("thug 2 staggered for 2 rounds", Deed(Act.CONDITION, ("Thug 2",), 2, "Staggered")),
        ("bo held; bo held by a tractor beam", Deed(Act.CONDITION, ("Bo",), 0, "Held by a tractor beam")),
        ("bo is on fire", Deed(Act.CONDITION, ("Bo",), 0, "On fire")),
        ("bo is half blind for 3 rounds", Deed(Act.CONDITION, ("Bo",), 3, "Half blind")),
        ("bo not prone; bo is no longer prone", Deed(Act.END_CONDITION, ("Bo",), 0, "Prone")),
        ("burning man burning", Deed(Act.CONDITION, ("Burning Man",), 0, "Burning")),
        ("party rests; rest party; the party rests; everyone rest", Deed(Act.REST, PARTY)),
        ("bo and the butcher 2 wounds", Deed(Act.WOUNDS, ("Bo", "The Butcher"), 2)),
        ("2 strain", Deed(Act.STRAIN, ("Kessa Varn",), 2)),
    ],
)
def test_natural_word_orders(lines, deed):
    assert {line: read(line).deed for line in lines.split("; ")} == dict.fromkeys(lines.split("; "), deed)


@pytest.mark.parametrize("line", ["thug 2 damage", "heal thug 2"])
def test_a_lone_number_is_the_amount_and_those_in_the_fight_are_offered(line):
    (doubt,) = read(line).doubts
    assert [each.name for each in doubt.choices] == ["Thug 1", "Thug 2"]
    deed = read(choose(line, doubt, doubt.choices[0])[0]).deed
    assert (deed.who, deed.amount) == (("Thug 1",), 2)


def test_checks_and_menu_actions_keep_their_words():
    assert read("bo dis").plans[0].approach == Approach("Bo", "Discipline")
    assert read("burning cool").plans[0].approach == Approach("Burning Man", "Cool")
    assert read("recover strain").action == "Recover strain"
    assert read("bo 12 stren", GameKey.D20).plans[0].difficulty == 12
    assert read("bo recovers 4", GameKey.D20).deed == Deed(Act.HEAL, ("Bo",), 4)
    assert read("bo heal 14", GameKey.D20, ["Heal"]).plans[0].approach == Approach("Bo", "Heal")


@pytest.mark.parametrize(
    ("line", "game", "why"),
    [
        ("bo damage", GameKey.NARRATIVE, "how much"),
        ("bo 0 wounds", GameKey.NARRATIVE, "from 1 to 999"),
        ("bo 2 prone", GameKey.NARRATIVE, "write 2 rounds"),
        ("bo 2 wounds prone", GameKey.NARRATIVE, "one thing"),
        ("bo 2 wounds = 3", GameKey.NARRATIVE, "Nothing is rolled"),
        ("bo 2 strain", GameKey.D20, "no strain"),
        ("party rests", GameKey.D20, "no rules for resting"),
    ],
)
def test_refusals(line, game, why):
    with pytest.raises(Refusal, match=why):
        read(line, game)


@pytest.mark.parametrize("line", ["qqq 3 wounds", "bo -3 wounds", "bo 3 4 wounds"])
def test_an_unknown_word_stops_the_line(line):
    command = read(line)
    assert command.doubts and not command.deed


@given(
    st.lists(
        st.sampled_from(
            [
                "bo",
                "thug",
                "2",
                "0",
                "is",
                "not",
                "on",
                "for",
                "rounds",
                "heal",
                "prone",
                "party",
                "x²",
                "the",
                ",",
                "=",
                "+",
            ]
        )
    )
)
def test_any_line_is_read_or_refused(words):
    with suppress(Refusal):
        command = read(" ".join(words))
        assert not command.deed or (command.deed.who and not command.doubts)
