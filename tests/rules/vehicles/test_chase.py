import pytest

from rimward.rules.vehicles.chase import CAUGHT, ESCAPED, gap_after


@pytest.mark.parametrize(
    ("gap", "speeds", "winner", "after"),
    [
        (2, (6, 1), None, 2),
        (2, (3, 3), 0, 1),
        (2, (3, 3), 1, 3),
        (4, (5, 3), 0, 1),
        (2, (5, 3), 1, 3),
        (1, (6, 2), 0, CAUGHT),
        (3, (3, 3), 1, 4),
        (4, (2, 6), 1, ESCAPED),
    ],
)
def test_the_winner_moves_one_band_and_one_for_each_point_of_speed_more(gap, speeds, winner, after):
    assert gap_after(gap, speeds, winner) == after
