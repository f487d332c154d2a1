from dataclasses import replace
from functools import partial
from random import Random

import pytest

from rimward.errors import Refusal
from rimward.live.attacking import AttackChoices
from rimward.operations import ground
from rimward.operations.amendments import enter_again
from rimward.operations.attacks import deal_blast, deal_critical, deal_hit, roll_attack
from rimward.operations.characters import edit_character
from rimward.operations.encounter_ships import add_ship, board, disembark, give_ship, remove_ship
from rimward.operations.encounters import add_copy, add_encounter, set_hidden
from rimward.operations.fights import end_encounter, next_turn, start_encounter
from rimward.operations.manoeuvres import reload_weapon
from rimward.operations.offers import take
from rimward.operations.piloting import angle_shields, apply_duty, fly, roll_duty
from rimward.operations.rolls import roll_check
from rimward.operations.spending import buy
from rimward.operations.vehicles import add_vehicle, collide, edit_vehicle, inflict_critical
from rimward.queries.blast import in_blast, likely_caught
from rimward.queries.characters import character
from rimward.queries.checks import ready_check
from rimward.queries.combat import rolled_attack, weapons_at_hand
from rimward.queries.encounters import acting, encounters, running_encounter
from rimward.queries.for_players import public_entries
from rimward.queries.ground import ships_in
from rimward.queries.journal import Filter
from rimward.queries.log import entry, latest
from rimward.queries.offers import offers_after
from rimward.queries.spending import spend_options
from rimward.queries.turn import attack_warnings
from rimward.queries.vehicles import fleet, vehicle
from rimward.rules.characters import totals
from rimward.rules.characters.character import Kind
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.modifier import Change, Modifier
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.spends import STOCK_SPENDS, Setting
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.combat.ranges import Range
from rimward.rules.combat.turn import most_manoeuvres
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.vehicles import duties
from rimward.rules.vehicles.components import awaits_a_choice, repaired, switched, with_failed
from rimward.rules.vehicles.crew import speed_now
from rimward.rules.vehicles.critical_hits import DAMAGES, current, why_out
from rimward.rules.vehicles.duties import CrewAction, Duty
from rimward.rules.vehicles.flying import Flying, overflown
from rimward.rules.vehicles.piloting import shields
from rimward.rules.vehicles.vehicle import Mount, Part, Stance, Vehicle, Zone
from tests.helpers.duel import learned
from tests.helpers.fighting import fight_of, fighter, likely, minions, turn_of, weapon

HIT = AttackEffect(AttackEffectKind.HIT)


def cannon(qualities="", **fields):
    return Mount("Cannon", weapon(qualities, "GUNN").weapon, **fields)


class Dogfight:
    """Ana, whose turn it is, flies the Kite with Bo aboard, against three minions in Darts."""

    def __init__(self, campaign, gun=None, **fields):
        self.campaign = campaign
        self.ana, self.bo = (fighter(campaign, name, weapon()) for name in ("Ana", "Bo"))
        self.pilots = minions(campaign, weapon())
        fields = {"speed": 5, "present_speed": 4, "defence": {Zone.FORE: 1, Zone.AFT: 1}} | fields
        kite = Vehicle("Kite", mounts=(gun or cannon(),), pilot=self.ana, hands=(self.bo,), **fields)
        dart = Vehicle("Dart", speed=5, armour=2, hull_threshold=6, mounts=(cannon(),), pilot=self.pilots)
        self.kite, self.dart = (
            add_vehicle(campaign, each).id
            for each in (kite, replace(dart, defence={Zone.FORE: 1, Zone.AFT: 0}))
        )
        self.id = fight_of(campaign, ships=(self.kite, self.dart))

    ours = property(lambda self: vehicle(self.campaign, self.kite))
    theirs = property(lambda self: vehicle(self.campaign, self.dart))
    shot = property(lambda self: likely(self.campaign, self.ana, self.dart))
    flying = property(lambda self: totals.standing(character(self.campaign, self.pilots)))

    def fire(self, symbols):
        return roll_attack(self.campaign, self.shot.plan, Throwing((symbols,))).id

    def do(self, action, symbols, who=None, zone=Zone.FORE):
        ((skill, difficulty), *_) = duties.checks(action, self.ours, self.theirs).items()
        plan = CheckPlan(Approach(who or self.ana, skill), difficulty)
        rolled = roll_duty(
            self.campaign, plan, Duty(action, self.kite, self.dart, zone), Throwing((symbols,))
        )
        apply_duty(self.campaign)
        return rolled


