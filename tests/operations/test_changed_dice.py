"""A changed die takes back what no longer follows from its roll."""

import pytest

from rimward.operations.amendments import add_forgotten_die, enter_again
from rimward.operations.attacks import deal_critical, deal_hit, deal_quality, deal_sunder
from rimward.operations.damage import hurt
from rimward.operations.destiny import set_destiny
from rimward.operations.injuries import inflict_injury
from rimward.operations.offers import reroll
from rimward.operations.recovery import apply_treatment, roll_treatment
from rimward.operations.spending import buy
from rimward.queries.campaigns import overview
from rimward.queries.combat import latest_attack
from rimward.queries.log import children
from rimward.queries.vehicles import vehicle
from rimward.rules.checks.destiny import Destiny
from rimward.rules.checks.spends import STOCK_SPENDS, Setting
from rimward.rules.combat.attack_record import AttackEffect
from rimward.rules.combat.attack_record import AttackEffectKind as Effects
from rimward.rules.combat.injuries import injury_for
from rimward.rules.combat.recovery import treatment_plan
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.throwing import Throwing
from tests.helpers.duel import HIT, Duel

SHOT = "ana attack bo with gun short"
CRITICAL = AttackEffect(Effects.CRITICAL)


def test_a_hit_that_becomes_a_miss_is_taken_back_with_all_that_it_bought(campaign):
    duel = Duel(campaign, "", "Reflect", "Knockdown, Sunder")
    before, roll = duel.bo, duel.roll(SHOT, "2s6a")
    deal_hit(campaign, roll, HIT, reactions=[latest_attack(campaign).reactions(before)[0].id])
    deal_critical(campaign, roll, CRITICAL, d100=100, by_hand=27)
    deal_quality(campaign, roll, AttackEffect(Effects.QUALITY, quality="KNOCKDOWN"))
    deal_sunder(campaign, roll, AttackEffect(Effects.SUNDER), before.items[0].id)
    struck = duel.bo
    changed = enter_again(campaign, roll, 0, "f")
    assert duel.bo == before != struck
    (line,) = children(campaign, changed.id)
    assert line.text.startswith("Heals 3 wounds, 3 strain, Gruesome Injury and Prone")
    campaign.undo()
    assert duel.bo == struck


def test_a_hit_with_other_successes_is_offered_afresh_and_later_harm_stays(campaign):
    duel = Duel(campaign)
    roll = duel.hit(SHOT)
    hurt(campaign, duel.bo.id, 2)
    changed = enter_again(campaign, roll, 0, "3s").id
    assert (duel.bo.wounds, latest_attack(campaign).effects) == (2, (HIT,))
    deal_hit(campaign, changed, HIT)
    assert duel.bo.wounds == 2 + 7


def test_a_die_that_adds_only_advantage_takes_nothing_back(campaign):
    duel = Duel(campaign)
    add_forgotten_die(campaign, duel.hit(SHOT, "s2a"), 0, Die.BOOST, Die.BOOST.faces.index("a"))
    assert (duel.bo.wounds, latest_attack(campaign).effects) == (5, (CRITICAL,))


def test_a_vehicles_harm_is_taken_back(campaign):
    duel = Duel(campaign).launch()
    before = vehicle(campaign, duel.ids["wasp"])
    deal_critical(campaign, roll := duel.hit("ana attack wasp with cannon", "x"), CRITICAL, d100=50)
    enter_again(campaign, roll, 0, "-")
    assert vehicle(campaign, before.id) == before


@pytest.mark.parametrize(("symbols", "left"), [("4s", (5, 5)), ("2s3a", (7, 2)), ("f", (9, 5))])
def test_a_treatment_is_applied_again(campaign, symbols, left):
    duel = Duel(campaign)
    duel.edit("bo", wounds=9, strain=5)
    rolled = roll_treatment(campaign, treatment_plan(duel.ana, duel.bo), Throwing(("2sa",)))
    apply_treatment(campaign, rolled.id)
    enter_again(campaign, rolled.id, 0, symbols)
    assert (duel.bo.wounds, duel.bo.strain) == left


def test_an_injury_that_was_healed_comes_back(campaign):
    duel = Duel(campaign)
    inflict_injury(campaign, duel.bo.id, injury_for(101))
    before = duel.bo
    rolled = roll_treatment(campaign, treatment_plan(duel.ana, before, before.effects[0]), Throwing(("s",)))
    apply_treatment(campaign, rolled.id)
    enter_again(campaign, rolled.id, 0, "f")
    assert duel.bo == before


def test_a_reroll_takes_back_spends_pips_and_destiny_but_is_itself_used_up(campaign):
    duel = Duel(campaign, "Natural Outdoorsman, Enhance/Resilience")
    set_destiny(campaign, Destiny(1, 1))
    roll = duel.roll("ana resilience", "an")
    buy(
        campaign,
        roll,
        0,
        next(each for each in STOCK_SPENDS[Setting.GENERAL] if each.label == "Boost the next ally"),
    )
    duel.take(roll, at=1)
    assert (len(duel.cy.effects), duel.ana.strain, overview(campaign).destiny) == (1, 1, Destiny(0, 2))
    again = reroll(campaign, roll, 0, duel.after(roll)[0].id, real="-")
    assert (duel.cy.effects, duel.ana.strain, duel.ana.conflict) == ((), 0, 0)
    assert (overview(campaign).destiny, again.record.rolls[0].tally.success) == (Destiny(1, 1), 0)
    assert duel.ana.talents[0].used
