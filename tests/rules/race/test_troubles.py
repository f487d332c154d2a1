"""What critical hits do to a racer's dice, declarations, components and crew."""

from dataclasses import replace

import pytest

from rimward.rules.players.race import race_for_players
from rimward.rules.race import engine
from rimward.rules.race.corrections import correct_ship
from rimward.rules.race.scenario import Purpose
from rimward.rules.race.standings import standings
from rimward.rules.rolling.odds import success_chance
from rimward.rules.vehicles.critical_hits import crew_modifiers
from rimward.rules.vehicles.vehicle import CriticalHit, Stance
from tests.helpers.racing import RING, TIE, A, Heat, X, refitted

JOSTLED, OFF_COURSE, TAILSPIN, COMPONENT, FAILURE, BREACH, FIRE = 10, 28, 37, 46, 118, 127, 139


def with_hits(heat, who, *totals):
    ship = replace(heat.ship(who), criticals=tuple(map(CriticalHit, totals)))
    heat.race = correct_ship(heat.race, who, ship).race
    return heat


def switch_off(heat, part):
    return heat.give(engine.Choice(next(at for at, each in enumerate(heat.need.options) if part in each)))


def debris_on_the_interceptor(total):
    """In the rings, with the A-wing ahead. The interceptor has no defence to change the d100."""
    return Heat(4, scores=[9]).declare().roll("-", "d", total)


def test_a_jostled_pilot_takes_strain_and_a_setback_on_the_next_stages_rolls():
    plain, heat = (debris_on_the_interceptor(total).next_stage() for total in (1, JOSTLED))
    assert heat.race.lanes[TIE].crew_strain == 1
    assert (heat.need.purpose, heat.pool) == (Purpose.SHOTS, plain.pool + "k")
    assert heat.roll("-", "-").pool == plain.roll("-", "-").pool + "k"


def test_a_passing_hit_costs_one_stage_and_still_counts_as_unrepaired():
    heat = with_hits(Heat(), A, JOSTLED).declare()
    assert heat.pool == "yyygbbbk"
    assert heat.next_stage().pool == "yyygbbbrk"
    assert standings(heat.race)[0].effects == ("Jostled",)


def test_a_jostled_pilot_swerves_worse():
    heat = Heat(3, scores=[9, 9]).declare().roll("d", "-", "-", "-", "-", "-")
    assert (heat.pool, with_hits(heat, A, JOSTLED).pool) == ("yyggbbbppp", "yyggbbbpppk")


def test_a_tailspin_spoils_shots_and_not_piloting():
    plain, heat = (debris_on_the_interceptor(total).next_stage() for total in (1, TAILSPIN))
    assert heat.pool == plain.pool + "kk"
    assert heat.roll("-", "-").pool == plain.roll("-", "-").pool


def test_the_same_hit_twice_adds_its_dice_once():
    hits = [CriticalHit(total) for total in (JOSTLED, JOSTLED + 1, TAILSPIN)]
    assert [(each.source.label, each.amount) for each in crew_modifiers(hits, attacking=True)] == [
        ("Jostled", 1),
        ("Tailspin", 2),
    ]


def test_a_ship_knocked_off_course_keeps_its_declaration_for_a_stage_unless_the_gm_says_otherwise():
    heat = with_hits(Heat().declare(evasive=[A], speeds={A: 3}), A, OFF_COURSE)
    heat.rest()
    assert A not in heat.need.racers and "keeps Evasive at speed 3" in heat.race.story[-1].text
    assert engine.suggested(heat.race, A) == engine.Declaration(A, 3, Stance.EVASIVE)
    assert heat.give(engine.Declaration(A, 6, Stance.TARGET)).race.lanes[A].speed == 6
    heat.declare().rest()
    assert A in heat.need.racers


def test_only_components_that_work_can_be_switched_off():
    options = debris_on_the_interceptor(COMPONENT).need.options
    assert [each.split(":")[0] for each in options[1:]] == ["The steering", "The weapons"]


@pytest.mark.parametrize(("total", "boost_later"), [(COMPONENT, 3), (FAILURE, 0)])
def test_steering_is_off_for_a_stage_or_until_it_is_repaired(total, boost_later):
    heat = switch_off(with_hits(Heat(), A, total), "steering").declare()
    assert heat.pool == "yyyg"
    assert heat.next_stage().pool.count("b") == boost_later
    assert with_hits(heat, A).pool.count("b") == 3


def test_a_sore_loser_without_weapons_does_not_fire():
    heat = switch_off(debris_on_the_interceptor(COMPONENT), "weapons").next_stage()
    assert heat.need.purpose is Purpose.CHECK


def test_shields_that_are_off_stop_neither_debris_nor_shots():
    heat = switch_off(with_hits(Heat(4, scores=[9]), A, FAILURE), "shields").declare().roll("d")
    assert heat.pool == "d100+10"
    assert "k" not in heat.roll(60).next_stage().pool


def test_a_hit_that_is_repaired_while_its_component_is_chosen_asks_no_more():
    heat = with_hits(with_hits(Heat(), A, COMPONENT), A)
    assert isinstance(heat.need, engine.NeedsDeclarations) and not heat.race.lanes[A].troubles


def test_only_lasting_hits_are_brought_to_the_start():
    heat = Heat(scenario=refitted(RING, A, criticals=(CriticalHit(JOSTLED), CriticalHit(FAILURE))))
    assert race_for_players(heat.race).prompt == "GM chooses for A-wing"
    assert switch_off(heat, "steering").declare().pool == "yyyg"


def test_fire_and_a_breach_strain_the_crew_at_each_stage_until_they_are_repaired():
    heat = with_hits(Heat(), A, BREACH, FIRE).declare().next_stage()
    assert heat.race.lanes[A].crew_strain == 2
    assert with_hits(heat, A, FIRE).next_stage().race.lanes[A].crew_strain == 3
    assert with_hits(heat, A).next_stage().race.lanes[A].crew_strain == 3


@pytest.mark.parametrize("stance", Stance)
def test_the_chance_of_being_hit_is_that_of_the_shot_that_comes(stance):
    heat = Heat(4, scores=[9, 5]).declare().roll("aa")
    heat.rest()
    danger = engine.coming_shot(heat.race, A)
    assert [engine.coming_shot(heat.race, who) for who in (TIE, X)] == [None, None]
    heat.declare(evasive=[A] * (stance is Stance.EVASIVE))
    assert (danger.shooter, danger.hit[stance]) == (TIE, success_chance(heat.need.pool))
    assert danger.hit[Stance.EVASIVE] < danger.hit[Stance.TARGET]
