"""The rulings of docs/race.md, by their numbers."""

from dataclasses import replace

import pytest

from rimward.errors import Refusal
from rimward.rules.characters.weapon import Weapon, parse_qualities
from rimward.rules.checks.modifier import Change, Modifier, Source
from rimward.rules.race import engine
from rimward.rules.race.checks import crowding
from rimward.rules.race.engine import Choice, NeedsDeclarations
from rimward.rules.race.scenario import Purpose, Scoring
from rimward.rules.race.standings import standings
from rimward.rules.vehicles.vehicle import Mount, Zone
from tests.helpers.racing import HLAF, RING, SCYK, TIE, A, Heat, X, Y, played, refitted

SPREAD = [60, 50, 45, 30, 20, 10]
TWO = replace(RING, field=RING.field[:2])


def gap(*despairing, scores=SPREAD):
    return Heat(3, scores=scores).declare().roll(*("d" if who in despairing else "-" for who in range(6)))


def winners(race):
    assert race.finished
    return tuple(each.who for each in standings(race) if each.place == 1)


def test_1_successes_add_up_and_speed_counts_before_cancelling():
    heat = Heat().declare(speeds={A: 6, TIE: 6}).roll("f", "fff", "ss").next_stage()
    assert heat.roll("f", "sss").scores[:3] == [4, 0, 2]


def test_1_a_stage_can_be_scored_alone():
    heat = Heat(scenario=replace(RING, scoring=Scoring.STAGE)).declare().roll("9s").next_stage()
    heat.roll("s", "ss").rest()
    assert (heat.scores[:2], heat.order[:2]) == ([1, 2], [TIE, A])


def test_2_ties_go_to_triumphs_then_net_advantage_then_the_old_order():
    heat = Heat().declare().roll("sstt", "sst", "ss", "ss", "ssa", "xttt")
    assert heat.order == [HLAF, SCYK, X, Y, TIE, A]
    assert len({played(RING, seed)[0].order for seed in range(5)}) > 1


def test_2_the_finish_can_be_a_dead_heat():
    heat = Heat(5, scores=[0, 1]).declare().roll("sa", "ssa", "ss", "-", "-", "t")
    assert winners(heat.race) == (TIE, A)
    assert [each.place for each in standings(heat.race)] == [1, 1, 3, 4, 4, 6]
    assert heat.lines[-1].text == "TIE Interceptor and A-wing finish in a dead heat with 2."


def test_3_speed_runs_from_three_to_the_top():
    heat = Heat(scenario=refitted(RING, Y, speed=2))
    offered = [{each.speed for each in engine.options(heat.race, who)} for who in (A, Y)]
    assert offered == [{3, 4, 5, 6}, {2}]
    for speed in (2, 7):
        with pytest.raises(Refusal, match="speed of A-wing must be from 3 to 6"):
            heat.declare(speeds={A: speed})


def test_4_triumph_and_despair_work_on_a_failed_check():
    heat = Heat(2).declare().roll("xdfff")
    assert (heat.scores[A], heat.race.lanes[A].handling, heat.pool) == (0, -1, "yyygbbbrpk")


def test_4_a_bonus_for_a_later_stage_is_not_for_gunnery():
    heat = Heat(4, scores=[9]).declare().roll("-", "xaa").next_stage()
    assert (heat.need.purpose, heat.pool) == (Purpose.SHOTS, "yyyyppk")


def test_5_the_next_pilot_is_fixed_at_the_start_and_the_last_passes_nothing_on():
    heat = Heat(2).declare().roll("-", "9sa")
    assert (heat.need.who, heat.pool) == (X, "yyygbrkk")
    heat.roll("-", "-", "-", "xaa")
    assert not any(lane.waiting for lane in heat.race.lanes)


def test_6_an_even_field_has_two_middles():
    fields = {size: "".join(str(crowding(place, size)) for place in range(size)) for size in range(2, 8)}
    assert fields == {2: "00", 3: "020", 4: "0220", 5: "01210", 6: "012210", 7: "0112110"}


