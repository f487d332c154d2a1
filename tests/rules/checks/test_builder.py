import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rimward.errors import Refusal
from rimward.rules.checks.builder import DIFFICULTIES, build_pool
from rimward.rules.checks.check import Check, Ratings
from rimward.rules.checks.modifier import Change, Modifier, Source

ADDED = {"boost": "b", "setback": "k", "ability": "g", "proficiency": "y", "challenge": "r", "force": "w"}
FIXED = {"success": "s", "advantage": "a", "triumph": "x", "failure": "f"}
FIXED |= {"threat": "t", "despair": "d", "light": "l", "dark": "n"}


def built(characteristic, rank, difficulty=0, opponent=None, **changes):
    modifiers = tuple(Modifier(Change(name), amount) for name, amount in changes.items())
    return str(build_pool(Check(Ratings(characteristic, rank), difficulty, opponent, modifiers)).pool)


def test_the_worked_examples():
    assert built(3, 1) == built(1, 3) == "ygg"
    assert built(4, 3) == "yyyg"
    assert built(0, 0, opponent=Ratings(2, 3)) == "rrp"
    assert built(1, 0, upgrade=4) == "yyg"
    assert built(0, 0, 2, upgrade_difficulty=3) == "rrp"
    assert built(0, 0, upgrade_difficulty=2) == "r"


def test_the_difficulties():
    assert list(DIFFICULTIES) == ["Simple", "Easy", "Average", "Hard", "Daunting", "Formidable"]
    assert [built(0, 0, dice) for dice in DIFFICULTIES.values()] == ["p" * n for n in range(6)]


def test_upgrades_and_downgrades_are_not_netted():
    assert built(2, 2, downgrade=1, upgrade=1) == "ygg"


def test_a_downgrade_never_removes_a_die():
    assert built(2, 1, 1, downgrade=5, downgrade_difficulty=5) == "ggp"


def test_sixty_dice_are_the_most():
    assert len(built(10, 10, 50)) == 60
    with pytest.raises(Refusal, match="61"):
        built(10, 10, 50, boost=1)


def naive(ratings, difficulty, opponent, changes):
    def total(name):
        return sum(amount for change, amount in changes if change == name)

    def pair(two, better, plain):
        return better * min(two) + plain * (max(two) - min(two))

    dice = pair(ratings, "y", "g") + (pair(opponent, "r", "p") if opponent else "p" * difficulty)
    dice += "".join(letter * total(name) for name, letter in ADDED.items())
    dice = (dice + "p" * total("difficulty")).replace("p", "", max(-total("difficulty"), 0))
    for side, plain, better in (("", "g", "y"), ("_difficulty", "p", "r")):
        for _ in range(total("upgrade" + side)):
            dice = dice.replace(plain, better, 1) if plain in dice else dice + plain
        dice = dice.replace(better, plain, total("downgrade" + side))
    dice = dice.replace("b", "", total("remove_boost")).replace("k", "", total("remove_setback"))
    fixed = "".join(letter * total(name) for name, letter in FIXED.items())
    return "".join(sorted(dice, key="ygbrpkw".index)), sorted(fixed)


pairs = st.tuples(st.integers(0, 10), st.integers(0, 10))
changes = st.tuples(st.sampled_from(Change), st.integers(0, 3)) | st.tuples(
    st.sampled_from([Change.DIFFICULTY]), st.integers(-3, 3)
)


@settings(max_examples=400)
@given(pairs, st.integers(0, 5), st.none() | pairs, st.lists(changes, max_size=12))
def test_the_builder_agrees_with_a_naive_one(ratings, difficulty, opponent, changes):
    modifiers = tuple(Modifier(*change) for change in changes)
    result = build_pool(Check(Ratings(*ratings), difficulty, opponent and Ratings(*opponent), modifiers))
    assert (str(result.pool), sorted(result.pool.fixed)) == naive(ratings, difficulty, opponent, changes)
    assert len(result.sources) == len(result.pool.dice)
    assert all(result.sources)


def test_each_die_names_its_source():
    check = Check(
        Ratings(2, 1, "Kessa", "Brawn", "Melee"), 1, None, (Modifier(Change.SETBACK, 1, Source("Smoke")),)
    )
    assert build_pool(check).sources == ("Kessa: Brawn 2 · Melee 1", "Kessa: Brawn 2", "Easy check", "Smoke")
