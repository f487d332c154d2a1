from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from rimward.errors import Refusal
from rimward.exchange.scenario_file import stock_scenario
from rimward.json_values import from_json, to_json
from rimward.operations.race_setup import set_pilot
from rimward.queries.races import set_up
from rimward.rules.checks.builder import build_pool
from rimward.rules.checks.modifier import BY_HAND, Change, Modifier, Source
from rimward.rules.race import engine
from rimward.rules.race.checks import pool_of, shot_check
from rimward.rules.race.collisions import apply_avoiding_roll, d100_bonus
from rimward.rules.race.corrections import correct_score, correct_ship, withdraw
from rimward.rules.race.run import Run
from rimward.rules.race.simulation import Simulator, simulate
from rimward.rules.race.standings import standings
from rimward.rules.race.state import Impact, Job, Race, Task
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.roll import unrecorded
from rimward.rules.rolling.tally import Tally
from rimward.rules.vehicles.vehicle import Stance
from tests.helpers.duel import Duel
from tests.helpers.racing import HLAF, RING, SCYK, TIE, A, Heat, X, Y, played, refitted


def field_of(size):
    racers = (replace(RING.field[n % 6], name=f"Ship {n}", sore_loser=n == 1) for n in range(size))
    return replace(RING, field=tuple(racers))


@pytest.mark.parametrize("size", range(2, 13))
def test_whole_races_keep_their_order_and_rocks_disable_nobody(size):
    for seed in range(3):
        races = played(field_of(size), seed, [None, *Stance][seed])
        for before, race in pairwise(races):
            assert sorted(race.order) == [who for who, lane in enumerate(race.lanes) if not lane.out]
            if before.stage == 3 and before.agenda[0].job is Job.CHECK:
                assert set(race.order) == set(before.order)
            if race.stage > before.stage or race.finished:
                scores = [race.lanes[who].score for who in race.order]
                assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("scenario", [RING, stock_scenario("debate")], ids=["ring", "debate"])
@pytest.mark.parametrize("stance", [None, *Stance])
def test_a_seed_replays_exactly_in_play_and_in_simulation(scenario, stance):
    simulator = Simulator(scenario, stance)
    for seed in range(6):
        race, run = played(scenario, seed, stance)[-1], simulator.play(Random(seed))
        assert race == played(scenario, seed, stance)[-1]
        assert (race.order, [each.score for each in race.lanes]) == (
            tuple(run.order),
            [each.score for each in run.lanes],
        )
        assert [each.vehicle for each in race.lanes] == [each.vehicle for each in run.lanes]


def test_a_race_can_be_stored_at_any_step_and_every_die_has_a_source():
    for race in (race for seed in range(4) for race in played(RING, seed)):
        stored, needed = from_json(Race, to_json(race)), engine.need(race)
        assert (stored, engine.need(stored)) == (race, needed)
        if isinstance(needed, engine.NeedsCheck):
            assert not any(BY_HAND.label in each or not each for each in build_pool(needed.check).sources)


def test_the_options_have_exact_odds():
    race = Heat(4).race
    shown = [
        (str(each.pool), round(each.score, 1), round(each.despair, 2)) for each in engine.options(race, A)
    ]
    assert shown[:2] == [("yyygbbbrrpppp", 2.8, 0.16), ("yyggbbbrrrppp", 2.4, 0.23)]
    # Three Proficiency dice at 10/12 and 1/12 more for the Triumph, an Ability die, three Boost, speed.
    assert engine.options(Heat().race, A)[0].score == pytest.approx(3 * 11 / 12 + 5 / 8 + 3 / 3 + 2)


def test_the_automatic_pilot_hurries_but_dodges_when_it_matters():
    assert engine.suggested(Heat().race, A) == engine.Declaration(A, 6, Stance.TARGET)
    assert engine.suggested(Heat(3).race, A).stance is Stance.EVASIVE
    home = [engine.suggested(Heat(5, scores=scores).race, X).stance for scores in ([0, 0, 9], [0, 9])]
    assert home == [Stance.EVASIVE, Stance.TARGET]


def test_a_pilot_brings_standing_modifiers_and_may_declare_again():
    talent = {"PILOTSP": (Modifier(Change.REMOVE_SETBACK, 1, Source("Skilled Jockey")),)}
    heat = Heat(2, replace(RING, field=(replace(RING.field[A], modifiers=talent), *RING.field[1:])))
    for stance in (Stance.EVASIVE, Stance.TARGET):
        heat.give(engine.Declaration(A, 4, stance))
    assert heat.declare().pool == "yyygbbbr"


def test_a_pool_past_the_limit_is_cut_down_to_fit():
    assert 40 < len(Heat().declare().roll("150a").next_stage().need.pool.dice) <= 60


