"""What follows by itself from an injury, and from a die that is changed."""

import pytest

from rimward.errors import Refusal
from rimward.operations import chases, fights
from rimward.operations.amendments import enter_again
from rimward.operations.attacks import deal_hit
from rimward.operations.characters import add_character, set_in_scene
from rimward.operations.contests import roll_contest
from rimward.operations.damage import hurt
from rimward.operations.destiny import set_destiny
from rimward.operations.draws import all_lose
from rimward.operations.encounters import set_ally, set_hidden
from rimward.operations.injuries import inflict_injury
from rimward.operations.offers import use
from rimward.operations.recovery import recover_strain, roll_treatment
from rimward.operations.rolls import roll_check
from rimward.operations.spending import buy
from rimward.queries.campaigns import overview
from rimward.queries.characters import character
from rimward.queries.chases import chase
from rimward.queries.checks import ready_check
from rimward.queries.encounters import able, running_encounter
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.destiny import Destiny, Side
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.spending import pip_spends
from rimward.rules.checks.spends import STOCK_SPENDS, Setting
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.combat.injuries import INJURIES, SLOWED, injury_for
from rimward.rules.combat.recovery import treatment_plan
from rimward.rules.rolling.throwing import Throwing
from tests.helpers.fighting import attack, fighter, weapon
from tests.helpers.ruling import usable


def injure(campaign, who, name):
    inflict_injury(campaign, who, next(each for each in INJURIES if each.name == name))


def begin(campaign, *real):
    fights.start_on_the_spot(campaign)
    return fights.roll_initiative(campaign, Throwing(real)).id


def foe(campaign):
    who = fighter(campaign, "Z", kind=Kind.RIVAL)
    set_in_scene(campaign, who, True)
    return who


def turns(campaign):
    return running_encounter(campaign).turns


def play_until(campaign, round_):
    while turns(campaign).round < round_:
        fights.next_turn(campaign)


def test_one_who_is_slowed_down_takes_the_sides_last_slot_once(campaign):
    first, second, _ = fighter(campaign, "A"), fighter(campaign, "B"), foe(campaign)
    begin(campaign, "2s", "1s", "3s")
    injure(campaign, first, "Slowed Down")
    order = []
    for _ in range(2):
        fights.next_turn(campaign)
        order.append(turns(campaign).acting)
    assert order == [second, first]
    fights.next_turn(campaign)
    fights.next_turn(campaign)
    assert turns(campaign).candidates(able(campaign, running_encounter(campaign))) == (first, second)
    assert character(campaign, first).suffers(SLOWED)


def test_at_the_brink_each_action_costs_one_strain(campaign):
    who, _ = fighter(campaign, "A"), foe(campaign)
    injure(campaign, who, "At the Brink")
    begin(campaign, "2s", "1s")
    roll_check(campaign, CheckPlan(Approach(who, "COOL")))
    play_until(campaign, 3)
    assert character(campaign, who).strain == 1


def test_bleeding_goes_on_while_down_with_an_injury_for_five_wounds_over(campaign, dice):
    who, _ = fighter(campaign, "A", wounds=13, stats={"wound_threshold": 10}), foe(campaign)
    injure(campaign, who, "Bleeding Out")
    begin(campaign, "2s", "1s")
    dice.waiting = [0]
    play_until(campaign, 4)
    one = character(campaign, who)
    assert (one.wounds, one.strain) == (16, 3)
    assert [each.name for each in one.effects] == ["Bleeding Out", "Sudden Jolt"]
    campaign.undo()
    assert (character(campaign, who).wounds, turns(campaign).round) == (15, 3)


def test_the_end_comes_as_the_next_round_ends_and_the_dead_have_no_turn(campaign):
    who, other = fighter(campaign, "A"), foe(campaign)
    begin(campaign, "2s", "1s")
    injure(campaign, who, "The End Is Nigh")
    play_until(campaign, 2)
    assert turns(campaign).acting == who
    play_until(campaign, 3)
    dead = character(campaign, who)
    assert (totals.standing(dead), turns(campaign).acting) == (0, other)
    with pytest.raises(Refusal, match="is dead"):
        roll_treatment(campaign, treatment_plan(character(campaign, other), dead, dead.effects[-1]))


def test_a_changed_initiative_die_moves_its_slot(campaign):
    who, other = fighter(campaign, "A"), foe(campaign)
    rolled = begin(campaign, "1s", "2s")
    changed = enter_again(campaign, rolled, 0, "3s").id
    assert ([each.score for each in turns(campaign).slots], turns(campaign).acting) == ([(3, 0), (2, 0)], who)
    with pytest.raises(Refusal, match="changed afterwards"):
        enter_again(campaign, rolled, 0, "1s")
    changed = enter_again(campaign, changed, 0, "4s").id
    assert turns(campaign).acting == who
    enter_again(campaign, changed, 0, "1a")
    assert (turns(campaign).current, turns(campaign).acting, turns(campaign).acted) == (0, other, set())


def test_moving_later_slots_leaves_the_first_turn_with_whoever_has_it(campaign):
    fighter(campaign, "A"), fighter(campaign, "B")
    other = foe(campaign)
    begin(campaign, "2s", "1s", "3s")
    fights.move_slot(campaign, 1, 2)
    assert turns(campaign).acting == other


