from random import Random

import pytest

from rimward.errors import Refusal
from rimward.operations.amendments import enter_again
from rimward.operations.attacks import deal_blast, deal_critical, deal_hit, deal_quality
from rimward.operations.damage import hurt
from rimward.operations.spending import spend
from rimward.queries.characters import character
from rimward.queries.combat import latest_attack, rolled_attack
from rimward.queries.log import children
from rimward.queries.spending import unspent
from rimward.rules.characters import totals
from rimward.rules.characters.character import Kind
from rimward.rules.characters.talent import Talent
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.combat.hit import Hit
from rimward.rules.combat.ranges import Range
from rimward.rules.combat.rolled_attack import price
from rimward.rules.log import EntryKind
from tests.helpers.fighting import attack, fighter, minions, pool_of, weapon

HIT, CRITICAL, LINKED = (
    AttackEffect(AttackEffectKind.HIT),
    AttackEffect(AttackEffectKind.CRITICAL),
    AttackEffect(AttackEffectKind.LINKED),
)


@pytest.fixture
def shoot(campaign):
    """Hits somebody of soak 3 with a gun of damage 6, and gives the roll and the victim."""

    def shot(symbols, qualities="", target=None, **declared):
        target = target or fighter(campaign, "B")
        roll = attack(campaign, fighter(campaign, "A", weapon(qualities)), target, symbols, **declared)
        deal_hit(campaign, roll, HIT)
        return roll, lambda: character(campaign, target)

    return shot


def offered(campaign, roll):
    rolled = rolled_attack(campaign, roll)
    return list(map(rolled.label, rolled.effects))


@pytest.mark.parametrize(
    ("qualities", "soak", "wounds"),
    [("", 3, 5), ("", 9, 0), ("Pierce 2", 3, 7), ("Pierce 5", 3, 8), ("Breach 1", 12, 6)],
)
def test_damage_is_the_base_and_all_successes_less_soak(campaign, shoot, qualities, soak, wounds):
    _, victim = shoot("2s", qualities, fighter(campaign, "B", stats={"soak": soak}))
    assert victim().wounds == wounds


def test_a_hit_never_heals_nor_does_more_than_its_damage():
    random = Random(5)
    for _ in range(300):
        hit, soak = Hit(*(random.randrange(n) for n in (30, 6, 3))), random.randrange(25)
        assert 0 <= hit.past_soak(soak + 1) <= hit.past_soak(soak) <= hit.damage


def test_a_melee_weapon_adds_brawn_and_the_damage_can_be_edited(campaign):
    who, target = fighter(campaign, "A", weapon(skill="MELEE", damage=1)), fighter(campaign, "B")
    assert deal_hit(campaign, attack(campaign, who, target, "2s", band=Range.ENGAGED), HIT).text == "2 wounds"
    assert deal_hit(campaign, attack(campaign, who, target, "2s"), HIT, 10).text == "7 wounds"


def test_a_miss_offers_nothing(campaign):
    roll = attack(campaign, fighter(campaign, "A", weapon("Linked 1")), fighter(campaign, "B"), "4a")
    assert offered(campaign, roll) == []


@pytest.mark.parametrize(("kind", "taken"), [(Kind.NEMESIS, (0, 4)), (Kind.RIVAL, (4, 0))])
@pytest.mark.parametrize("quality", ["Stun setting", "Stun damage"])
def test_stun_damage_goes_to_strain_after_soak(campaign, shoot, kind, taken, quality):
    _, victim = shoot("1s", quality, fighter(campaign, "B", kind=kind), stun=True)
    assert (victim().wounds, victim().strain) == taken


def test_three_minions_of_threshold_6_with_12_wounds_leave_two(campaign, shoot):
    group = minions(campaign, wounds=6)
    roll, victim = shoot("3s", target=group)
    assert (victim().wounds, totals.standing(victim())) == (12, 2)
    (line,) = children(campaign, roll)
    assert (line.kind, line.text) == (EntryKind.DAMAGE, "6 wounds, one falls")


def test_a_critical_injury_drops_a_minion_and_keeps_the_threshold_quiet(campaign, shoot):
    roll, victim = shoot("1s3a", target=minions(campaign))
    assert deal_critical(campaign, roll, CRITICAL).text == "One falls."
    assert (victim().wounds, victim().effects) == (10, ())


def test_only_wounds_above_the_threshold_incapacitate_with_one_injury(campaign, shoot):
    _, victim = shoot("9s")
    assert (victim().wounds, totals.standing(victim()), victim().effects) == (12, 1, ())
    assert hurt(campaign, victim().id, 1).text == "1 wound, incapacitated"
    hurt(campaign, victim().id, 5)
    assert [each.is_injury for each in victim().effects] == [True]


def test_a_hit_is_never_applied_twice_even_to_an_amended_roll(campaign, shoot):
    roll, victim = shoot("1s", "Linked 1")
    amended = enter_again(campaign, roll, 0, "1s2a").id
    for each in (roll, amended):
        with pytest.raises(Refusal):
            deal_hit(campaign, each, HIT)
    assert latest_attack(campaign).effects == (LINKED,)
    deal_hit(campaign, amended, LINKED)
    assert victim().wounds == 4 + 4