def test_a_pilot_in_a_cantina_has_no_ship_there(campaign):
    ana, pell = fighter(campaign, "Ana", weapon()), fighter(campaign, "Pell", kind=Kind.RIVAL)
    for who in (ana, pell):
        add_vehicle(campaign, Vehicle("Kite", mounts=(cannon(),), pilot=who))
    prepared = fight_of(campaign, pell)
    add_copy(campaign, prepared, pell)
    assert (ships_in(campaign, running_encounter(campaign)), len(fleet(campaign))) == ([], 2)
    assert [each.name for each in weapons_at_hand(campaign, ana)] == ["Gun", "Unarmed"]


def test_a_gunner_starts_on_the_ships_weapon_and_an_enemy_ship_at_the_range_of_the_ground(campaign):
    fight, choices = Dogfight(campaign), AttackChoices(campaign)
    ground.move(campaign, fight.id, fight.dart, 5)
    choices.attacker, choices.others = fight.ana, (fight.pilots,)
    plan = choices.likely_plan()
    assert (plan.attack.weapons[0].name, plan.target, plan.attack.range) == (
        "Cannon",
        fight.dart,
        Range.MEDIUM,
    )


def test_minions_fly_a_ship_each_and_the_last_takes_the_last_pilot(campaign):
    fight = Dogfight(campaign)
    assert [each.name for each in weapons_at_hand(campaign, fight.pilots)] == ["Cannon"]
    line = deal_hit(campaign, rolled := fight.fire("4s3a"), HIT)
    assert (line.text, fight.flying, fight.theirs.hull_trauma) == ("8 hull trauma, 1 ship destroyed", 2, 2)
    deal_critical(campaign, rolled, AttackEffect(AttackEffectKind.CRITICAL))
    assert (fight.flying, fight.theirs.criticals, why_out(fight.theirs)) == (1, (), "")
    edit_vehicle(campaign, fight.dart, "strain", lambda old: replace(old, system_strain=5))
    assert (fight.flying, bool(why_out(fight.theirs))) == (0, True)


def test_a_changed_die_brings_a_lost_ship_back(campaign):
    fight = Dogfight(campaign)
    deal_hit(campaign, rolled := fight.fire("4s"), HIT)
    enter_again(campaign, rolled, 0, "1f")
    assert (fight.flying, fight.theirs.hull_trauma) == (3, 0)


def test_a_second_manoeuvre_strains_the_ship_and_its_pilot(campaign):
    fight = Dogfight(campaign, present_speed=2)
    fly(campaign, fight.kite, Flying.PUNCH_IT)
    assert (fight.ours.present_speed, fight.ours.system_strain) == (5, 3)
    ground.move(campaign, fight.id, fight.kite, 5)
    assert (
        fight.ours.system_strain,
        acting(campaign).sheet.strain,
        acting(campaign).part.turn.manoeuvres,
    ) == (5, 2, 2)


def test_a_stance_lasts_through_the_pilots_next_turn(campaign):
    fight, stances = Dogfight(campaign), []
    fly(campaign, fight.kite, Flying.EVASIVE)
    for _ in range(3):
        stances.append(fight.ours.stance)
        turn_of(campaign, fight.ana)
    assert stances == [Stance.EVASIVE, Stance.EVASIVE, None]