def test_recovered_strain_follows_a_changed_die(campaign):
    who = fighter(campaign, "A", strain=3)
    rolled = recover_strain(campaign, [CheckPlan(Approach(who, "COOL"))], Throwing(("1s",))).id
    for symbols, strain in (("5s", 0), ("2s", 1), ("1a", 3)):
        rolled = enter_again(campaign, rolled, 0, symbols).id
        assert character(campaign, who).strain == strain


def test_a_chases_gap_follows_a_changed_die_of_its_latest_round(campaign):
    first = chases.roll_round(campaign, Throwing(("2s", "1s")))
    assert chase(campaign).gap == 1
    changed = enter_again(campaign, first.id, 1, "3s")
    assert (chase(campaign).gap, chase(campaign).rounds) == (3, (changed.id,))
    assert changed.text == "Quarry opened the gap by 1 band, to long range."
    chases.roll_round(campaign, Throwing(("2s", "1s")))
    with pytest.raises(Refusal, match="latest round"):
        enter_again(campaign, changed.id, 0, "5s")


def test_the_injury_of_passing_the_threshold_takes_a_real_d100(campaign):
    shot, fallen = fighter(campaign, "A", wounds=12), fighter(campaign, "B", wounds=12)
    rolled = attack(campaign, fighter(campaign, "C", weapon("Vicious 1")), shot, "1s")
    deal_hit(campaign, rolled, AttackEffect(AttackEffectKind.HIT), d100=21)
    with pytest.raises(Refusal, match="d100"):
        hurt(campaign, fallen, 1, d100=101)
    hurt(campaign, fallen, 1, d100=21)
    assert [character(campaign, who).effects[0].name for who in (shot, fallen)] == ["Stunned", "Off-Balance"]


def test_light_destiny_helps_an_ally(campaign):
    who = foe(campaign)
    fights.start_on_the_spot(campaign)
    plan = CheckPlan(Approach(who, "STEAL"), 1, destiny=frozenset({Side.LIGHT}))
    assert str(ready_check(campaign, plan).pools[0].pool) == "gggr"
    set_ally(campaign, running_encounter(campaign).id, who, True)
    assert str(ready_check(campaign, plan).pools[0].pool) == "yggp"


def test_what_a_hidden_roller_leaves_on_a_sheet_does_not_name_them(campaign):
    who, lurker = fighter(campaign, "A"), foe(campaign)
    fights.start_on_the_spot(campaign)
    set_hidden(campaign, running_encounter(campaign).id, lurker, True)
    rolled = roll_check(campaign, CheckPlan(Approach(lurker, "STEAL")), Throwing(("2a",)))
    buy(
        campaign,
        rolled.id,
        0,
        next(each for each in STOCK_SPENDS[Setting.GENERAL] if each.label == "Setback for"),
        who,
    )
    assert character(campaign, who).effects[0].name == "The GM's Advantage"


@pytest.mark.parametrize("cause", ["threat", "talent", "injury"])
def test_strain_that_fells_a_rival_brings_one_critical_injury(campaign, dice, cause):
    dodge = Talent("Dodge")
    rival = Character("Pell", Kind.RIVAL, bases={Stat.WOUND_THRESHOLD: 5}, wounds=5, talents=(dodge,))
    who = add_character(campaign, rival).id
    dice.waiting.append(32)
    if cause == "threat":
        roll = roll_check(campaign, CheckPlan(Approach(who, "COOL")), Throwing(("t",)))
        buy(campaign, roll.id, 0, next(each for each in STOCK_SPENDS[Setting.GENERAL] if each.cost == "t"))
    elif cause == "talent":
        use(campaign, who, usable(campaign, who, "Dodge"))
    else:
        inflict_injury(campaign, who, injury_for(1))
    names = [each.name for each in character(campaign, who).effects]
    assert names == (["Minor Nick", "Prone", "Bowled Over"] if cause == "injury" else ["Stunned"])


def test_an_allys_dark_pips_flip_a_light_point(campaign):
    who = foe(campaign)
    fights.start_on_the_spot(campaign)
    set_ally(campaign, running_encounter(campaign).id, who, True)
    set_destiny(campaign, Destiny(1, 1))
    buy(
        campaign,
        roll_check(campaign, CheckPlan(Approach(who, "COOL")), Throwing(("n",))).id,
        0,
        pip_spends(None)[1],
    )
    assert overview(campaign).destiny == Destiny(0, 2)


def test_an_injury_from_a_contests_threat_does_not_settle_its_draw(campaign):
    rivals = [add_character(campaign, Character(name, Kind.RIVAL)).id for name in "AB"]
    drawn = roll_contest(
        campaign, "", [CheckPlan(Approach(who, "COOL")) for who in rivals], Throwing(("t", "t"))
    )
    buy(campaign, drawn.id, 0, next(each for each in STOCK_SPENDS[Setting.GENERAL] if each.cost == "t"))
    assert character(campaign, rivals[0]).effects[0].is_injury
    assert all_lose(campaign, drawn.id).parent_id == drawn.id
