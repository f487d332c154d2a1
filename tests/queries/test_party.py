from dataclasses import replace

from rimward.queries.party import best_leaders, best_pairs, each_alone, party_grid
from rimward.rules.checks.assistance import Lends
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.games import GameKey
from tests.helpers.fixtures import add


def test_a_pair_that_rolls_the_same_either_way_is_listed_once(campaign):
    ann, _ = add(campaign, "Ann", INT=2), add(campaign, "Bo", INT=2)
    (pair,) = best_pairs(campaign, CheckPlan(Approach(ann, "ASTRO"), 2))
    assert "".join(pair.pool.dice) == "ggbpp"


def test_a_pair_takes_the_boost_when_it_beats_a_lent_rank(campaign):
    ann, _ = add(campaign, "Ann", INT=4), add(campaign, "Bo", INT=1, ranks={"ASTRO": 1})
    best = best_pairs(campaign, CheckPlan(Approach(ann, "ASTRO"), 3))[0]
    assert (best.check.leader.name, best.check.plan.help.lends) == ("Ann", Lends.BOOST)
    assert best.check.way is not best.check.ways[0]


def test_everyone_keeps_hand_set_modifiers_but_no_help_or_destiny(campaign):
    ann, bo = add(campaign, "Ann", INT=1), add(campaign, "Bo", INT=3)
    plan = CheckPlan(Approach(ann, "ASTRO"), 1, helpers=(bo,), destiny=frozenset({Side.LIGHT}))
    plan = plan.with_by_hand(Change.SETBACK, 1)
    assert ["".join(each.pool.dice) for each in best_leaders(campaign, plan)] == ["gggpk", "gpk"]
    opposed = replace(plan, opponent=Approach(bo, "ASTRO"))
    assert [each.check.leader.name for each in each_alone(campaign, opposed)] == ["Ann"]


def test_the_grid_marks_all_who_share_the_lead_but_not_a_level_row(campaign):
    for name, intellect in (("Ann", 3), ("Bo", 2), ("Cy", 3)):
        add(campaign, name, INT=intellect)
    best = {skill.key: [cell.best for cell in cells] for skill, cells in party_grid(campaign).items()}
    assert (best["ASTRO"], best["CHARM"]) == ([True, False, True], [False] * 3)


def test_the_d20_game_has_no_pairs(make_campaign):
    campaign = make_campaign(GameKey.D20, gated=True)
    add(campaign, "Ann"), add(campaign, "Bo")
    cell, _ = next(iter(party_grid(campaign).values()))
    assert best_pairs(campaign, CheckPlan(cell.approach, 14)) == []
