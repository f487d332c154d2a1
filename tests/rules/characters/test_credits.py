import pytest

from rimward.errors import Refusal
from rimward.rules.characters.credits import typed_change


@pytest.mark.parametrize(
    ("typed", "change", "reason"),
    [
        ("+400", 400, ""),
        ("-400", -400, ""),
        ("− 400  docking fees", -400, "docking fees"),
        ("400", -600, ""),
        ("1,000", 0, ""),
        ("+12.500", 12_500, ""),
        ("+1 500 bounty", 1500, "bounty"),
        ("1,000+400", 400, ""),
        ("1,000 - 25 lunch", -25, "lunch"),
    ],
)
def test_a_sign_adds_or_spends_and_a_bare_figure_sets(typed, change, reason):
    assert typed_change(typed, 1000) == (change, reason)


@pytest.mark.parametrize("typed", ["", "lots", "+", "1.5", "12,34", "4e3", "²", "9" * 5000])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="to add credits"):
        typed_change(typed, 1000)
