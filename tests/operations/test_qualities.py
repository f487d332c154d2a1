"""Every quality, and what else belongs to an item: attachments, repair and ammunition."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from rimward.errors import Refusal
from rimward.operations import fights
from rimward.operations.attacks import deal_blast, deal_critical, deal_hit, deal_quality, deal_sunder, guide
from rimward.operations.belongings import reload
from rimward.queries.blast import in_blast
from rimward.queries.characters import character
from rimward.queries.combat import rolled_attack
from rimward.queries.encounters import running_encounter
from rimward.rules.characters import totals
from rimward.rules.characters.figures import fitted, with_qualities
from rimward.rules.characters.item import Attachment, Item, ItemKind, Mod, armour_rules
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.weapon import Quality, parse_qualities
from rimward.rules.checks.modifier import Change
from rimward.rules.combat.attack_record import AttackEffect
from rimward.rules.combat.attack_record import AttackEffectKind as Effects
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Amount, Rule, raises
from rimward.rules.mechanisms.when import Fact, When
from rimward.rules.rolling.throwing import Throwing
from tests.helpers.duel import HIT, Duel
from tests.helpers.fighting import minions, weapon

SHOT = "ana attack bo with gun short"
WITH_IT = When(needs=(Fact.THIS_WEAPON,))


def on_offer(campaign, roll):
    attack = rolled_attack(campaign, roll)
    return {attack.label(each): attack.cost(each) for each in attack.effects}


def activate(campaign, roll):
    deal_quality(campaign, roll, next(each for each in rolled_attack(campaign, roll).effects if each.quality))


def armour(soak=0, defence=0, **fields):
    return Item("Vest", ItemKind.ARMOUR, rules=armour_rules(soak, defence, defence), **fields)


def in_a_fight(duel):
    """Starts a fight in which Ana goes first, Cy second and Bo last."""
    fights.start_on_the_spot(duel.campaign)
    fights.roll_initiative(duel.campaign, Throwing(("3s", "2s", "1s")))
    fights.claim_slot(duel.campaign, duel.ana.id)
    return duel


def pass_turns(duel, turns):
    for _ in range(turns):
        fights.next_turn(duel.campaign)
        if not running_encounter(duel.campaign).turns.acting:
            fights.claim_slot(duel.campaign, duel.ana.id)


def test_every_quality_is_tried_here():
    source = Path(__file__).read_text(encoding="utf-8")
    assert not [
        row["name"]
        for row in rows(Defined.QUALITIES).values()
        if not re.search(re.escape(row["name"]), source)
    ]


@pytest.mark.parametrize(
    ("qualities", "pool"),
    [
        ("Accurate 2", "ggbbp"),
        ("Inaccurate 1", "ggpk"),
        ("Innacurate 1", "ggpk"),
        ("Cumbersome 4", "ggppp"),
        ("Cumbersome 2", "ggp"),
        ("Unwieldy 3", "ggpp"),
        ("Superior", "ggp a"),
        ("Inferior", "ggp t"),
    ],
)
def test_passive_dice_belong_to_their_weapon(campaign, qualities, pool):
    duel = Duel(campaign, qualities=qualities)
    assert (duel.pool(SHOT), duel.pool("ana attack bo with rifle short")) == (pool, "ggp")


@pytest.mark.parametrize(
    ("qualities", "bo", "line", "harm"),
    [
        ("Pierce 1", "", SHOT, (6, 0)),
        ("Breach 1", "", SHOT, (7, 0)),
        ("Superior", "", SHOT, (5, 0)),
        ("Stun Damage", "Droid", SHOT, (0, 5)),
        ("Stun Setting", "", f"{SHOT} stun", (0, 5)),
        ("Ion", "Droid", SHOT, (0, 5)),
        ("Ion", "", SHOT, (0, 0)),
        ("Stun Damage (droids only)", "Droid", SHOT, (0, 5)),
        ("Stun Damage (droids only)", "", SHOT, (0, 0)),
    ],
)
def test_what_a_hit_does(campaign, qualities, bo, line, harm):
    duel = Duel(campaign, "", bo, qualities)
    roll = duel.hit(line, "x")
    assert (duel.bo.wounds, duel.bo.strain) == harm
    assert ("Critical injury" in on_offer(campaign, roll)) == any(harm)


def test_pierce_can_be_left_out_and_only_armour_of_cortosis_stops_it(campaign):
    duel, cortosis = Duel(campaign, qualities="Pierce 2"), parse_qualities("Cortosis")
    deal_hit(campaign, duel.roll(SHOT, unticked=frozenset(["PIERCE"])), HIT)
    assert duel.bo.wounds == 5
    for item, wounds in (
        (weapon("Cortosis"), 7),
        (armour(qualities=cortosis), 5),
        (armour(qualities=cortosis, equipped=False), 7),
    ):
        duel.edit("bo", items=(item,), wounds=0)
        duel.hit(SHOT)
        assert duel.bo.wounds == wounds


@pytest.mark.parametrize(
    ("qualities", "bo", "symbols", "offered"),
    [
        ("Knockdown", "", "s2a", {"Knockdown": "aa"}),
        ("Knockdown", "Silhouette 3", "s2a", {}),
        ("Knockdown", "Silhouette 3", "s4a", {"Knockdown": "aaaa"}),
        ("Sunder", "", "sa", {"Sunder": "a"}),
        ("Sunder", "", "a", {"Sunder": "a"}),
        ("Blast 3", "", "s2a", {"Blast": "aa"}),
        ("Blast 3", "", "2a", {}),
        ("Blast 3, Guided 2, Burn 1, Linked 1", "", "3a", {"Blast": "aaa", "Guided": "aaa"}),
        ("Guided 2, Prepare 1, Cumbersome 1", "", "s4a", {}),
        ("Concussive 1", "", "x", {"Concussive 1": "x"}),
    ],
)
def test_active_qualities_have_their_costs(campaign, qualities, bo, symbols, offered):
    duel = Duel(campaign, "", bo, qualities)
    roll = (duel.hit if {"s", "x"} & set(symbols) else duel.roll)(SHOT, symbols)
    assert {
        name: cost for name, cost in on_offer(campaign, roll).items() if name != "Critical injury"
    } == offered


@pytest.mark.parametrize(
    ("quality", "condition"),
    [("Concussive 2", "Staggered"), ("Disorient 2", "Disoriented"), ("Ensnare 2", "Ensnared")],
)
def test_a_condition_counts_down_as_its_victims_turns_end_and_repeats_add_up(campaign, quality, condition):
    duel = in_a_fight(Duel(campaign, qualities=quality))
    activate(campaign, duel.hit(SHOT, "s2a"))
    pass_turns(duel, 3)
    activate(campaign, duel.hit(SHOT, "s2a"))
    assert [(each.name, each.rounds) for each in duel.bo.effects] == [(condition, 3)]
    pass_turns(duel, 9)
    assert not duel.bo.effects


def test_burn_deals_base_damage_as_each_turn_starts_and_stun_is_unsoaked(campaign):
    duel = in_a_fight(Duel(campaign, qualities="Burn 2, Stun 3"))
    roll = duel.hit(SHOT, "s4a")
    for _ in range(2):
        activate(campaign, roll)
    pass_turns(duel, 9)
    assert (duel.bo.wounds, duel.bo.strain, duel.bo.effects) == (5 + 4 + 4, 3, ())


@pytest.mark.parametrize(
    ("quality", "line", "escape", "pool"),
    [
        ("Ensnare 3", SHOT, "bo athletics", "ggppp"),
        ("Burn 3", SHOT, "bo coordination", "ggpp"),
        ("Tractor 4", "ana attack wasp with cannon", "bo piloting space", "ggpppp"),
    ],
)
def test_what_holds_somebody_offers_the_check_that_ends_it(campaign, quality, line, escape, pool):
    duel = Duel(campaign, qualities=quality).launch(quality)
    activate(campaign, duel.hit(line, "s2a"))
    name = duel.bo.effects[0].name
    assert duel.pool(escape, name) == pool
    duel.take(duel.roll(escape, taking=name))
    assert not duel.bo.effects


def test_a_blast_that_misses_catches_the_target_and_each_minion_soaks_for_itself(campaign):
    duel, group = Duel(campaign, qualities="Blast 5"), minions(campaign)
    deal_blast(campaign, duel.roll(SHOT, "2f3a"), AttackEffect(Effects.BLAST), [duel.bo.id, group, group])
    assert (duel.bo.wounds, character(campaign, group).wounds) == (3, 4)


@pytest.mark.parametrize(("damage", "left"), [(0, 3), (11, 2)])
def test_a_blast_spares_the_minion_who_was_hit_only_if_they_still_stand(campaign, damage, left):
    duel, group = Duel(campaign, qualities="Blast 5"), minions(campaign)
    deal_hit(
        campaign, roll := duel.roll(SHOT.replace("bo", character(campaign, group).name), "1s2a"), HIT, damage
    )
    sheet = character(campaign, group)
    assert totals.standing(sheet) == left
    assert (sheet, 2) in in_blast(campaign, rolled_attack(campaign, roll), [sheet])


def test_a_guided_miss_attacks_again_with_its_own_dice(campaign):
    duel = Duel(campaign, "", "Adversary 1", "Guided 3, Accurate 2")
    again = guide(campaign, first := duel.roll(SHOT, "3a"), Throwing(("2s",)))
    deal_hit(campaign, again.id, HIT)
    assert (str(again.record.rolls[0].pool), duel.bo.wounds, on_offer(campaign, first)) == ("gggrp", 6, {})


def test_auto_fire_hits_go_to_any_target(campaign):
    duel = Duel(campaign, qualities="Auto-fire")
    deal_hit(
        campaign, duel.hit(f"{SHOT} autofire", "s2a"), AttackEffect(Effects.AUTOFIRE), instead=duel.cy.id
    )
    assert (duel.bo.wounds, duel.cy.wounds) == (5, 5)


def test_sunder_worsens_an_item_step_by_step_but_not_one_of_cortosis(campaign):
    duel = Duel(campaign, qualities="Sunder")
    duel.edit("bo", items=(weapon("Defensive 1"), weapon("Cortosis", name="Staff")))
    roll, (gun, staff), seen = duel.roll(SHOT, "5a"), duel.bo.items, []
    for _ in range(3):
        deal_sunder(campaign, roll, AttackEffect(Effects.SUNDER), gun.id)
        seen.append((duel.pool("bo attack ana with gun short"), duel.total("bo", Stat.MELEE_DEFENCE)))
    assert seen == [("ggpk", 1), ("ggpp", 1), ("ggp", 0)]
    assert duel.check("bo attack ana with gun short").in_hand.warnings == [
        "Gun cannot be used: major damage."
    ]
    with pytest.raises(Refusal, match="no such thing"):
        deal_sunder(campaign, roll, AttackEffect(Effects.SUNDER), staff.id)


@pytest.mark.parametrize(
    ("qualities", "bo", "line", "rolled"),
    [
        ("Vicious 2", "", SHOT, "Rolled 9 + 25 = 34."),
        ("Vicious (droids only) 2", "Droid", SHOT, "Rolled 9 + 25 = 34."),
        ("Vicious (droids only) 2", "", SHOT, "Rolled 9 + 5 = 14."),
        ("Vicious 2", "", "ana attack wasp with cannon", "Rolled 9 + 5 = 14."),
    ],
)
def test_the_critical_roll_has_its_sum_and_the_gms_part(campaign, qualities, bo, line, rolled):
    duel = Duel(campaign, "", bo, qualities).launch(qualities)
    critical = deal_critical(campaign, duel.hit(line, "x"), AttackEffect(Effects.CRITICAL), d100=9, by_hand=5)
    assert critical.text.startswith(rolled)


def test_ammunition_runs_out_and_is_reloaded_and_grenades_go_one_by_one(campaign):
    gun, grenades = (
        replace(weapon("Limited Ammo 2"), reloads=1),
        replace(weapon("Limited Ammo 1", name="Grenade"), count=2),
    )
    duel = Duel(campaign, items=(gun, grenades))
    for name in ("gun", "grenade") * 2:
        assert not duel.check(f"ana attack bo with {name}").in_hand.warnings
        duel.roll(f"ana attack bo with {name}")
    assert [(each.count, each.shots_left) for each in duel.ana.items] == [(1, 0), (1, 0)]
    assert duel.check(SHOT).in_hand.warnings == ["Gun is out of ammunition."]
    reload(campaign, duel.ana.id, gun.id)
    assert (duel.ana.items[0].shots_left, duel.ana.items[0].reloads) == (2, 0)


def test_a_slow_firing_weapon_is_idle_for_its_rounds(campaign):
    duel, warned = in_a_fight(Duel(campaign, qualities="Slow-Firing 1")), []
    duel.roll(SHOT)
    for _ in range(2):
        pass_turns(duel, 3)
        warned.append(bool(duel.check(SHOT).in_hand.warnings))
    assert warned == [True, False]


def test_what_the_app_cannot_count_of_a_weapon_is_named(campaign):
    gun = replace(weapon("Prepare 1, Massive 1, Sticky, Pierce 1"), attachments=(Attachment("Sling"),))
    named = Duel(campaign, items=(gun,)).check(SHOT).brought.by_hand
    assert [each.name for each in named] == ["Massive", "Sticky", "Sling"]


@pytest.mark.parametrize(
    ("items", "base", "cover", "setbacks"),
    [
        ((armour(defence=1),), 0, "cover", 1),
        ((armour(defence=1), weapon("Deflection 2")), 0, "", 3),
        ((weapon("Deflection 1, Defensive 3"),), 0, "cover", 2),
        ((armour(defence=1),), 2, "", 2),
        ((armour(defence=2), weapon("Deflection 3")), 0, "cover", 4),
        ((replace(weapon("Deflection 1"), equipped=False),), 0, "", 0),
    ],
)
def test_defence_is_the_best_that_sets_it_and_all_that_increase_it(campaign, items, base, cover, setbacks):
    duel = Duel(campaign)
    duel.edit("bo", items=items, bases={Stat.RANGED_DEFENCE: base})
    assert duel.pool(f"{SHOT} {cover}").count("k") == setbacks


def test_wounds_stop_at_twice_the_threshold(campaign):
    duel = Duel(campaign)
    duel.hit(SHOT, "99s")
    assert duel.bo.wounds == 40


def test_a_weapons_own_rule_and_its_attachments_reach_no_other(campaign):
    barrel = Attachment(
        "Barrel",
        rules=(Rule(Change.SETBACK, when=WITH_IT),),
        mods=(Mod("Bore", rules=(Rule(Does.BASE_DAMAGE),), installed=2),),
    )
    tuned = replace(weapon(name="Tuned"), rules=(Rule(Change.BOOST, when=WITH_IT),), attachments=(barrel,))
    duel = Duel(campaign, items=(tuned, weapon()))
    assert (duel.pool("ana attack bo with tuned"), duel.pool(SHOT), duel.pool("ana ranged light")) == (
        "ggbpk",
        "ggp",
        "gg",
    )
    assert duel.pool("ana ranged light", item=tuned.id) == "ggbk"
    duel.hit("ana attack bo with tuned")
    assert (duel.bo.wounds, duel.ana.items[0].weapon.damage) == (7, 6)


def test_an_attachment_changes_its_wearers_totals_only_while_worn(campaign):
    vest = armour(1, attachments=(Attachment("Plates", rules=(raises(Stat.SOAK),)),))
    duel = Duel(campaign, items=(vest,))
    assert duel.total("ana", Stat.SOAK) == 4
    duel.edit("ana", items=(replace(vest, equipped=False),))
    assert duel.total("ana", Stat.SOAK) == 2


@pytest.mark.parametrize(
    ("printed", "rules", "figures"),
    [
        ("", [Rule(Does.BASE_DAMAGE), Rule(Does.SETS_DAMAGE, Amount(9))], (10, 3, "")),
        ("", [Rule(Does.CRITICAL_RATING, Amount(-5))], (6, 1, "")),
        ("", [Rule(Does.SETS_CRITICAL, Amount(0)), Rule(Does.CRITICAL_RATING, Amount(-1))], (6, 0, "")),
        (
            "Pierce 1",
            [Rule(Does.QUALITY, what="PIERCE"), Rule(Does.QUALITY, what="SUPERIOR")],
            (7, 3, "Pierce 2, Superior"),
        ),
        ("Superior", [Rule(Does.QUALITY, what="SUPERIOR")], (6, 3, "Superior")),
        (
            "Cumbersome 1, Inferior",
            [Rule(Does.QUALITY, Amount(-1), "CUMBERSOME"), Rule(Does.REMOVES_QUALITY, what="INFERIOR")],
            (7, 3, ""),
        ),
    ],
)
def test_attachments_change_a_weapons_figures(printed, rules, figures):
    now = fitted(replace(weapon(printed), attachments=(Attachment("Part", rules=tuple(rules)),))).weapon
    assert (now.damage, now.critical, ", ".join(map(str, now.qualities))) == figures


@pytest.mark.parametrize(
    ("vest", "quality", "rules", "encumbrance"),
    [
        (armour(1, 1), "Superior", armour_rules(2, 1, 1), 2),
        (armour(1, 2), "Inferior", armour_rules(1, 1, 1), 4),
        (armour(2), "Inferior", armour_rules(1), 4),
    ],
)
def test_armour_that_gains_a_quality(vest, quality, rules, encumbrance):
    changed = with_qualities(replace(vest, encumbrance=3), (Quality(quality),))
    assert (changed.rules, changed.encumbrance) == (rules, encumbrance)
