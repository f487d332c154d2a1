from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rimward.errors import Refusal
from rimward.rules.checks.modifier import Change, Modifier
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.command.line import read_line
from rimward.rules.command.scanning import choose
from rimward.rules.command.vocabulary import Vocabulary
from rimward.rules.games import GameKey
from rimward.rules.rulebook import Characteristic, Rulebook, Skill

SKILLS = ["Astrogation", "Brawl", "Cool", "Piloting (Space)", "Piloting (Planetary)", "Ranged (Light)"]
NAMES = ["Kessa Varn", "Tolo-9", "Brakka", "Guard 1", "Guard 2", "Zoë", "Rrpak"]
TABLE = CheckPlan(Approach("Brakka", "Cool"), 2)


def words(game=GameKey.NARRATIVE, people=tuple((name, name, "") for name in NAMES)):
    skills = tuple(Skill(name, name, "BR") for name in SKILLS)
    book = Rulebook(game, (Characteristic("BR", "Brawn"),), skills, (1,), False)
    return Vocabulary(book, people, ["Undo", "Light theme", "Everyone roll"])


def read(line, game=GameKey.NARRATIVE):
    return read_line(line, words(game), TABLE)


@pytest.mark.parametrize(
    "line", ["kes astro hard +tolo k", "K HARD + tolo9 astrogtion kesa", "kessa varn k astro +Tolo-9 hard"]
)
def test_one_check_in_many_spellings(line):
    plan = CheckPlan(Approach("Kessa Varn", "Astrogation"), 3, None, ("Tolo-9",))
    assert read(line).plans == (plan.with_by_hand(Change.SETBACK, 1),)


@pytest.mark.parametrize(
    ("line", "approach"),
    [
        ("zoe pilot space", Approach("Zoë", "Piloting (Space)")),
        ("guard 2 ranged light", Approach("Guard 2", "Ranged (Light)")),
        ("brawn", Approach("Brakka", None, "BR")),
        ("varn", Approach("Kessa Varn", "Cool")),
    ],
)
def test_names(line, approach):
    assert read(line).plans == (CheckPlan(approach, 2),)


@pytest.mark.parametrize(
    ("line", "names"), [("bra", ["Brakka", "Brawl", "Brawn"]), ("rrp", ["Rrpak", "rrp"]), ("kes qqq", [])]
)
def test_doubts(line, names):
    assert [term.name for term in read(line).doubts[0].choices] == names


def test_namesakes_are_told_apart_by_the_choice():
    twins = words(people=[("a", "Kessa", ""), ("b", "Kessa", "")])
    (doubt,) = read_line("kes hard", twins, TABLE).doubts
    line, spelling = choose("kes hard", doubt, doubt.choices[1])
    assert read_line(line, twins, TABLE, chosen={spelling: doubt.choices[1]}).plans[0].approach.who == "b"


def test_d20():
    (plan,) = read("guard 2 very difficult +2 -1", GameKey.D20).plans
    assert (plan.approach.who, plan.difficulty, plan.modifiers) == ("Guard 2", 22, (Modifier(Change.BONUS),))
    assert read("kes 17", GameKey.D20).plans[0].difficulty == 17


def test_opponents_contests_pools_and_actions():
    assert read("kes astro vs tolo cool").plans[0].opponent == Approach("Tolo-9", "Cool")
    assert [plan.approach.skill for plan in read("kes astro tolo brawl").plans] == ["Astrogation", "Brawl"]
    assert read("kes tolo astro = 2s / 1f").real == ("2s", "1f")
    assert [str(read(line).pool) for line in ("2y1g 3p", "w", "d20+5")] == ["yygppp", "w", "d20+5"]
    assert read("2 up").plans[0].modifiers == (Modifier(Change.UPGRADE, 2),)
    assert read("light th").action == "Light theme"
    assert read("everyone").everyone


PIECES = [*NAMES, *SKILLS, *["vs", "+", "=", "2", "-1", "k", "99y", "d20", "all", "up", "destiny", ",", "²"]]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=8), st.sampled_from(list(GameKey)))
def test_any_line_is_read_or_refused(pieces, game):
    with suppress(Refusal):
        command = read(" ".join(pieces), game)
        assert command.plans or command.pool or command.action or command.doubts


def test_a_name_that_repeats_itself_and_a_line_that_is_too_long():
    name = " ".join("a" * 40)
    assert read_line(name, words(people=[("x", name, "")]), TABLE).plans[0].approach.who == "x"
    with pytest.raises(Refusal, match="at most 400"):
        read("kes " * 1000)


def test_purple_dice_are_the_difficulty_unless_one_is_named():
    assert read("kes astro ppp").plans == (CheckPlan(Approach("Kessa Varn", "Astrogation"), 3),)
    assert read("kes astro hard p").plans[0].modifiers == (Modifier(Change.DIFFICULTY),)