@pytest.mark.parametrize(("speed", "difficulty"), [(6, 1), (5, 2), (4, 3), (2, 4)])
def test_gaining_the_advantage_goes_by_the_two_speeds(speed, difficulty):
    found = duties.checks(CrewAction.ADVANTAGE, Vehicle("Kite", speed=speed), Vehicle("Dart", speed=5))
    assert found == {"PILOTSP": difficulty}


def test_the_advantage_ignores_evasion_picks_the_zone_and_is_harder_to_take_back(campaign):
    fight = Dogfight(campaign)
    edit_vehicle(campaign, fight.dart, "stance", lambda old: replace(old, stance=Stance.EVASIVE))
    pools = [str(fight.shot.pools[0].pool)]
    fight.do(CrewAction.ADVANTAGE, "1s")
    for _ in range(3):
        pools.append(str(fight.shot.pools[0].pool))
        turn_of(campaign, fight.ana)
    assert pools == ["gggrpk", "gggpp", "gggpp", "gggrpk"]
    assert duties.checks(CrewAction.ADVANTAGE, fight.theirs, fight.ours) == {"PILOTSP": 2}


@pytest.mark.parametrize(
    ("action", "difficulty", "left"),
    [
        (CrewAction.MEND_SYSTEMS, 2, (4, 2)),
        (CrewAction.MEND_HULL, 1, (1, 5)),
        (CrewAction.MANUAL_REPAIRS, 3, (2, 5)),
    ],
)
def test_repairs_go_by_the_damage_and_the_hull_is_patched_once(campaign, action, difficulty, left):
    fight = Dogfight(campaign, hull_trauma=4, system_strain=5)
    assert fight.do(action, "3s").record.rolls[0].pool.dice.count(Die.DIFFICULTY) == difficulty
    assert (fight.ours.hull_trauma, fight.ours.system_strain) == left
    assert bool(duties.why_not(CrewAction.MEND_HULL, fight.ours)) == (action is not CrewAction.MEND_SYSTEMS)


def test_a_failed_action_applies_nothing(campaign):
    with pytest.raises(Refusal, match="No action of a crew waits"):
        Dogfight(campaign, system_strain=5).do(CrewAction.MEND_SYSTEMS, "1f")


def test_shields_are_angled_boosted_and_sliced_for_this_fight_alone(campaign):
    fight = Dogfight(campaign)
    angle_shields(campaign, fight.kite, Zone.FORE, Zone.AFT, fight.ana)
    fight.do(CrewAction.BOOST_SHIELDS, "1s", zone=Zone.AFT)
    fight.do(CrewAction.SLICE, "1s")
    seen = []
    for _ in range(3):
        seen.append((*shields(fight.ours).values(), shields(fight.theirs)[Zone.FORE]))
        turn_of(campaign, fight.ana)
    assert (seen, fight.ours.system_strain) == ([(0, 3, 0), (0, 3, 0), (0, 2, 1)], 1)
    end_encounter(campaign)
    assert shields(fight.ours) == {Zone.FORE: 1, Zone.AFT: 1}


@pytest.mark.parametrize(
    ("action", "skill", "pool"),
    [
        (CrewAction.COPILOT, "PILOTSP", "gggppk"),
        (CrewAction.PLOT_COURSE, "PILOTSP", "gggrp"),
        (CrewAction.FIRE_DISCIPLINE, "GUNN", "gggbrpk"),
    ],
)
def test_the_crew_helps_the_next_check(campaign, action, skill, pool):
    fight = Dogfight(campaign)
    fight.do(action, "1s", fight.bo)
    plan = CheckPlan(
        Approach(fight.ana, skill),
        2,
        modifiers=(Modifier(Change.UPGRADE_DIFFICULTY), Modifier(Change.SETBACK)),
    )
    assert str(ready_check(campaign, plan).pools[0].pool) == pool


