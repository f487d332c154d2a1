"""The talents and modifiers on a sheet of version 1 under the rules of the table: all act, and none twice."""

import json

import pytest

from rimward.json_values import from_json
from rimward.queries.campaigns import rulebook
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.stats import Stat
from rimward.rules.combat.aiming import weapons_of
from rimward.rules.mechanisms.offers import offers_to_use
from rimward.upgrades.ladder import upgrade_export
from tests.helpers.duel import Duel

SHOT = "ana attack bo with gun short"
GUN = {"skill": "RANGLT", "damage": 6, "range": "long"}


def upgraded(**fields):
    sheet = {"name": "Old", "characteristics": {"BR": 2}, **fields}
    upgrade_export({"characters": [sheet]}, 1)
    return from_json(Character, json.dumps(sheet))


def dice(change, *skills, amount=1):
    return {"grants": {"checks": [{"change": change, "amount": amount, "skills": list(skills)}]}}


def stats(**amounts):
    return {"grants": {"stats": amounts}}


@pytest.mark.parametrize(
    ("talent", "line", "pool", "follows_the_table"),
    [
        ({"name": "Stalker", "ranks": 2}, "ana stealth", "ggbb", True),
        ({"name": "stalker 2"}, "ana stealth", "ggbb", True),
        ({"name": "STALK", "source_key": "oggdude:talent:STALK"}, "ana stealth", "ggb", True),
        ({"name": "Stalker", **dice("boost", "STEAL", "COORD")}, "ana stealth", "ggb", True),
        ({"name": "Stalker", **dice("boost", "STEAL", amount=3)}, "ana stealth", "ggbbb", False),
        ({"name": "Stalker", **dice("boost", "STEAL")}, "ana coordination", "gg", False),
        ({"name": "Stalker", **dice("setback", "CHARM")}, "ana stealth", "ggb", False),
        ({"name": "Bypass Security", **dice("remove_setback", "SKUL")}, "ana skulduggery k", "gg", False),
        ({"name": "Sly", **dice("boost", "CHARM"), "ranks": 2}, "ana charm", "ggbb", False),
        (
            {"name": "Presence", "source_key": "oggdude:talent:X", **dice("force", "LEAD")},
            "ana leadership",
            "ggwww",
            False,
        ),
    ],
)
def test_a_talent_acts_once(campaign, talent, line, pool, follows_the_table):
    (now,) = talents = upgraded(talents=[talent]).talents
    duel = Duel(campaign, talents=talents)
    assert (duel.pool(line), duel.check(line).brought.offers) == (pool, ())
    assert (now.own_rules is None) is follows_the_table
    assert now.name.isalpha() or " " in now.name


@pytest.mark.parametrize(
    "sheet",
    [
        {"talents": [{"name": "Adversary", "ranks": 2, **stats(adversary=1)}]},
        {"talents": [{"name": "Hard to hit", "ranks": 2, **stats(adversary=1)}]},
        {"talents": [{"name": "Adversary", **stats(adversary=1)}], "adjustments": {"adversary": 1}},
        {"bases": {"adversary": 2}},
        {"items": [{"name": "Cloak", **stats(adversary=2)}]},
    ],
)
def test_ranks_that_were_kept_as_a_total_still_count(campaign, sheet):
    duel, old = Duel(campaign), upgraded(**sheet)
    duel.edit("bo", talents=old.talents, items=old.items)
    assert duel.pool(SHOT) == "ggrp"


def test_parry_that_a_stat_block_lists_twice_keeps_its_ranks():
    both = [{"name": name, "ranks": 4, **stats(parry=1)} for name in ("Parry", "Parry (Improved)")]
    (offer,) = offers_to_use(upgraded(talents=both, bases={"parry": -4}))
    assert offer.results[0].amount == 6


def test_a_cost_that_was_typed_stays_unless_the_table_has_it():
    talents = [
        {"name": "Dodge", "strain_cost": 1},
        {"name": "Trick", "strain_cost": 2, "uses": "session", "used": True},
    ]
    dodge, trick = upgraded(talents=talents).talents
    assert (dodge.own_rules, trick.rules[0].cost.strain, trick.used) == (None, 2, 1)


def test_a_weapons_modifiers_become_its_own_and_its_qualities_are_not_counted_again(campaign):
    qualities = [{"name": "Superior"}, {"name": "Defensive", "rating": 1}]
    checks = [{"change": each, "skills": ["RANGLT"]} for each in ("boost", "advantage")]
    fine = {
        "name": "Fine",
        "weapon": GUN | {"qualities": qualities},
        "grants": {"checks": checks, "stats": {"melee_defence": 1}},
    }
    old = upgraded(items=[fine, {"name": "Gun", "weapon": GUN}])
    duel = Duel(campaign, items=old.items)
    assert (duel.pool("ana attack bo with fine"), duel.pool(SHOT)) == ("ggbp a", "ggp")
    assert (duel.total("ana", Stat.MELEE_DEFENCE), old.kept_totals) == (1, {})


@pytest.mark.parametrize("kind", ["pc", "nemesis"])
def test_totals_stand(kind):
    talents = [
        {"name": "Enduring 2"},
        {"name": "Toughened"},
        {"name": "Beast of Burden 5", "is_ability": True},
    ]
    items = [{"name": name, "kind": "armour", **stats(ranged_defence=1)} for name in ("Vest", "Shield")]
    items.append({"name": "Staff", "weapon": GUN | {"qualities": [{"name": "Defensive", "rating": 2}]}})
    old = upgraded(
        kind=kind, talents=talents, items=items, bases={"soak": 2, "wound_threshold": 12, "melee_defence": 2}
    )
    wanted = {
        "soak": 4,
        "wound_threshold": 12,
        "melee_defence": 2,
        "ranged_defence": 2,
        "encumbrance_threshold": 7,
    }
    assert {each: totals.stat(old, Stat(each)).value for each in wanted} == wanted
    assert bool(old.kept_totals) is (kind == "pc")


def test_an_imported_unarmed_is_the_only_one(campaign):
    fists = {"name": "Unarmed", "source_key": "oggdude:weapon:UNARMED", "weapon": {"skill": "BRAWL"}}
    assert [each.name for each in weapons_of(upgraded(items=[fists]), rulebook(campaign))] == ["Unarmed"]


@pytest.mark.parametrize("kind", ["pc", "nemesis"])
def test_a_typed_dedication_was_in_the_typed_characteristic(kind):
    old = upgraded(kind=kind, characteristics={"BR": 4}, talents=[{"name": "Dedication (Brawn)"}])
    assert (totals.characteristic(old, "BR").value, totals.stat(old, Stat.SOAK).value) == (4, 4)
