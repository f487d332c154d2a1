from dataclasses import replace

import pytest

from rimward.errors import Refusal
from rimward.operations.attacks import deal_hit, roll_attack
from rimward.operations.characters import edit_character
from rimward.operations.encounters import add_copy, add_encounter, delete_encounter
from rimward.operations.fights import end_encounter, start_encounter
from rimward.operations.vehicles import add_vehicle, edit_vehicle
from rimward.queries.characters import character
from rimward.queries.combat import aimed_plan, rolled_attack, weapons_at_hand
from rimward.queries.vehicles import crewed_by, fleet, vehicle
from rimward.rules.characters.character import Kind
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.weapon import Weapon, parse_qualities
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.attack import Attack
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.combat.ranges import Range
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.vehicles.vehicle import Mount, Vehicle
from tests.helpers.fixtures import add

HIT = AttackEffect(AttackEffectKind.HIT)


def gun(damage, qualities=""):
    return Weapon("GUNN", damage, critical=3, range=Range.SHORT, qualities=parse_qualities(qualities))


def aim(campaign, weapon, target, *, silhouette=3, mounted=True):
    who = add(campaign, "Gunner", AG=3)
    if mounted:
        add_vehicle(
            campaign, Vehicle("Ours", silhouette=silhouette, mounts=(Mount("Gun", weapon, gunner=who),))
        )
    else:
        carried = (Item("Gun", ItemKind.WEAPON, weapon=weapon),)
        edit_character(campaign, who, "gear", lambda old: replace(old, items=carried))
    each = next(each for each in weapons_at_hand(campaign, who) if each.name == "Gun")
    return aimed_plan(campaign, CheckPlan(Approach(who), target=target), Attack((each,), Range.SHORT))


def hit(campaign, plan, symbols):
    rolled = roll_attack(campaign, plan, Throwing((symbols,)))
    deal_hit(campaign, rolled.id, HIT)
    return rolled_attack(campaign, rolled.id)


@pytest.mark.parametrize(("ours", "dice"), [(1, 1), (2, 2), (4, 2), (5, 3), (6, 4), (8, 5)])
def test_silhouettes_set_the_difficulty(campaign, ours, dice):
    theirs = add_vehicle(campaign, Vehicle("Theirs", silhouette=3))
    assert aim(campaign, gun(5), theirs.id, silhouette=ours).difficulty == dice


@pytest.mark.parametrize(
    ("weapon", "mounted", "hull", "strain"),
    [
        (gun(6), True, 5, 0),
        (gun(6, "Breach 2"), True, 7, 0),
        (gun(6, "Pierce 2"), True, 5, 0),
        (gun(6, "Ion"), True, 0, 5),
        (gun(1), True, 0, 0),
        (gun(37), False, 0, 0),
        (gun(38), False, 1, 0),
        (gun(18, "Breach 2"), False, 1, 0),
    ],
)
def test_two_successes_against_armour_three(campaign, weapon, mounted, hull, strain):
    theirs = add_vehicle(campaign, Vehicle("Theirs", armour=3))
    offered = hit(campaign, aim(campaign, weapon, theirs.id, mounted=mounted), "1s1x")
    after = vehicle(campaign, theirs.id)
    assert (after.hull_trauma, after.system_strain) == (hull, strain)
    assert (AttackEffect(AttackEffectKind.CRITICAL) in offered.effects) == bool(hull or strain)


def test_a_vehicles_weapon_does_ten_times_as_much_to_a_person(campaign):
    victim = add(campaign, "Victim", BR=3)
    plan = aim(campaign, gun(2), victim)
    hit(campaign, plan, "1s")
    assert (plan.difficulty, character(campaign, victim).wounds) == (3, 27)


def test_a_vehicle_cannot_fire_at_itself(campaign):
    plan = aim(campaign, gun(2), None)
    with pytest.raises(Refusal, match="cannot fire at itself"):
        aimed_plan(campaign, replace(plan, target=fleet(campaign)[0].id), plan.attack)


def test_the_ship_of_a_copy_is_mended_after_the_fight_and_goes_with_the_encounter(campaign):
    ace = add(campaign, "Ace", Kind.RIVAL)
    original = add_vehicle(campaign, Vehicle("Fighter", pilot=ace, hull_trauma=3))
    fight = add_encounter(campaign, "Patrol")
    (copy,) = crewed_by(campaign, [add_copy(campaign, fight.id, ace, aboard=True)])
    assert (copy.name, copy.hull_trauma) == ("Fighter 1", 0)
    start_encounter(campaign, fight.id)
    edit_vehicle(campaign, copy.id, "hull", lambda old: replace(old, hull_trauma=9))
    end_encounter(campaign)
    assert fleet(campaign) == (original, copy)
    delete_encounter(campaign, fight.id)
    assert fleet(campaign) == (original,)
    campaign.undo()
    assert fleet(campaign) == (original, copy)


@pytest.mark.parametrize(("symbols", "is_offered"), [("1s4a", False), ("1s5a", True)])
def test_massive_raises_the_critical_rating(campaign, symbols, is_offered):
    theirs = add_vehicle(campaign, Vehicle("Theirs", massive=2))
    rolled = hit(campaign, aim(campaign, gun(5), theirs.id), symbols)
    assert (AttackEffect(AttackEffectKind.CRITICAL) in rolled.effects) is is_offered