def test_spoofing_upgrades_only_guided_attacks(campaign):
    fight = Dogfight(campaign)
    fight.do(CrewAction.SPOOF, "1s")
    assert str(likely(campaign, fight.pilots, fight.kite).pools[0].pool) == "gggppk"
    edit_vehicle(campaign, fight.dart, "arms", lambda old: replace(old, mounts=(cannon("Guided 2"),)))
    assert str(likely(campaign, fight.pilots, fight.kite).pools[0].pool) == "gggrpk"


def test_a_mount_counts_its_shots_and_knows_its_arcs(campaign):
    fight = Dogfight(campaign, cannon("Limited Ammo 1", arcs=(Zone.AFT,)))
    fight.fire("1f")
    assert list(attack_warnings(campaign, fight.shot.plan)) == [
        "Cannon is out of ammunition.",
        "Cannon does not fire fore.",
    ]
    reload_weapon(campaign, fight.ana, fight.shot.plan.attack.weapons[0].id)
    behind = replace(fight.shot.plan, attack=replace(fight.shot.plan.attack, bearing=Zone.AFT))
    assert list(attack_warnings(campaign, behind)) == []


def hit_with(fight, name):
    inflict_critical(
        fight.campaign, fight.kite, Zone.FORE, next(each.lowest for each in DAMAGES if each.name == name)
    )


@pytest.mark.parametrize(("name", "pool", "strain"), [("Jostled", "gggppkk", 1), ("Tailspin", "gggppkkk", 0)])
def test_a_critical_hit_shakes_the_crew_through_their_next_turn(campaign, name, pool, strain):
    fight = Dogfight(campaign)
    next_turn(campaign)
    hit_with(fight, name)
    turn_of(campaign, fight.ana)
    assert (str(fight.shot.pools[0].pool), character(campaign, fight.bo).strain) == (pool, strain)
    next_turn(campaign)
    assert str(fight.shot.pools[0].pool) == "gggppk"


def test_a_ship_that_is_off_course_has_no_manoeuvres(campaign):
    hit_with(fight := Dogfight(campaign), "Knocked Off Course")
    assert [most_manoeuvres(character(campaign, each)) for each in (fight.ana, fight.bo)] == [0, 2]


def test_fire_strains_the_crew_each_round_and_a_ship_breaks_up_after_the_next(campaign):
    fight, seen = Dogfight(campaign), []
    for name in ("Fire!", "Breaking Up"):
        hit_with(fight, name)
    for _ in range(3):
        turn_of(campaign, fight.ana)
        seen.append((character(campaign, fight.bo).strain, why_out(fight.ours)))
    assert seen == [(1, ""), (2, "Vaporized"), (2, "Vaporized")]


def test_a_component_is_switched_off_for_a_round(campaign):
    fight = Dogfight(campaign)
    for part in ("", fight.ours.mounts[0].id):
        edit_vehicle(campaign, fight.kite, "part", partial(switched, part=part, rounds=1))
    assert (sum(shields(fight.ours).values()), *attack_warnings(campaign, fight.shot.plan)) == (
        0,
        "Cannon is switched off.",
    )
    turn_of(campaign, fight.ana)
    assert (sum(shields(fight.ours).values()), *attack_warnings(campaign, fight.shot.plan)) == (2,)


@pytest.mark.parametrize(
    "action", [CrewAction.MEND_HULL, CrewAction.ADVANTAGE, CrewAction.SLICE, CrewAction.COPILOT]
)
def test_a_changed_die_takes_a_crews_action_back_and_offers_it_afresh(campaign, action):
    fight = Dogfight(campaign, hull_trauma=5)
    before = fight.ours, fight.theirs, character(campaign, fight.ana)
    enter_again(campaign, fight.do(action, "3s").id, 0, "1s")
    assert (fight.ours, fight.theirs, character(campaign, fight.ana)) == before
    apply_duty(campaign)
    assert (fight.ours, fight.theirs, character(campaign, fight.ana)) != before


