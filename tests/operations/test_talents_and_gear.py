"""Where talents meet what is carried: thrown blades, two weapons, improved items and lent ranks."""

from dataclasses import replace

import pytest

from rimward.errors import Refusal
from rimward.operations.attacks import deal_hit
from rimward.operations.destiny import set_destiny
from rimward.operations.injuries import inflict_injury
from rimward.operations.log import write_entry
from rimward.operations.vehicles import edit_vehicle
from rimward.queries.attack_odds import attack_odds
from rimward.queries.campaigns import rulebook
from rimward.queries.checks import chance_with
from rimward.queries.combat import latest_attack, rolled_attack
from rimward.rules.characters.item import Attachment, Item, Mod, Repair
from rimward.rules.characters.sheet import as_owned
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.destiny import Destiny
from rimward.rules.checks.plan import Approach
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.combat.injuries import injury_for
from rimward.rules.combat.ranges import Range
from rimward.rules.log import Entry, EntryKind
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Amount, Rule
from rimward.rules.mechanisms.when import Fact, When
from rimward.rules.trade.fitting import mod_check
from rimward.rules.trade.rigging import improved, improvements
from tests.helpers.duel import HIT, Duel, arms
from tests.helpers.fighting import weapon


def by_hand(check):
    return [each.name for each in check.brought.by_hand]


def test_a_thrown_lightsaber_is_a_ranged_attack(campaign):
    duel = Duel(campaign, "Saber Throw", "Parry, Reflect")
    duel.edit("bo", bases={Stat.MELEE_DEFENCE: 2, Stat.RANGED_DEFENCE: 1, Stat.WOUND_THRESHOLD: 20})
    throw = "ana attack bo with thrown sabre"
    assert duel.pool("ana attack bo with sabre") == "ggppkk"
    assert [duel.pool(f"{throw} {each}") for each in ("short", "medium")] == ["ggpkwww", "ggppkwww"]
    with pytest.raises(Refusal, match="no further than medium"):
        duel.pool(f"{throw} long")
    roll = duel.roll(f"{throw} short", "slll")
    assert [each.names for each in rolled_attack(campaign, roll).reactions(duel.bo)] == [("Reflect",)]
    deal_hit(campaign, roll, HIT)
    assert (duel.bo.wounds, duel.roller(roll).unspent) == (6 + 1 - 2, "ll")
    assert [each.results[0].what for each in duel.after(roll)] == ["Comes back to the hand"]


def test_a_throw_hits_only_with_a_pip_and_a_dark_one_is_never_spent_unasked(campaign):
    duel, throw = Duel(campaign, "Saber Throw"), "ana attack bo with thrown sabre short"
    set_destiny(campaign, Destiny(1, 1))
    duel.take(roll := duel.roll(throw, "sl"), at=1)
    assert not rolled_attack(campaign, roll).has_hit
    with pytest.raises(Refusal, match="cannot pay"):
        deal_hit(campaign, roll, HIT)
    with pytest.raises(Refusal, match="has a price"):
        deal_hit(campaign, roll := duel.roll(throw, "snnn"), HIT)
    duel.take(roll)
    deal_hit(campaign, roll, HIT)
    assert (duel.bo.wounds, duel.ana.strain) == (5, 1)
    duel.edit("ana", bases={Stat.FORCE_RATING: 0})
    assert attack_odds(campaign, duel.check(throw)).hit == 0
    assert not rolled_attack(campaign, duel.roll(throw, "s")).effects


@pytest.mark.parametrize(
    ("changes", "situations"),
    [
        ({}, [""]),
        ({"equipped": False}, ["while holding a lightsaber"]),
        ({"weapon": None}, ["while holding a lightsaber"]),
        ({"carried": False}, []),
        ({"repair": Repair.MAJOR}, []),
    ],
)
def test_reflect_needs_a_lightsaber_at_hand(campaign, changes, situations):
    duel = Duel(campaign, bo="Reflect")
    duel.edit("bo", items=(replace(arms()[3], **changes),))
    assert by_hand(duel.check("ana attack bo with gun")) == ([] if situations else ["Reflect"])
    hit = rolled_attack(campaign, duel.roll("ana attack bo with gun"))
    assert [each.situation for each in hit.reactions(duel.bo)] == situations


def test_two_weapons_roll_the_lower_skill_and_hit_with_the_first_ones_talents(campaign):
    duel = Duel(campaign, "Point Blank, Feral Strength 2", ranks={"MELEE": 2, "RANGLT": 1})
    line = "ana attack bo with club with gun engaged"
    assert duel.pool(line) == "ygpppp"
    assert rolled_attack(campaign, duel.roll(line)).added_damage(HIT) == {"Feral Strength": 2}


def test_a_talent_changes_the_figures_of_all_weapons_and_a_defence_counts_once(campaign):
    burly = Talent(
        "Strong",
        ranks=2,
        own_rules=(Rule(Does.ENCUMBRANCE, Amount(-1)), Rule(Does.QUALITY, Amount(-1), "CUMBERSOME")),
    )
    guard = Rule(Does.SETS_QUALITY, what="DEFENSIVE", when=When(skills=("MELEE", "LTSABER")))
    gun, *rest = arms("Cumbersome 5")
    staff = weapon("Defensive 1", "MELEE", reach=Range.ENGAGED, name="Staff")
    items = (replace(gun, encumbrance=6), *rest, replace(staff, encumbrance=2))
    duel = Duel(campaign, items=items, talents=(burly, Talent("Guard", ranks=2, own_rules=(guard,))))
    assert duel.pool("ana attack bo with gun short") == "ggpp"
    assert [each.encumbrance for each in duel.ana.holdings.items if each.encumbrance] == [4, 1]
    assert duel.total("ana", Stat.MELEE_DEFENCE) == 2
    for item in (items[0], replace(items[0], id="on sale")):
        seen = as_owned(duel.ana, item)
        assert (seen.encumbrance, seen.weapon.rating("CUMBERSOME")) == (4, 3)


