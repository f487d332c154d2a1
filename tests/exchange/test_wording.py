"""Weapons, talents and gear as the books word them."""

import pytest

from rimward.rules.characters.weapon import Weapon, parse_qualities
from rimward.rules.combat.ranges import Range
from tests.helpers.duel import Duel
from tests.helpers.files import bring, named

PISTOL = Weapon("RANGLT", 6, False, 3, Range.MEDIUM, parse_qualities("Stun setting, Pierce 1"))


def guard(campaign, label, cell):
    bring(campaign, a_csv=f'Name,Type,Brawn,{label}\nGuard,Rival,2,"{cell}"')
    return named(campaign, "Guard")


@pytest.mark.parametrize("label", ["Weapons", "Equipment"])
@pytest.mark.parametrize(
    "figures",
    [
        "(Ranged [Light]; Damage 6; Critical 3; Range [Medium]; Stun setting, Pierce 1).",
        "(Ranged (Light); Damage: 6; Critical: 3; Range (Medium); Stun setting; Pierce 1)",
        "(Ranged: Light, Dam 6, Crit 3, Range Medium, Stun setting, Pierce 1)",
        "[Ranged-Light; damage 6; critical 3; medium; Special: Stun setting, Pierce 1]",
    ],
)
def test_a_weapon(campaign, label, figures):
    who = guard(campaign, label, f"Pistol (old) {figures}")
    assert [(each.name, each.weapon) for each in who.items] == [("Pistol (old)", PISTOL)]
    assert who.import_notes == ""


def test_several_weapons_with_counts_and_brawn(campaign):
    cell = (
        "2 grenades (Ranged [Light]; Damage 8; Critical 4; Range [Short]; Blast 6), "
        "club (Melee; Damage +2; Critical –; Range [Engaged]) or fists (Brawl; Damage 3; Critical 5), rope"
    )
    items = guard(campaign, "Equipment", cell).items
    assert [(each.count, each.name) for each in items] == [
        (2, "grenades"),
        (1, "club"),
        (1, "fists"),
        (1, "rope"),
    ]
    assert items[1].weapon == Weapon("MELEE", 2, adds_brawn=True)


@pytest.mark.parametrize(
    ("cell", "name", "ranks", "text"),
    [
        ("Adversary 2 (upgrade checks twice, always)", "Adversary", 2, "upgrade checks twice, always"),
        ("Quick Draw (draws as an incidental).", "Quick Draw", 1, "draws as an incidental"),
        ("Lethal Blows 2 (+20 crits)", "Lethal Blows", 2, "+20 crits"),
        ("Durable 2: takes 20 off critical rolls", "Durable", 2, "takes 20 off critical rolls"),
        ("Parry (Improved) 3 (may strike back [once])", "Parry (Improved)", 3, "may strike back [once]"),
        ("Parry 3 (Improved)", "Parry (Improved)", 3, ""),
        ("Deadly Accuracy (Ranged: Heavy)", "Deadly Accuracy (Ranged: Heavy)", 1, ""),
        ("Stalker (2 ranks)", "Stalker", 2, ""),
        ("Stalker Rank 2", "Stalker", 2, ""),
        ("Knack 2 (Computers)", "Knack (Computers)", 2, ""),
    ],
)
def test_a_talent(campaign, cell, name, ranks, text):
    (talent,) = guard(campaign, "Talents", cell).talents
    assert (talent.name, talent.ranks, talent.text) == (name, ranks, text)


def test_a_worded_talent_counts_and_a_worded_power_is_a_power(campaign):
    who = guard(campaign, "Abilities", "Adversary 2 (upgrade twice), Force Power: Move (lifts small things)")
    assert [(each.key, each.ranks) for each in who.talents] == [("ADV", 2)]
    assert [(each.name, each.text) for each in who.powers] == [("Move", "lifts small things")]


def test_only_a_count_is_a_count_and_credits_are_money(campaign):
    cell = "1,500 credits, 20 m rope, 2 stimpacks, 434 Deathhammer, 3 x rations, Flare ×4, 12 power cells"
    who = guard(campaign, "Gear", cell)
    assert who.credits == 1500
    assert {each.name: each.count for each in who.items} == {
        "20 m rope": 1,
        "stimpacks": 2,
        "434 Deathhammer": 1,
        "rations": 3,
        "Flare": 4,
        "power cells": 12,
    }


@pytest.mark.parametrize("written", ["Pierce 2", "Pierce2", "Pierce (2)", "Pierce: 2."])
def test_a_quality(written):
    assert [(each.key, each.rating) for each in parse_qualities(written)] == [("PIERCE", 2)]


def test_a_weapon_rolls_with_the_characteristic_that_its_skill_names(campaign):
    who = guard(campaign, "Weapons", "Blade (Lightsaber (Willpower); Damage 6; Critical 2; Range [Engaged])")
    duel = Duel(campaign, items=who.items, characteristics={"WIL": 4})
    assert duel.pool("ana attack bo with blade") == "ggggpp"
