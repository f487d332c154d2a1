import pytest
from hypothesis import given
from hypothesis import strategies as st

from rimward.rules.rolling.dice import Die
from rimward.ui.kit.tray.cancelling import cancelled_marks

FACES = sorted({face for die in Die if die.is_narrative for face in die.faces})


def bright(faces, fixed=""):
    pairs = zip(faces, cancelled_marks(faces, fixed), strict=True)
    return "".join(letter for face, gone in pairs for i, letter in enumerate(face) if i not in gone)


@pytest.mark.parametrize(
    ("faces", "fixed", "left"),
    [
        ("ss f", "", "s"),
        ("sa ft tt", "", "tt"),
        ("x f", "", "x"),
        ("x ss f", "", "xs"),
        ("x d", "", "xd"),
        ("ss d", "", "sd"),
        ("ff t", "sa", "f"),
        ("s f", "s", "s"),
        ("f", "x", ""),
        ("ll n", "", "lln"),
    ],
)
def test_what_stays_bright(faces, fixed, left):
    assert bright(faces.split(), fixed) == left


def test_numbers_never_fade():
    assert cancelled_marks([20, "f"], "s") == [set(), {0}]


@given(st.lists(st.sampled_from(FACES)))
def test_what_stays_bright_is_the_net_result(faces):
    rolled, left = "".join(faces).count, bright(faces).count
    net = rolled("s") + rolled("x") - rolled("f") - rolled("d")
    assert (left("x"), left("d")) == (rolled("x"), rolled("d"))
    assert (left("s"), left("f")) == (max(0, net - rolled("x")), max(0, -net - rolled("d")))
    assert (left("a"), left("t")) == (max(0, rolled("a") - rolled("t")), max(0, rolled("t") - rolled("a")))