def test_a_vehicle_that_leaves_is_back_the_next_time(campaign):
    fight = Dogfight(campaign)
    remove_ship(campaign, fight.id, fight.dart)
    assert [each.name for each in ships_in(campaign, running_encounter(campaign))] == ["Kite"]
    end_encounter(campaign)
    assert len(ships_in(campaign, encounters(campaign)[0])) == 2


def test_copies_who_board_an_empty_vehicle_get_their_own_which_is_mended(campaign):
    fighter(campaign, "Ana")
    model, prepared = add_vehicle(campaign, Vehicle("Dart")), add_encounter(campaign, "Patrol").id
    pilots = add_copy(campaign, prepared, minions(campaign))
    add_ship(campaign, prepared, model.id)
    board(campaign, prepared, pilots, model.id)
    start_encounter(campaign, prepared)
    (ship,) = ships_in(campaign, running_encounter(campaign))
    edit_vehicle(campaign, ship.id, "hull", lambda old: replace(old, hull_trauma=99))
    end_encounter(campaign)
    assert (fleet(campaign), ship.pilot) == ((model, ship), pilots)


def test_a_hidden_vehicle_is_no_likely_target_and_a_scan_of_it_is_for_the_gm(campaign):
    fight, choices = Dogfight(campaign), AttackChoices(campaign)
    set_hidden(campaign, fight.id, fight.pilots, True)
    fight.do(CrewAction.SCAN, "1s")
    choices.attacker, choices.others = fight.ana, (fight.pilots,)
    assert (choices.likely_plan().target, "Dart" in repr(public_entries(campaign, Filter()))) == (None, False)
    with pytest.raises(Refusal, match="hidden with its crew"):
        add_ship(campaign, fight.id, add_vehicle(campaign, Vehicle("Bomber")).id, hidden=True)


def test_the_pilot_of_a_wreck_is_warned_of(campaign):
    fight = Dogfight(campaign, hull_trauma=99)
    assert list(attack_warnings(campaign, likely(campaign, fight.ana, fight.pilots).plan)) == [
        "Ana is inside Kite, which is out of action.",
        "Guards is inside Dart.",
    ]
    assert duties.why_not(CrewAction.ADVANTAGE, fight.ours) == "it is out of action"


def test_a_failed_component_is_asked_for_and_is_off_for_as_long_as_its_hit_says(campaign):
    fight = Dogfight(campaign)
    gun = fight.ours.mounts[0].id
    for name, part in (("Component Hit", ""), ("Major System Failure", gun)):
        hit_with(fight, name)
        assert awaits_a_choice(fight.ours)
        edit_vehicle(campaign, fight.kite, "part", partial(with_failed, part=part))
        assert not awaits_a_choice(fight.ours)
    assert (fight.ours.is_offline(), fight.ours.is_offline(gun)) == (True, True)
    for _ in range(2):
        turn_of(campaign, fight.ana)
    end_encounter(campaign)
    assert (fight.ours.is_offline(), fight.ours.is_offline(gun)) == (False, True)
    assert [repaired(fight.ours, place).is_offline(gun) for place in (0, 1)] == [True, False]
    edit_vehicle(campaign, fight.kite, "hits", lambda old: replace(old, criticals=()))
    assert not fight.ours.is_offline(gun)


def space_spend(key):
    return next(each for each in STOCK_SPENDS[Setting.SPACE] if each.key == key)


def test_lost_speed_a_dead_gun_and_a_collision_befall_the_ship_and_go_with_a_changed_die(campaign):
    fight = Dogfight(campaign)
    before, rolled = fight.ours, fight.fire("1t 2d")
    campaign.random = Random(7)  # A d100 of 42.
    for key in ("slower", "gun", "collision"):
        buy(campaign, rolled, 0, space_spend(key))
    ship = fight.ours
    # The check failed, so the collision is a major one, and the fore defence takes off 5.
    assert (speed_now(ship), ship.is_offline(ship.mounts[0].id), [e.total for e in ship.criticals]) == (
        3,
        True,
        [37],
    )
    enter_again(campaign, rolled, 0, "1f")
    assert (fight.ours, character(campaign, fight.ana).effects) == (before, ())


