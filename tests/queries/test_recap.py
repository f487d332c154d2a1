import pytest

from rimward.exchange.scenario_file import STOCK, stock_scenario
from rimward.operations import races
from rimward.operations.amendments import amend
from rimward.operations.attacks import deal_hit
from rimward.operations.characters import set_alias
from rimward.operations.chases import roll_round, set_chase
from rimward.operations.contests import roll_contest
from rimward.operations.damage import hurt
from rimward.operations.draws import name_winner
from rimward.operations.encounters import add_copy, add_encounter, add_in_person, remove_combatant
from rimward.operations.fights import end_encounter, start_encounter
from rimward.operations.game_sessions import end_session, start_session
from rimward.operations.log import add_note, set_secret
from rimward.operations.race_setup import choose_scenario
from rimward.operations.rolls import roll_check
from rimward.queries.game_sessions import game_sessions
from rimward.queries.log import entry
from rimward.queries.races import race
from rimward.queries.recap import drafted_recap
from rimward.rules.characters.character import Kind
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.loot.stash import PARTY_STASH
from rimward.rules.race import engine
from rimward.rules.race.standings import standings
from rimward.rules.rolling.roll import throw_or_enter
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.vehicles.chase import Chase, Runner
from tests.helpers.fighting import attack, fighter, minions, weapon
from tests.helpers.looting import award, give


@pytest.fixture
def cast(campaign):
    ann, bo = fighter(campaign, "Ann"), fighter(campaign, "Bo")
    start_session(campaign, [ann, bo])
    return ann, bo, fighter(campaign, "Vex", weapon(damage=20), kind=Kind.NEMESIS)


def draft(campaign):
    return drafted_recap(campaign, game_sessions(campaign)[0].id)


def plan(who, skill="COOL", **more):
    return CheckPlan(Approach(who, skill), **more)


def test_the_night_is_told_in_a_few_sentences(campaign, cast):
    ann, bo, vex = cast
    for symbols in ("2s", "1f", "xs"):
        roll_check(campaign, plan(ann, "CHARM", opponent=Approach(vex, "COOL")), Throwing((symbols,)))
    roll_check(campaign, plan(bo, difficulty=2), Throwing(("d",)))
    roll_contest(campaign, "Sabacc", [plan(bo), plan(vex)], Throwing(("3s", "1s")))
    fight = add_encounter(campaign, "Bay Nine").id
    guards = minions(campaign)
    groups = [add_copy(campaign, fight, guards) for _ in range(2)]
    add_in_person(campaign, fight, vex)
    start_encounter(campaign, fight)
    assert "In “Bay Nine” they fought six Guards and Vex, and the fight is not over." in draft(campaign)
    for each in groups:
        hurt(campaign, each, 19)
    hurt(campaign, bo, 13, d100=5)
    remove_combatant(campaign, fight, vex)
    end_encounter(campaign)
    award(campaign, "1,200 credits, 2 stimpacks", PARTY_STASH)
    give(campaign, PARTY_STASH, "Stimpack", 1, ann)
    give(campaign, PARTY_STASH, "Credits", 200, vex)
    set_secret(campaign, add_note(campaign, "Vex swore revenge").id, False)
    end_session(campaign, 15, "", "")
    assert draft(campaign).split("\n\n") == [
        "Ann and Bo came. They met Vex.",
        "Bo won “Sabacc” against Vex. In “Bay Nine” they fought six Guards and Vex, and won; Vex got away. "
        "Vex swore revenge.",
        "Ann rolled a Triumph on Charm. Bo rolled a Despair on Cool. "
        "Bo took a critical injury (Minor Nick), and went down.",
        "They came away with 1,200 credits and two Stimpacks. They parted with 200 credits. "
        "Each earned 15 XP.",
    ]


def test_the_hidden_the_secret_and_real_names_stay_out(campaign, cast):
    ann, _, vex = cast
    set_alias(campaign, vex, "The masked one")
    roll_check(campaign, plan(ann, opponent=Approach(vex, "COOL")), Throwing(("s",)))
    set_secret(campaign, roll_check(campaign, plan(ann), Throwing(("xs",))).id, True)
    fight = add_encounter(campaign, "Vex's trap").id
    hidden = add_copy(campaign, fight, minions(campaign), hidden=True)
    add_in_person(campaign, fight, vex)
    start_encounter(campaign, fight)
    hurt(campaign, hidden, 19)
    end_encounter(campaign)
    assert draft(campaign) == (
        "Ann and Bo came. They met the masked one.\n\n"
        "They fought the masked one; it broke off with no foe down."
    )


def test_a_settled_draw_a_chase_and_a_race_have_winners(campaign, cast):
    ann, bo, vex = cast
    name_winner(campaign, roll_contest(campaign, "Darts", [plan(ann), plan(bo)], Throwing(("s", "s"))).id, 1)
    set_chase(campaign, Chase((Runner(plan(vex)), Runner(plan(ann), 5))))
    roll_round(campaign, Throwing(("f", "2s")))
    choose_scenario(campaign, stock_scenario(next(iter(STOCK))))
    races.start_race(campaign)
    while not (now := race(campaign)).finished:
        need = engine.need(now)
        if isinstance(need, engine.NeedsChoice):
            races.choose(campaign, 0)
        elif isinstance(need, engine.NeedsDeclarations):
            races.declare(campaign, engine.automatic(now, campaign.random))
        else:
            races.roll_next(campaign)
    first = standings(now)[0].racer
    assert (
        "Bo won “Darts” after a draw. Ann got away from Vex in a chase. "
        f"{first.pilot or first.name} won the race “{now.scenario.name}”."
    ) in draft(campaign)


def test_what_a_changed_die_took_back_is_not_told(campaign, cast):
    ann, _, vex = cast
    rolled = attack(campaign, vex, ann, "xs")
    deal_hit(campaign, rolled, AttackEffect(AttackEffectKind.HIT))
    assert "Triumph" in draft(campaign) and "Ann took a critical injury" in draft(campaign)
    old = entry(campaign, rolled).record.rolls[0]
    amend(campaign, rolled, 0, throw_or_enter(old.pool, campaign.random, "f"), "Change a die", "a miss")
    assert draft(campaign) == "Ann and Bo came. They met Vex."
