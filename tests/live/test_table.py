"""The live table, with no window."""

from dataclasses import replace

import pytest

from rimward.errors import Refusal
from rimward.live.attacking import AttackChoices
from rimward.live.table import LiveTable
from rimward.operations.damage import deal_damage, hurt
from rimward.operations.log import add_note
from rimward.operations.rolls import roll_check, roll_free
from rimward.operations.vehicles import add_vehicle
from rimward.queries.characters import character
from rimward.queries.turn import attack_warnings
from rimward.rules.characters.character import Kind
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.ranges import Range
from rimward.rules.rolling.pool import Pool
from rimward.rules.vehicles.vehicle import Mount, Vehicle
from rimward.storage.notice import Topic
from tests.helpers.fighting import fight_of, fighter, weapon
from tests.helpers.fixtures import add


@pytest.fixture
def table(campaign):
    return LiveTable(campaign)


def test_a_result_is_held_until_its_dice_land_or_something_else_is_done(campaign, table):
    plan, heard = CheckPlan(Approach(add(campaign, "Kessa"), "COOL")), []
    table.results.changed.add(heard.append)
    for ending in (table.results.land, lambda: add_note(campaign, "Meanwhile")):
        heard.clear()
        rolled = table.roll(lambda: roll_check(campaign, plan), lambda _: True)
        assert (heard, table.results.is_holding) == ([], True)
        ending()
        assert rolled.id in heard[0].ids(Topic.LOG)
        assert not table.results.is_holding


def test_a_refused_roll_holds_nothing(campaign, table):
    with pytest.raises(Refusal):
        table.roll(lambda: roll_free(campaign, Pool()), lambda _: True)
    assert not table.results.is_holding


def test_a_check_is_on_offer_until_it_is_rolled_and_never_in_secret(campaign, table):
    plan = CheckPlan(Approach(add(campaign, "Kessa"), "COOL"))
    table.offer(plan)
    assert table.offered == plan
    table.roll(lambda: roll_check(campaign, plan), lambda _: False)
    table.follow_edit(plan, plan)
    assert table.offered is None
    table.set_secret(True)
    table.follow_edit(plan, replace(plan, difficulty=3))
    assert table.offered is None


def test_an_attack_turns_to_the_next_foe_when_its_target_falls(campaign):
    who, friend = fighter(campaign, "Kessa", weapon()), fighter(campaign, "Bo")
    first, second = (fighter(campaign, name, kind=Kind.RIVAL) for name in ("First", "Second"))
    choices = AttackChoices(campaign)
    choices.attacker, choices.others = who, (friend, first, second)
    choices.remember(plan := choices.likely_plan())
    assert (plan.target, plan.attack.weapons[0].name) == (first, "Gun")
    hurt(campaign, first, 13, d100=1)
    assert choices.likely_plan().target == second
    choices.remember(choices.pick_target(plan, first))
    assert choices.likely_plan().target == first


def test_one_who_has_boarded_turns_to_the_ships_gun_at_close_range(campaign):
    who, foe = fighter(campaign, "Kessa", weapon()), fighter(campaign, "Foe", kind=Kind.RIVAL)
    choices = AttackChoices(campaign)
    choices.attacker, choices.others = who, (foe,)
    choices.remember(choices.likely_plan())
    cannon = Mount("Cannon", weapon(skill="GUNN", reach=Range.ENGAGED).weapon)
    fight_of(campaign, foe, ships=(add_vehicle(campaign, Vehicle("Kite", mounts=(cannon,), pilot=who)).id,))
    plan = choices.likely_plan()
    assert (plan.attack.weapons[0].name, plan.attack.range) == ("Cannon", Range.ENGAGED)
    assert not list(attack_warnings(campaign, plan))


def test_damage_by_hand_counts_soak(campaign):
    who = fighter(campaign, "Kessa")
    deal_damage(campaign, who, 7)
    deal_damage(campaign, who, 5, stun=True)
    assert (character(campaign, who).wounds, character(campaign, who).strain) == (4, 2)