def test_the_story_and_the_standings_say_what_waits():
    heat = Heat(2).declare().roll("ssdaa")
    assert [(line.text, line.symbols) for line in heat.lines] == [
        ("A-wing scores 1.", "sdaa"),
        ("Cut off (2 Advantage from A-wing): TIE Interceptor gets +2 Setback in Storm winds.", ""),
        ("A gust twists the steering (1 Despair): A-wing has handling −1 for the rest of the race.", ""),
    ]
    assert [each.effects for each in standings(heat.race)[:2]] == [
        ("Handling +2",),
        ("+2 Setback in Storm winds",),
    ]


def test_a_wrong_answer_is_refused():
    declaring, rolling, debris = Heat(), Heat().declare(), Heat(4).declare().roll("d")
    for heat, given, cause in (
        (declaring, Tally(), "waiting for declarations"),
        (declaring, engine.Declaration(9, 4, Stance.TARGET), "still racing"),
        (rolling, engine.Choice(0), "waiting for “A-wing: The start”"),
        (rolling, engine.Declaration(A, 4, Stance.TARGET), "declarations for this stage are over"),
        (rolling, unrecorded(rolling.need.pool), "what came up"),
        (debris, Tally(total=96), "d100 must be from 1 to 100"),
    ):
        with pytest.raises(Refusal, match=cause):
            heat.give(given)
    with pytest.raises(Refusal, match="A-wing cannot start: hull trauma"):
        Heat(scenario=refitted(RING, A, hull_trauma=7))


def test_the_gm_corrects_a_score_and_a_ship():
    assert correct_score(Heat().race, Y, 3).race.order == (Y, A, TIE, X, SCYK, HLAF)
    rolling = Heat().declare().race
    wrecked = correct_ship(rolling, A, replace(RING.field[A].vehicle, hull_trauma=7)).race
    assert (engine.need(wrecked).who, standings(wrecked)[-1].place) == (TIE, None)
    mended = correct_ship(wrecked, A, RING.field[A].vehicle, handling=-1).race
    assert (A in mended.order, mended.lanes[A].handling) == (True, -1)
    dented = correct_ship(rolling, A, replace(RING.field[A].vehicle, hull_trauma=2))
    assert dented.lines[0].text == "The ship of A-wing has changed: hull 2/6 · strain 0/6."
    assert withdraw(rolling, A).lines[0].text == "A-wing is out of the race: withdrawn."


def test_a_race_goes_on_whenever_it_is_corrected():
    random = Random(1)
    for _ in range(12):
        race = engine.start(RING, random)
        while not race.finished:
            race = engine.answer(race, engine.automatic(race, random)).race
            who = random.randrange(6)
            ship = replace(RING.field[who].vehicle, hull_trauma=random.choice([0, 0, 0, 99]))
            corrected = correct_ship(race, who, ship), correct_score(race, who, random.randrange(20))
            race = random.choice(corrected).race
            assert sorted(race.order) == [who for who, lane in enumerate(race.lanes) if not lane.out]


def test_the_ring_race_favours_the_interceptor():
    result = simulate(RING, 1500, Random(1), Stance.TARGET)
    assert result.win[:2] == pytest.approx((0.25, 0.69), abs=0.035)
    assert sum(result.win) + result.nobody == pytest.approx(1)


def test_a_simulation_reports_and_can_be_cancelled():
    reports = []
    result = simulate(RING, 1000, Random(1), go_on=lambda done: reports.append(done) or done < 40)
    assert (reports, result.runs) == ([20, 40], 40)


def test_a_pilots_talents_make_shots_at_their_ship_harder_and_its_collisions_lighter(campaign):
    duel = Duel(campaign, "Defensive Driving 2, Starship Adversary, Adversary 3")
    set_pilot(campaign, 0, duel.ana.id)
    scenario = set_up(campaign)
    loser = next(at for at, each in enumerate(scenario.field) if each.sore_loser)
    plain = replace(scenario, field=tuple(replace(each, defences=()) for each in scenario.field))
    pools = [
        pool_of(shot_check(Run(engine.start(each, Random(1))), loser, 0)).dice for each in (plain, scenario)
    ]
    assert [pools[1].count(die) - pools[0].count(die) for die in (Die.SETBACK, Die.CHALLENGE)] == [2, 1]
    run = Run(engine.start(scenario, Random(1)))
    # The A-wing's own fore defence is 1.
    crashes = (Task(Job.CRITICAL, 0, impact=each) for each in (Impact.MINOR, Impact.MAJOR))
    assert [d100_bonus(run, each) for each in crashes] == [-30, -15]


def test_whoever_fails_to_swerve_is_the_one_who_runs_into_the_other():
    run = Run(engine.start(RING, Random(1)))
    front, rear = run.order[:2]
    apply_avoiding_roll(run, Task(Job.AVOID, rear, front, Tally()), Tally(success=1))
    told = [each.text for each in run.frozen().story]
    assert f"{run.name(front)} runs into {run.name(rear)}: a minor collision." in told