@pytest.mark.parametrize(("key", "system_strain"), [("manoeuvre", 2), ("piloting", 0)])
def test_only_the_pilots_own_spend_spares_the_ship_a_second_manoeuvre(campaign, key, system_strain):
    fight = Dogfight(campaign)
    fly(campaign, fight.kite, Flying.ACCELERATE)
    buy(campaign, fight.fire("3a"), 0, space_spend(key))
    fly(campaign, fight.kite, Flying.EVASIVE)
    assert (fight.ours.system_strain, character(campaign, fight.ana).strain) == (system_strain, 0)


@pytest.mark.parametrize(("kind", "name", "hull"), [(Kind.RIVAL, "Sled", 4), (Kind.MINION, "Sled 1", 0)])
def test_a_copy_boards_an_empty_vehicle_in_mid_fight_and_steps_off_where_it_is(campaign, kind, name, hull):
    fighter(campaign, "Ana")
    sled = add_vehicle(campaign, Vehicle("Sled", hull_trauma=4))
    fight = fight_of(campaign, ships=(sled.id,))
    thug = add_copy(campaign, fight, fighter(campaign, "Thug", kind=kind))
    ground.move(campaign, fight, sled.id, 6)
    board(campaign, fight, thug, sled.id)
    (ship,) = ships_in(campaign, now := running_encounter(campaign))
    assert (ship.name, ship.pilot, ship.hull_trauma, now.ground.place(ship.id).spot) == (name, thug, hull, 6)
    assert [each.text for each in latest(campaign, 2)] == ["Thug 1 boards Sled.", "Thug 1 joins the fight."]
    ground.move(campaign, fight, ship.id, 1)
    disembark(campaign, fight, thug, ship.id)
    assert running_encounter(campaign).ground.place(thug).spot == 1
    campaign.undo()
    end_encounter(campaign)
    assert vehicle(campaign, sled.id) == sled


def test_a_small_target_turns_its_best_side_again_once_a_shield_is_lost(campaign):
    fight, choices = Dogfight(campaign), AttackChoices(campaign)
    choices.attacker, choices.others = fight.pilots, (fight.ana,)
    choices.mark_rolled(first := choices.likely_plan())
    hit_with(fight, "Losing Power to Shields")
    assert (first.attack.zone, choices.likely_plan().attack.zone) == (Zone.FORE, Zone.AFT)


def test_a_copys_vehicle_has_its_number(campaign):
    prepared, model = add_encounter(campaign, "Patrol").id, Vehicle("Dart")
    first = add_copy(campaign, prepared, minions(campaign))
    give_ship(campaign, prepared, first, model)
    add_copy(campaign, prepared, first)
    add_copy(campaign, prepared, first, aboard=True)
    assert [each.name for each in fleet(campaign)] == ["Dart 1", "Dart 3"]


def test_a_blast_catches_the_rest_of_a_squadron_other_vehicles_and_those_on_foot(campaign):
    fight = Dogfight(campaign, cannon("Blast 4"), armour=1)
    disembark(campaign, fight.id, fight.bo, fight.kite)
    deal_hit(campaign, roll := fight.fire("1s2a"), HIT)
    rolled, bo = rolled_attack(campaign, roll), character(campaign, fight.bo)
    assert {each.name: most for each, most in in_blast(campaign, rolled, [bo])} == {
        "Dart": 2,
        "Kite": 1,
        "Bo": 1,
    }
    assert likely_caught(campaign, rolled, [bo]) == {fight.dart: 2}
    deal_blast(
        campaign, roll, AttackEffect(AttackEffectKind.BLAST), [fight.dart] * 2 + [fight.kite, fight.bo], 3
    )
    # 7 and then twice 3, each less armour 2, against a threshold of 6.
    assert (fight.flying, fight.theirs.hull_trauma, fight.ours.hull_trauma) == (2, 1, 2)
    assert character(campaign, fight.bo).wounds > totals.wound_limit(bo)
    enter_again(campaign, roll, 0, "1f")
    assert (fight.flying, fight.ours.hull_trauma, character(campaign, fight.bo).wounds) == (3, 0, 0)


