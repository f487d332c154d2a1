import json
from dataclasses import replace
from datetime import date
from itertools import permutations

import pytest

from rimward.operations.library import save_library_entry
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import all_characters
from rimward.queries.library import library
from rimward.queries.vehicles import all_vehicles
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, with_conjured
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.weapon import Weapon
from rimward.rules.combat.aiming import weapons_of
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.holdings import Held, Holder
from rimward.rules.mechanisms.rule import Rule
from rimward.rules.mechanisms.when import Fact
from rimward.rules.trees.buying import buy_cell
from tests.helpers import data_set, files

PIKE = {"name": "Gate pike", "skill": "Melee", "damage": 7, "qualities": ["Defensive 1"]}
WEAPONS = """<Weapons><Weapon><Key>GUN</Key><Name>Gate pike</Name><SkillKey>MELEE</SkillKey><Damage>7</Damage>
<Qualities><Quality><Key>DEFENSIVE</Key><Count>1</Count></Quality></Qualities></Weapon></Weapons>"""


def test_a_weapon_that_no_list_has_takes_the_figures_of_the_data_sets(campaign):
    save_library_entry(
        campaign, Item("Rail Pistol", ItemKind.WEAPON, weapon=Weapon("RANGLT", 8), source_key="x")
    )
    guard = {"name": "Guard", "type": "Rival", "characteristics": {"Brawn": 2}, "weapons": ["Rail pistol"]}
    files.bring(campaign, a_json=json.dumps([guard]))
    (sheet,) = all_characters(campaign)
    assert [each.weapon.damage for each in sheet.items] == [8] and "No stats" not in sheet.import_notes


def armed_with(*weapons):
    figures = {"characteristics": {"Brawn": 2}, "derived": {"soak": 3, "wounds": 12}}
    return json.dumps([{"name": "Guard", "type": "Rival", **figures, "weapons": weapons}])


def test_a_weapon_that_ships_needs_no_list(campaign):
    report = files.bring(campaign, a_json=armed_with("Blaster Pistol"))
    assert files.named(campaign, "Guard").items[0].weapon.damage == 6 and not report.unclear


@pytest.mark.parametrize("later", [{"list_json": json.dumps([PIKE])}, {"Weapons_xml": WEAPONS}])
def test_a_list_that_comes_later_arms_those_who_are_here(campaign, later):
    files.bring(campaign, a_json=armed_with("Gate pike", "Odd stick"))
    assert files.bring(campaign, **later).updated == ["Guard"]
    guard = files.named(campaign, "Guard")
    assert [each.weapon and each.weapon.damage for each in guard.items] == [7, None]
    assert "pike" not in guard.import_notes and "Odd stick" in guard.import_notes
    assert totals.stat(guard, Stat.MELEE_DEFENCE).value == 0
    report = files.bring(campaign, a_json=armed_with("Gate pike", "Odd stick"))
    again = files.named(campaign, "Guard")
    assert [each.weapon for each in again.items] == [each.weapon for each in guard.items]
    assert (report.replaced, report.not_taken, again.bases) == ([], [], guard.bases)


def test_a_data_set_that_comes_later_completes_a_vehicle_and_an_adversary(campaign):
    files.bring(campaign, a_xml=files.SKIFF, b_xml=files.GUARD.replace("PARRY", "HARDY"))
    report = files.bring(campaign, Weapons_xml=WEAPONS, Talents_xml=files.TALENTS)
    (skiff,) = all_vehicles(campaign)
    assert sorted(report.updated) == ["Gate guard", "Skiff"] and not report.replaced
    assert [(each.name, each.weapon.damage) for each in skiff.mounts] == [("Gate pike", 7)]
    assert skiff.stock and not skiff.import_notes
    assert [each.name for each in files.named(campaign, "Gate guard").talents] == ["Hardy"]


@pytest.mark.parametrize(
    ("written", "arcs"),
    [
        ("Forward", ["fore"]),
        ("Forward (All for S3)", ["fore"]),
        ("Forward or Rear", ["fore", "aft"]),
        ("Port and Starboard", ["port", "starboard"]),
        ("All", []),
        ("Down", []),
    ],
)
def test_a_gun_keeps_its_arcs(campaign, written, arcs):
    files.bring(campaign, a_json=json.dumps([files.SLED | {"weapons": [{"name": "Gun", "arc": written}]}]))
    gun = all_vehicles(campaign)[0].mounts[0]
    # The words stay wherever they may say more than the arcs do.
    assert (list(gun.arcs), gun.text) == (arcs, "" if written == "Forward" else f"Arc: {written}")


