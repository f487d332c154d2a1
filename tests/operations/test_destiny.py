import pytest

from rimward.errors import Refusal
from rimward.operations.destiny import flip_destiny, set_destiny
from rimward.operations.rolls import roll_check
from rimward.queries.campaigns import overview
from rimward.queries.log import latest
from rimward.rules.characters.character import Kind
from rimward.rules.checks.destiny import Destiny, Side
from rimward.rules.checks.plan import Approach, CheckPlan
from tests.helpers.fixtures import add


def roll(campaign, who, *sides):
    entry = roll_check(campaign, CheckPlan(Approach(who, "COOL"), 2, destiny=frozenset(sides)))
    return str(entry.record.rolls[0].pool)


@pytest.mark.parametrize(
    ("kind", "sides", "pool", "left"),
    [
        (Kind.PC, [Side.LIGHT], "ygpp", Destiny(1, 2)),
        (Kind.PC, [Side.DARK], "ggrp", Destiny(3, 0)),
        (Kind.RIVAL, [Side.DARK], "ygpp", Destiny(3, 0)),
        (Kind.RIVAL, [Side.LIGHT], "ggrp", Destiny(1, 2)),
        (Kind.PC, list(Side), "ygrp", Destiny(2, 1)),
    ],
)
def test_a_point_upgrades_and_flips_in_the_rolls_own_step(campaign, kind, sides, pool, left):
    set_destiny(campaign, Destiny(2, 1))
    assert roll(campaign, add(campaign, "A", kind), *sides) == pool
    assert overview(campaign).destiny == left
    campaign.undo()
    assert (overview(campaign).destiny, latest(campaign, 1)) == (Destiny(2, 1), ())


def test_a_point_just_spent_cannot_answer_it(campaign):
    set_destiny(campaign, Destiny(1, 0))
    with pytest.raises(Refusal, match="no dark"):
        roll(campaign, add(campaign, "A"), *Side)
    assert (overview(campaign).destiny, latest(campaign, 1)) == (Destiny(1, 0), ())


def test_a_table_may_keep_its_points_by_hand(campaign):
    assert roll(campaign, add(campaign, "A"), Side.LIGHT) == "ygpp"
    assert overview(campaign).destiny == Destiny()


def test_a_flip_is_logged(campaign):
    set_destiny(campaign, Destiny(0, 1))
    flip_destiny(campaign, Side.DARK)
    assert (overview(campaign).destiny, latest(campaign, 1)[0].text) == (
        Destiny(1, 0),
        "The GM flips a dark point",
    )


@pytest.mark.parametrize("points", [(-1, 0), (13, 12)])
def test_an_impossible_pool_is_refused(points):
    with pytest.raises(Refusal):
        Destiny(*points)