def test_7_the_downgrade_turns_a_challenge_die_or_else_removes_a_difficulty_die():
    destiny = (Modifier(Change.UPGRADE_DIFFICULTY, 1, Source("Destiny point")),)
    for evasive, pools in (([A], ["yyggbbbpppp", "yyggbbbppppp"]), (range(6), ["yyggbbb", "yyggbbb"])):
        race = Heat(3).declare(evasive=evasive).race
        assert [str(engine.need(race, extra).pool) for extra in ((), destiny)] == pools


def test_8_the_nearest_ship_has_the_smaller_gap_or_is_the_one_ahead():
    pairs = [(need.who, need.other) for need in (gap(TIE).need, gap(SCYK).need, gap(A).need, gap(HLAF).need)]
    assert pairs == [(TIE, X), (Y, SCYK), (A, TIE), (SCYK, HLAF)]


def test_8_pairs_are_settled_front_to_back_and_once_each():
    heat = gap(HLAF, X, TIE).roll("stt", "sx")
    assert (heat.need.who, heat.ship(TIE)) == (SCYK, RING.field[TIE].vehicle)
    assert isinstance(heat.roll("s", "s").need, NeedsDeclarations)
    assert heat.scores == SPREAD


def test_8_both_take_the_hit_and_a_pair_with_a_wreck_is_skipped():
    scenario = refitted(RING, TIE, strain_threshold=0)
    heat = Heat(3, scenario, SPREAD).declare().roll("d", "d", "-", "-", "-", "-").roll("s", "-")
    assert (heat.need.who, heat.pool) == (A, "d100")
    heat.roll(30, 1)
    assert [heat.ship(each).criticals[0].zone for each in (A, TIE)] == [Zone.AFT, Zone.FORE]
    assert TIE not in heat.order
    assert isinstance(heat.need, NeedsDeclarations)


def test_8_defence_can_turn_a_minor_collision_but_not_a_major_one():
    assert gap(SCYK).roll("s", "-", 10, 10).ship(Y).criticals == ()
    assert gap(SCYK).roll("-", "-", 5, 5).ship(Y).criticals[0].total == 1


@pytest.mark.parametrize(
    ("who", "rolls", "order", "scores"),
    [
        (TIE, "-s", [A, X, TIE, Y, SCYK, HLAF], [60, 45, 45, 30, 20, 10]),
        (TIE, "s-", [A, TIE, Y, X, SCYK, HLAF], [60, 50, 30, 30, 20, 10]),
        (TIE, "--", [A, Y, TIE, X, SCYK, HLAF], [60, 30, 30, 30, 20, 10]),
        (HLAF, "s-", [A, TIE, X, Y, SCYK, HLAF], SPREAD),
        (HLAF, "--", [A, TIE, X, Y, SCYK, HLAF], SPREAD),
        (HLAF, "-s", [A, TIE, X, Y, HLAF, SCYK], [60, 50, 45, 30, 10, 10]),
    ],
)
def test_9_losing_a_place(who, rolls, order, scores):
    heat = gap(who).roll(*rolls, 30, 30)
    assert (heat.order, heat.scores) == (order, scores)


def test_10_rocks_never_heal_a_ship_at_or_past_the_cap():
    heat = Heat(4, refitted(refitted(RING, A, hull_trauma=6), TIE, hull_trauma=5)).declare().roll("t", "t")
    assert (heat.ship(A).hull_trauma, heat.ship(TIE).hull_trauma, len(heat.order)) == (6, 5, 6)