def test_oggdudes_gun_keeps_its_arcs(campaign):
    arcs = "<FiringArcs><Fore>true</Fore><Aft>false</Aft><Port>true</Port><Dorsal>true</Dorsal></FiringArcs>"
    files.bring(campaign, a_xml=files.SKIFF.replace("<Qualities>", f"{arcs}<Qualities>"))
    assert all_vehicles(campaign)[0].mounts[0].arcs == ("fore", "port")


def test_a_quality_that_has_no_rating_gets_none_and_a_power_brings_what_it_calls_up(campaign):
    blade = "<WeaponModifier><UnarmedName>Ice blade</UnarmedName><SkillKey>MELEE</SkillKey><Damage>6</Damage>"
    ability = f"<Key>ICEBASIC</Key><WeaponModifiers>{blade}</WeaponModifier></WeaponModifiers>"
    row = "<AbilityRow><Abilities><Key>ICEBASIC</Key></Abilities></AbilityRow>"
    files.bring(
        campaign,
        Weapons_xml=WEAPONS.replace("DEFENSIVE", "STUNDAMAGE"),
        a_xml=f"<ForceAbilities><ForceAbility>{ability}</ForceAbility></ForceAbilities>",
        b_xml=f"<ForcePower><Key>ICE</Key><Name>Ice</Name><AbilityRows>{row}</AbilityRows></ForcePower>",
    )
    own = library(campaign)
    assert [each.rating for each in own.items[0].all_qualities] == [0]
    assert "Calls up: Ice blade (Melee; Damage 6" in own.trees[0].cells[0].talent.text
    book, tree = rulebook(campaign), own.for_a_sheet(own.trees[0])
    novice = Character("Ann", characteristics=dict.fromkeys(book.characteristic, 2))
    adept = buy_cell(novice, book, tree, tree.cells[0].id, date(2026, 1, 1), granted=True)
    assert [each.name for each in weapons_of(novice, book)] == ["Unarmed"]
    assert next((each.name, each.stats.damage) for each in weapons_of(adept, book)) == ("Ice blade", 6)
    armed = with_conjured(adept, adept.conjured[0], in_hand=True)
    assert [totals.may_hold(each, Fact.HOLDS_BLADE) for each in (novice, adept)] == [False, True]
    parry = Held(Rule(Does.BY_HAND), Holder("Parry", "parry"))
    assert [totals.is_so(each, parry, Fact.HOLDS_BLADE) for each in (adept, armed)] == [False, True]
    assert with_conjured(armed, armed.conjured[0], in_hand=False) == adept


TEXT = (
    """Guard [Rival]\n2 2 2 2 2 2\n3 12 0 | 0\nTalents: Long Ears 2\nEquipment: Gate pike, blaster pistol"""
)


@pytest.mark.parametrize("as_text", [False, True])
def test_the_order_of_importing_changes_nothing(campaign, as_text):
    guard = json.loads(armed_with("Gate pike", "Blaster pistol"))[0] | {"talents": ["Long Ears 2"]}
    sled = files.SLED | {"weapons": ["Gate pike", "Blaster pistol"]}
    blocks = (
        {"a_json": json.dumps([sled]), "b_txt": TEXT} if as_text else {"a_json": json.dumps([guard, sled])}
    )
    pistol = "<Weapon><Key>BP</Key><Name>Blaster Pistol</Name><Damage>9</Damage></Weapon>"
    data = {
        "Weapons_xml": WEAPONS.replace("</Weapons>", f"{pistol}</Weapons>"),
        "Talents_xml": data_set.talents(),
    }
    results = []
    for order in permutations([blocks, data, {"list_json": json.dumps([PIKE | {"damage": 8}])}]):
        for each in order:
            files.bring(campaign, **each)
        who, (sled,) = files.named(campaign, "Guard"), all_vehicles(campaign)
        results.append((replace(who, id=""), sled.mounts, sled.import_notes))
        again = files.bring(campaign, **blocks)
        assert (again.updated, again.replaced, again.not_taken) == ([], [], [])
        while campaign.undo_name:
            campaign.undo()
    assert [(each.key, each.ranks, len(each.rules)) for each in who.talents] == [("EARS", 2, 1)]
    assert [each.weapon.damage for each in (*who.items, *sled.mounts)] == [8, 9, 8, 9]
    assert results == [results[0]] * 6