def test_jury_rigged_and_tinkerer_improve_one_item_for_each_rank(campaign):
    duel, book = Duel(campaign, "Jury Rigged, Tinkerer"), rulebook(campaign)
    gun, rifle = duel.ana.items[:2]
    parts = {each.text: each for each in improvements(duel.ana, rifle, book)}
    assert list(parts) == [
        *("Damage +1", "Critical rating −1", "Auto-fire costs 1 Advantage less"),
        *("Blast costs 1 Advantage less", "Hard points +1"),
    ]
    ana = improved(duel.ana, rifle.id, parts["Auto-fire costs 1 Advantage less"])
    assert [each.text for each in improvements(ana, gun, book)] == ["Hard points +1"]
    with pytest.raises(Refusal, match="no rank of Jury Rigged left"):
        improved(ana, gun.id, parts["Damage +1"])
    duel.edit("ana", items=improved(ana, gun.id, parts["Hard points +1"]).items)
    assert duel.ana.holdings.items[0].hard_points == 1
    roll = duel.hit("ana attack bo with rifle short autofire", "saa")
    for _ in range(2):
        deal_hit(campaign, roll, AttackEffect(AttackEffectKind.AUTOFIRE))
    assert duel.bo.wounds == 3 * (6 + 1 - 2)


@pytest.mark.parametrize(("is_on", "pool"), [(True, "yypp"), (False, "ygpp")])
def test_gear_lends_ranks_while_it_is_in_use(campaign, is_on, pool):
    scanner = Item("Scanner", equipped=is_on, rules=(Rule(Does.SKILL_RANK, what="PERC"),))
    assert Duel(campaign, items=(scanner,), ranks={"PERC": 1}).pool("ana perception average") == pool


def test_a_mod_is_two_easier_on_ones_own_lightsaber():
    gun, *_, sabre = arms()
    crystal = Attachment("Crystal", mods=(Mod("Bright", installed=3, most=4),))
    plans = [mod_check("ana", each, crystal) for each in (gun, sabre)]
    assert [(each.difficulty, len(each.modifiers)) for each in plans] == [(5, 1), (4, 0)]


def test_an_npcs_load_and_an_opponents_handling_are_named(campaign):
    duel = Duel(campaign).launch()
    duel.edit("bo", items=(Item("Crate", encumbrance=9),))
    assert (duel.pool("bo athletics easy"), by_hand(duel.check("bo athletics easy"))) == (
        "ggp",
        ["Encumbered"],
    )
    edit_vehicle(campaign, duel.ids["wasp"], "handling", lambda old: replace(old, handling=2))
    opposed = duel.check("ana piloting space", opponent=Approach(duel.ids["bo"], "PILOTSP"))
    assert by_hand(opposed) == ["Handling +2"]


def test_a_hit_stays_on_offer_for_the_session(campaign):
    roll = Duel(campaign).roll("ana attack bo")
    with campaign.step("Talk"):
        for _ in range(50):
            write_entry(campaign, Entry(EntryKind.NOTE, campaign.clock(), "Talk"))
        assert latest_attack(campaign).entry_id == roll
        write_entry(campaign, Entry(EntryKind.SESSION, campaign.clock(), "Session 1 ends"))
    assert latest_attack(campaign) is None


def test_a_talents_text_goes_by_its_ranks():
    text = "Takes off [ranks + 2], adds [ranks × 10] and upgrades [ranks] times, for [ranks] strain."
    assert (
        Talent("Knack", ranks=2, text=text).description
        == "Takes off 4, adds 20 and upgrades twice, for 2 strain."
    )


def test_rage_and_a_talent_for_bare_hands_are_counted_as_they_apply(campaign):
    fists = Talent("Fists", own_rules=(Rule(Does.DAMAGE, Amount(4), when=When(needs=(Fact.UNARMED,))),))
    duel = Duel(campaign, talents=(Talent("Wookiee Rage"), fists))

    def added(arm):
        return rolled_attack(campaign, duel.roll(f"ana attack bo with {arm}")).added_damage(HIT)

    assert (added("club"), added("unarmed")) == ({}, {"Fists": 4})
    duel.edit("ana", wounds=1)
    assert added("club") == {"Wookiee Rage": 1}
    inflict_injury(campaign, duel.ids["ana"], injury_for(1))
    assert added("club") == {"Wookiee Rage": 2}


def test_a_swoop_is_for_a_blade_in_hand_and_promises_no_odds(campaign):
    duel = Duel(campaign, "Hawk Bat Swoop, Saber Throw")
    check = duel.check("ana attack bo with sabre")
    assert [chance_with(campaign, check, each, 1) for each in check.brought.offers] == [None]
    assert not duel.check("ana attack bo with thrown sabre").brought.offers


def test_a_line_without_a_weapon_takes_one_that_reaches(campaign):
    duel = Duel(campaign, items=arms()[::-1])
    assert duel.check("ana attack bo medium").plan.attack.weapons[0].name == "Rifle"