def test_a_blast_spares_nobody_of_a_squadron_once_the_hit_has_felled_one(campaign):
    fight = Dogfight(campaign, cannon("Blast 4"), armour=1)
    deal_hit(campaign, roll := fight.fire("3s2a"), HIT)
    assert fight.flying == 2
    assert likely_caught(campaign, rolled_attack(campaign, roll), []) == {fight.dart: 2}
    deal_blast(campaign, roll, AttackEffect(AttackEffectKind.BLAST), [fight.dart] * 2, 9)
    assert latest(campaign, 1)[0].text == "14 hull trauma, the last 2 ships are destroyed"


def test_close_range_by_hand_puts_no_ship_in_a_blast(campaign):
    fight = Dogfight(campaign, cannon("Blast 4"))
    ground.move(campaign, fight.id, fight.dart, 5)
    ground.set_range(campaign, fight.kite, fight.dart, Range.ENGAGED, for_vehicles=True)
    deal_hit(campaign, roll := fight.fire("1s2a"), HIT)
    assert likely_caught(campaign, rolled_attack(campaign, roll), []) == {fight.dart: 2}


def test_the_last_of_a_squadron_is_caught_in_a_blast_unless_it_was_hit(campaign):
    fight = Dogfight(campaign, cannon("Blast 4"))
    deal_hit(campaign, fight.fire("3s"), HIT)
    for symbols, caught in (("2s2a", {fight.dart: 1}), ("1s2a", {})):
        deal_hit(campaign, roll := fight.fire(symbols), HIT)
        rolled = rolled_attack(campaign, roll)
        assert (fight.flying, likely_caught(campaign, rolled, [])) == (1, caught)
        assert (fight.dart in [e.id for e, _ in in_blast(campaign, rolled, [])]) == bool(caught)


def with_talent(fight, name, ranks=1):
    edit_character(
        fight.campaign, fight.ana, "talents", lambda old: replace(old, talents=(Talent(name, ranks=ranks),))
    )


def test_quick_strike_counts_at_a_vehicle_until_one_of_its_crew_has_acted(campaign):
    fight = Dogfight(campaign)
    with_talent(fight, "Quick Strike")
    before = str(fight.shot.pools[0].pool)
    for each in (fight.pilots, fight.ana):
        turn_of(campaign, each)
    assert (before, str(fight.shot.pools[0].pool)) == ("gggbppk", "gggppk")


def test_defensive_driving_softens_a_collision(campaign):
    fight = Dogfight(campaign)
    with_talent(fight, "Defensive Driving", 6)
    campaign.random = Random(7)  # A d100 of 42, less 10 for each of at most 4 points of defence.
    collide(campaign, fight.kite, major=False)
    assert [each.total for each in fight.ours.criticals] == [2]


def test_a_spend_after_a_shot_at_a_vehicle_falls_on_its_pilot(campaign):
    fight = Dogfight(campaign)
    edit_vehicle(campaign, fight.kite, "crew", lambda old: replace(old, pilot=fight.bo, hands=(fight.ana,)))
    shot = roll_attack(campaign, likely(campaign, fight.pilots, fight.kite).plan, Throwing(("2a",))).record
    (setback,) = (each for each in spend_options(campaign, shot, 0) if each.spend.key == "foe setback")
    assert [each.name for each in setback.likely] == ["Bo", "Ana"]


