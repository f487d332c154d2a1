"""What cannot act in a check is named beside it, and what can is offered in the right place."""

from dataclasses import replace

import pytest

from rimward.operations.attacks import deal_hit, roll_attack
from rimward.operations.injuries import inflict_injury
from rimward.queries.combat import rolled_attack
from rimward.queries.for_players import public_entries
from rimward.queries.journal import Filter
from rimward.rules.characters.character import Kind
from rimward.rules.characters.talent import Talent
from rimward.rules.combat.injuries import INJURIES
from rimward.rules.combat.ranges import Range
from rimward.rules.mechanisms.when import Fact
from rimward.rules.rolling.throwing import Throwing
from tests.helpers.duel import HIT, Duel
from tests.helpers.fighting import weapon

SHOT = "ana attack bo with gun short"


def by_hand(check):
    return {each.name: each.text for each in check.brought.by_hand}


def test_one_who_is_winded_is_offered_nothing_for_strain(campaign):
    duel = Duel(campaign, "", "Dodge")
    assert len(duel.check(SHOT).brought.offers) == 1
    inflict_injury(campaign, duel.ids["bo"], next(each for each in INJURIES if each.name == "Winded"))
    assert (duel.check(SHOT).brought.offers, "Winded" in by_hand(duel.check(SHOT))["Dodge"]) == ((), True)
    assert "Winded" in by_hand(duel.check("bo athletics"))


def test_a_minion_is_offered_nothing_for_strain(campaign):
    duel = Duel(campaign, "", "Dodge")
    duel.edit("bo", kind=Kind.MINION)
    assert (duel.check(SHOT).brought.offers, "minion" in by_hand(duel.check(SHOT))["Dodge"]) == ((), True)


def test_an_upgrade_that_waits_for_a_die_says_so_where_it_would_act(campaign):
    duel = Duel(campaign, "Sense/Upgrade Ability")
    assert "Commit one" in by_hand(duel.check(SHOT))["Sense: Upgrade Ability"]
    assert not by_hand(duel.check("ana athletics"))


def test_a_helpers_talents_and_a_powers_idle_upgrades_are_named(campaign):
    duel = Duel(campaign, "Enhance/Leap")
    duel.edit("cy", talents=(Talent("Jump Up"),))
    assert set(by_hand(duel.check("ana athletics", helpers=(duel.ids["cy"],)))) == {
        "Enhance: Leap",
        "Jump Up",
    }


def test_a_stance_can_be_taken_on_ones_own_turn(campaign):
    assert [each.label for each in Duel(campaign, "Side Step").check(SHOT).brought.usable] == [
        "Ana's Side Step"
    ]


@pytest.mark.parametrize("fact", [Fact.CHASE, Fact.RACE])
def test_a_talent_that_is_a_check_is_made_apart_from_a_chase_or_a_race(campaign, fact):
    brought = Duel(campaign, "Full Throttle").launch().check("ana piloting space", facts=(fact,)).brought
    assert (brought.offers, [each.label for each in brought.usable]) == ((), ["Full Throttle"])


def test_a_riposte_is_made_with_the_best_blade_in_hand(campaign):
    duel = Duel(campaign, "", "Parry, Improved Parry")
    knife, sabre, axe = (weapon("", "MELEE", n, reach=Range.ENGAGED, name=f"Blade {n}") for n in (3, 7, 9))
    duel.edit("bo", items=(knife, sabre, replace(axe, equipped=False)))
    roll = duel.roll("ana attack bo with club", "s3t")
    deal_hit(campaign, roll, HIT, reactions=[rolled_attack(campaign, roll).reactions(duel.bo)[0].id])
    duel.take(roll)
    # Its 7 and Brawn 2, less soak 2.
    assert duel.ana.wounds == 7


def test_a_stance_that_is_taken_against_a_secret_attack_is_as_secret(campaign):
    duel = Duel(campaign, "Side Step")
    campaign.in_secret = True
    roll_attack(campaign, duel.check("bo attack ana with gun short", "Side Step").plan, Throwing(("s",)))
    assert (duel.ana.strain, list(public_entries(campaign, Filter()))) == (1, [])