@pytest.mark.parametrize(("talent", "skill", "taken"), [("parry", "MELEE", 3), ("reflect", "RANGLT", 1)])
def test_parry_and_reflect_cost_3_strain_and_take_off_2_and_the_ranks(campaign, talent, skill, taken):
    who, target = (
        fighter(campaign, "A", weapon(skill=skill)),
        fighter(campaign, "B", weapon(skill="LTSABER"), talents=(Talent(f"{talent} 2"),)),
    )
    roll = attack(campaign, who, target, "2s")
    reactions = [each.id for each in rolled_attack(campaign, roll).reactions(character(campaign, target))]
    deal_hit(campaign, roll, HIT, reactions=reactions)
    assert (character(campaign, target).wounds, character(campaign, target).strain) == (taken, 3)
    with pytest.raises(Refusal, match="cannot use that"):
        deal_hit(campaign, attack(campaign, who, fighter(campaign, "C"), "2s"), HIT, reactions=reactions)


@pytest.mark.parametrize(
    ("symbols", "soak", "is_offered"),
    [("1s3a", 3, True), ("1x", 3, True), ("1s2a", 3, False), ("1x", 7, False)],
)
def test_a_critical_injury_needs_its_price_and_a_hit_past_soak(campaign, shoot, symbols, soak, is_offered):
    roll, _ = shoot(symbols, target=fighter(campaign, "B", stats={"soak": soak}))
    assert (CRITICAL in rolled_attack(campaign, roll).effects) is is_offered


def test_vicious_and_further_triggers_add_ten_each(campaign, shoot):
    roll, victim = shoot("1x7a", "Vicious 2")
    with pytest.raises(Refusal, match="so many triggers"):
        deal_critical(campaign, roll, CRITICAL, 4)
    assert deal_critical(campaign, roll, CRITICAL, 2, d100=31).text.startswith(
        "Rolled 31 + 30 = 61. Slightly Dazed: Everything swims a little. +1 Setback"
    )
    assert (unspent(campaign, roll, 0), offered(campaign, roll)) == ("xa", [])
    assert pool_of(campaign, victim().id, None, Range.ENGAGED) == "ggppk"


def test_advantage_pays_before_triumph():
    assert [price("xaaaa", 2, times) for times in (1, 2, 3, 4)] == ["aa", "aaaa", "aaaax", None]
    assert (price("aaaa", 0), price("xa", 0)) == (None, "x")


def test_linked_hits_stop_at_the_rating_and_auto_fire_at_the_purse(campaign, shoot):
    roll, victim = shoot(
        "1s6a", "Linked 1, Auto-fire", fighter(campaign, "B", stats={"soak": 5}), autofire=True
    )
    deal_hit(campaign, roll, LINKED)
    assert LINKED not in rolled_attack(campaign, roll).effects
    for _ in range(2):
        deal_hit(campaign, roll, AttackEffect(AttackEffectKind.AUTOFIRE))
    assert (victim().wounds, offered(campaign, roll)) == (8, [])


def test_symbols_spent_elsewhere_and_undeclared_auto_fire_buy_nothing(campaign, shoot):
    roll, _ = shoot("1s2a", "Linked 1, Auto-fire")
    assert offered(campaign, roll) == ["Linked hit"]
    spend(campaign, roll, 0, "a", "A breather")
    assert offered(campaign, roll) == []


def test_the_second_weapon_hits_with_its_own_figures(campaign):
    who, target = fighter(campaign, "A", weapon(), weapon("Pierce 1", damage=4)), fighter(campaign, "B")
    roll = attack(campaign, who, target, "1s4a", weapons=2)
    deal_hit(campaign, roll, HIT)
    assert deal_hit(campaign, roll, AttackEffect(AttackEffectKind.SECOND, 1)).text == "3 wounds"
    assert offered(campaign, roll) == []


def test_blast_deals_its_rating_and_the_successes_to_each_one_engaged(campaign, shoot):
    near = [fighter(campaign, name, stats={"soak": soak}) for name, soak in (("C", 2), ("D", 5))]
    roll, _ = shoot("2s2a", "Blast 4")
    deal_blast(campaign, roll, AttackEffect(AttackEffectKind.BLAST), near)
    assert [character(campaign, who).wounds for who in near] == [4, 1]


def test_a_despair_hits_the_ally_in_the_melee(campaign, shoot):
    ally = fighter(campaign, "C")
    roll, target = shoot("2s1d", ally=ally)
    assert (target().wounds, character(campaign, ally).wounds, unspent(campaign, roll, 0)) == (0, 4, "")


def test_active_qualities_are_offered_by_name_and_leave_conditions(campaign, shoot):
    roll, victim = shoot("1s8a", "Knockdown, Disorient 2, Stun 3, Glue, Cumbersome 3")
    names = ["Knockdown", "Disorient 2", "Stun 3", "Glue"]
    assert offered(campaign, roll) == ["Critical injury", *names]
    for effect in rolled_attack(campaign, roll).effects[1:]:
        deal_quality(campaign, roll, effect)
    assert ([each.name for each in victim().effects], victim().strain) == (
        ["Prone", "Disoriented", "Glue"],
        3,
    )
    assert pool_of(campaign, victim().id, None, Range.ENGAGED) == "ggppkk"