def test_a_spend_and_the_next_shot_go_for_the_foe_that_was_gained_on(campaign):
    fight, ace = Dogfight(campaign), fighter(campaign, "Ace", kind=Kind.RIVAL)
    fight.dart = add_vehicle(campaign, Vehicle("Wasp", pilot=ace)).id
    add_ship(campaign, fight.id, fight.dart)
    choices = AttackChoices(campaign)
    choices.attacker, choices.others = fight.ana, (fight.pilots, ace)
    choices.remember(before := choices.likely_plan())
    gain = entry(campaign, fight.do(CrewAction.ADVANTAGE, "s2a").id).record
    (setback,) = (each for each in spend_options(campaign, gain, 0) if each.spend.key == "foe setback")
    assert [each.name for each in setback.likely] == ["Ace", "Guards"]
    assert before.target != choices.likely_plan().target == fight.dart
    choices.remember(before)
    assert choices.likely_plan().target == before.target


def test_full_throttle_lets_a_ship_accelerate_for_two_more_turns_and_goes_with_a_changed_die(campaign):
    fight = Dogfight(campaign, present_speed=None)
    edit_character(campaign, fight.ana, "talents", lambda old: replace(old, **learned("Full Throttle")))
    plan = CheckPlan(Approach(fight.ana, "PILOTSP"))
    (offer,) = ready_check(campaign, plan).brought.offers
    rolled = roll_check(campaign, plan.with_taken(offer, 1), Throwing(("s",)))
    push = offers_after(campaign, rolled.record, 0)[0].offer.id
    take(campaign, rolled.id, 0, push)
    failed = enter_again(campaign, rolled.id, 0, "f")
    assert current(fight.ours).speed == 5
    take(campaign, enter_again(campaign, failed.id, 0, "s").id, 0, push)
    assert (speed_now(fight.ours), current(fight.ours).speed) == (5, 6)
    fly(campaign, fight.kite, Flying.ACCELERATE)
    for speed in (6, 6, 5):
        next_turn(campaign)
        turn_of(campaign, fight.ana)
        assert speed_now(fight.ours) == speed


def test_a_slow_firing_weapon_gives_way_to_another_once_it_is_fired(campaign):
    fight, choices = Dogfight(campaign), AttackChoices(campaign)
    torpedoes = replace(cannon("Slow-Firing 1"), name="Torpedoes")
    edit_vehicle(campaign, fight.kite, "guns", lambda old: replace(old, mounts=(*old.mounts, torpedoes)))
    choices.attacker, choices.others = fight.ana, (fight.pilots,)
    plan = choices.likely_plan()
    plan = replace(plan, attack=replace(plan.attack, weapons=(weapons_at_hand(campaign, fight.ana)[1],)))
    roll_attack(campaign, plan, Throwing(("1f",)))
    choices.mark_rolled(plan)
    assert [each.attack.weapons[0].name for each in (plan, choices.likely_plan())] == ["Torpedoes", "Cannon"]
    assert not ready_check(campaign, choices.likely_plan()).brought.by_hand


def test_failed_engines_stop_a_vehicle_and_other_parts_warn_the_crew(campaign):
    fight = Dogfight(campaign)
    for part in (Part.ENGINES, Part.SENSORS):
        hit_with(fight, "Major System Failure")
        edit_vehicle(campaign, fight.kite, "part", partial(with_failed, part=part))
    warned = [duties.why_not(each, fight.ours) for each in (CrewAction.SCAN, CrewAction.JAM)]
    assert warned == ["the sensors are off", ""]
    assert (speed_now(fight.ours), speed_now(repaired(fight.ours, 0))) == (0, 4)
    assert not acting(campaign).part.turn.flew_at_rest
    ground.move(campaign, fight.id, fight.kite, 5)
    at_rest = acting(campaign).part.turn.flew_at_rest
    assert overflown(fight.ours, 1, at_rest=at_rest) == ["Kite cannot move at speed 0."]