def test_11_the_sore_loser_fires_at_each_ship_ahead_nearest_first():
    heat = Heat(5, scores=[9, 1, 8, 7]).declare(evasive=[X])
    assert (heat.need.other, heat.pool) == (Y, "yyyyppk")
    assert (heat.roll("aa").need.other, heat.pool) == (X, "yyygrpk")
    assert (heat.roll("s").need.other, heat.order) == (A, [A, Y, TIE, SCYK, HLAF])
    heat.roll("s")
    assert (heat.ship(A).hull_trauma, heat.need.who, heat.need.purpose) == (5, A, Purpose.CHECK)


def test_11_the_gm_may_choose_how_advantage_is_spent_on_a_pc():
    heat = Heat(5, refitted(RING, A, hull_threshold=40), [9]).declare().roll("s5a")
    options = (
        "Buy 2 Linked hits: 15 hull trauma",
        "Buy 1 Linked hit and a critical hit: 10 hull trauma",
        "Spend nothing: 5 hull trauma",
    )
    assert (heat.need.options, engine.automatic(heat.race, None)) == (options, Choice(0))
    race = heat.race
    assert heat.give(Choice(0)).ship(A).hull_trauma == 15
    heat.race = race
    assert (heat.give(Choice(1)).ship(A).hull_trauma, heat.pool) == (10, "d100")
    heat = Heat(5, scores=[9]).declare().roll("saa")
    assert heat.need.options[0] == "Buy 1 Linked hit: 10 hull trauma, out of action"
    assert A not in heat.give(Choice(0)).order


def test_11_there_is_one_sore_loser_who_needs_a_weapon():
    with pytest.raises(Refusal, match="at most one sore loser"):
        Heat(scenario=replace(RING, field=tuple(replace(each, sore_loser=True) for each in RING.field)))
    assert Heat(5, refitted(RING, TIE, mounts=()), [9]).declare().need.purpose is Purpose.CHECK


def test_12_a_damaged_engine_lowers_the_next_declaration():
    heat = Heat(4).declare(speeds={A: 6}).roll("d", 100)
    heat.rest()
    assert engine.options(heat.race, A)[0].speed == 5
    assert "Engine Damaged" in standings(heat.race)[0].effects


@pytest.mark.parametrize(("last", "why"), [(90, "Engines Down"), (100, "")])
def test_12_engines_down_takes_a_ship_out_at_once(last, why):
    heat = Heat(4).declare().roll("-", "ddd", 10, 10, last)
    assert (heat.race.lanes[TIE].out, TIE in heat.order) == (why, not why)


@pytest.mark.parametrize(("last", "why"), [(75, "hull trauma"), (85, "Breaking Up"), (95, "Vaporized")])
def test_12_so_do_the_worst_hits_and_a_halved_threshold(last, why):
    heat = Heat(4).declare().roll("-", "7d4t", 10, 10, 10, 10, 5, 10, last)
    assert (heat.race.lanes[TIE].out.startswith(why), TIE in heat.order) == (True, False)


def test_13_destiny_upgrades_any_check_and_nobody_may_win():
    destiny = (Modifier(Change.UPGRADE, 1, Source("Destiny point")),)
    races = (Heat().declare().race, gap(A).race, Heat(5, scores=[9]).declare().race)
    assert [str(engine.need(race, destiny).pool) for race in races] == ["yyyybbb", "yyygbbbppp", "yyyygppk"]
    heat = Heat(2, TWO).declare().roll("20t", "20t")
    assert (heat.need, winners(heat.race)) == (None, ())
    assert heat.lines[-1].text == "Nobody finishes, so nobody wins."


@pytest.mark.parametrize(
    ("quality", "harm"), [("Ion", (0, 5)), ("Stun damage", (0, 0)), ("Breach 1", (6, 0))]
)
def test_a_shot_does_the_same_harm_as_in_a_fight(quality, harm):
    gun = Mount("Cannon", Weapon("GUNN", 6, qualities=parse_qualities(quality)))
    ship = Heat(5, refitted(RING, TIE, mounts=(gun,)), [9]).declare().roll("s").ship(A)
    assert (ship.hull_trauma, ship.system_strain) == harm
