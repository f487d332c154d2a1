"""The ring race's table, cell by cell."""

import pytest

from rimward.rules.race.engine import Choice, NeedsDeclarations
from rimward.rules.race.scenario import Purpose
from rimward.rules.vehicles.vehicle import CriticalHit, Zone
from tests.helpers.racing import HLAF, SCYK, TIE, A, Heat, X, Y


@pytest.mark.parametrize(
    ("stage", "on_target", "evasive"),
    [
        (1, "yyygbbb", "yyggbbbp"),
        (2, "yyygbbbrk", "yyggbbbrpk"),
        (3, "yyggbbbrppppp", "yyggbbbpppp"),
        (4, "yyygbbbrrpp", "yyggbbbrrrp"),
        (5, "yyygbbbrk", "yyggbbbrpk"),
    ],
)
def test_each_stage_has_its_dice_in_either_stance(stage, on_target, evasive):
    scores = [1, 2] if stage < 3 else [0, 1]
    assert Heat(stage, scores=scores).declare().pool == on_target
    assert Heat(stage, scores=scores).declare(evasive=[TIE]).pool == evasive


@pytest.mark.parametrize("stage", range(1, 6))
def test_each_point_of_speed_above_four_is_a_success(stage):
    heat = Heat(stage, scores=[0, 1])
    assert heat.declare(speeds={TIE: 6, X: 5, Y: 3}).roll("-", "-", "-", "-").scores[:4] == [0, 3, 1, 0]


def test_a_triumph_at_the_start_is_two_successes_in_all():
    assert Heat().declare().roll("x", "xxs", "xf", "xff").scores[:4] == [2, 5, 1, 0]


def test_advantage_at_the_start_is_boost_in_the_storm_only():
    heat = Heat().declare().roll("aa").next_stage()
    assert heat.pool == "yyygbbbbbrk"
    assert heat.next_stage().pool == "yyggbbbrppppp"


def test_the_blank_cells_do_nothing():
    start = Heat().declare().roll("ttd")
    assert (start.race.lanes[A].waiting, start.ship(A)) == ((), Heat().ship(A))
    home = Heat(5, scores=[0, 1]).declare().roll("xaa", "ttd")
    assert (home.scores[TIE], home.race.lanes[TIE].waiting, home.ship(A)) == (2, (), Heat().ship(A))
    assert home.pool == "yyygbrk"


def test_the_storm_passes_triumphs_and_advantage_to_the_next_pilot():
    heat = Heat(2).declare()
    assert heat.roll("xx").pool == "yyygbbbrrk"
    assert heat.roll("aaa").pool == "yyygbrkkkk"
    assert heat.roll("-").pool == "yyygrk"


def test_the_storm_strains_a_ship_and_can_put_it_out():
    heat = Heat(2).declare().roll("6t", "11t")
    assert (heat.ship(A).system_strain, heat.order) == (6, [A, X, Y, SCYK, HLAF])


def test_a_despair_in_the_storm_costs_handling_for_the_rest_of_the_race():
    heat = Heat(2).declare().roll("dd", "-", "-", "d").next_stage()
    assert heat.rest()[:4:3] == ["yyggbrppppp", "yyggrpppppkkk"]
    assert heat.declare().pool == "yyygbrrpp"
    assert heat.ship(A).handling == 3


def test_the_gap_counts_pilots_on_target_and_position():
    pools = Heat(3).declare(evasive=[X, Y, SCYK]).rest()
    assert [pool.lstrip("ygb") for pool in pools] == ["rpp", "rppk", "ppkk", "ppkk", "ppk", "rpp"]


def test_a_triumph_in_the_gap_may_force_two_other_neighbours_together():
    heat = Heat(3, scores=[60, 50, 40, 30, 20, 10]).declare().roll("-", "-", "x", "-", "-", "-")
    pairs = ("A-wing and TIE Interceptor", "Y-wing and Scyk", "Scyk and HLAF-500")
    assert (heat.need.who, heat.need.options) == (X, ("Let them be", *pairs))
    race = heat.race
    assert isinstance(heat.give(Choice(0)).need, NeedsDeclarations)
    heat.race = race
    need = heat.give(Choice(2)).need
    assert (need.purpose, need.who, need.other) == (Purpose.COLLISIONS, Y, SCYK)


def test_advantage_and_threat_in_the_gap_count_in_the_collision_that_a_despair_brings():
    heat = Heat(3, scores=[9, 9]).declare(speeds={A: 6}).roll("daa", "t", "-", "-", "-", "-")
    assert (heat.need.who, heat.pool, heat.need.pool.fixed) == (A, "yyggbbbbbppp", "")
    assert heat.roll("s").pool == "yyggbbbpppk"
    assert heat.roll("s").declare().pool == "yyygbbbrrpp"


def test_the_rings_go_by_terrain():
    pools = [Heat(4).declare(speeds={A: speed}).pool for speed in (6, 5, 3)]
    assert pools == ["yyygbbbrrpppp", "yyygbbbrrppp", "yyygbbbrrp"]


def test_triumph_and_advantage_in_the_rings_help_on_the_way_home():
    heat = Heat(4).declare().roll("xaa").next_stage()
    assert heat.pool == "yyyyppkkk"
    assert heat.roll("-").pool == "yyyybbbbbrk"


def test_rocks_stop_one_short_of_the_threshold():
    heat = Heat(4).declare().roll("tt", "20t")
    assert [heat.ship(each).hull_trauma for each in (A, TIE)] == [2, 5]


def test_each_despair_in_the_rings_is_a_major_collision_with_debris():
    heat = Heat(4).declare().roll("ddt")
    assert (heat.pool, heat.ship(A).hull_trauma) == ("d100-5", 1)
    assert heat.roll(2).pool == "d100+5"
    assert heat.roll(25).ship(A).criticals == (CriticalHit(1, Zone.FORE), CriticalHit(30, Zone.FORE))
    assert (heat.need.who, heat.order[0]) == (TIE, A)
