import json
from datetime import date

import pytest

from rimward.errors import Refusal
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import all_characters
from rimward.queries.vehicles import all_vehicles
from rimward.rules.characters.character import Kind
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.totals import stat
from rimward.rules.characters.weapon import Quality
from rimward.rules.games import GameKey
from rimward.rules.vehicles.vehicle import Zone
from tests.helpers.files import (
    ADVERSARIES,
    ARMOUR,
    BOSS,
    COLUMNS,
    GUARD,
    PILOT,
    ROWS,
    SKIFF,
    TALENTS,
    bring,
    named,
)
from tests.helpers.oggdude import pool


def test_an_oggdude_character_takes_names_and_modifiers_from_data_files(campaign):
    bring(campaign, pilot_xml=PILOT, talents_xml=TALENTS, armor_xml=ARMOUR)
    pilot = named(campaign, "Zoë Marr")
    assert (pilot.characteristics["BR"], pilot.ranks) == (3, {"COOL": 4, "CYBER": 1})
    assert (stat(pilot, Stat.SOAK).value, stat(pilot, Stat.WOUND_THRESHOLD).value) == (4, 16)
    assert ("Long coat", 1) in stat(pilot, Stat.SOAK).sources
    assert pool(campaign, "zoë cool kkk") == "yyggk"
    assert [(each.on, each.xp) for each in pilot.ledger] == [(date(2020, 3, 4), 100), (date(2020, 3, 4), -90)]
    assert (pilot.duties[0].size, pilot.story, pilot.import_notes) == (5, "Left home.", "Companion: Pet")
    assert rulebook(campaign).skill["CYBER"].name == "Cybernetics"


def test_data_files_imported_later_name_the_keys_and_leave_the_totals(campaign):
    bring(campaign, pilot_xml=PILOT)
    assert "HARDY" in named(campaign, "Zoë Marr").import_notes
    bring(campaign, talents_xml=TALENTS)
    bring(campaign, pilot_xml=PILOT)
    pilot = named(campaign, "Zoë Marr")
    assert ([each.name for each in pilot.talents], stat(pilot, Stat.WOUND_THRESHOLD).value) == (["Hardy"], 16)


def test_a_broken_file_in_a_folder_is_reported_and_the_rest_are_used(campaign, tmp_path):
    (folder := tmp_path / "data").mkdir()
    (folder / "Talents.xml").write_text(TALENTS)
    (folder / "Gear.xml").write_text("<Gears><Gear>")
    report = bring(campaign, folder, pilot_xml=PILOT)
    assert "Gear.xml" in report.unclear[0]
    assert named(campaign, "Zoë Marr").talents[0].name == "Hardy"


def test_oggdude_adversaries_and_vehicles(campaign):
    guns = "<Weapons><Weapon><Key>GUN</Key><Name>Deck gun</Name><Damage>5</Damage></Weapon></Weapons>"
    bring(campaign, guard_xml=GUARD, skiff_xml=SKIFF, weapons_xml=guns)
    guard, (skiff,) = named(campaign, "Gate guard"), all_vehicles(campaign)
    assert (guard.kind, guard.group_skills, guard.talents[0].ranks) == (Kind.MINION, ("MELEE",), 2)
    assert (skiff.handling, skiff.hull_threshold, skiff.defence) == (-1, 7, {Zone.FORE: 1, Zone.AFT: 0})
    (gun,) = skiff.mounts
    assert (gun.name, gun.weapon.damage, gun.weapon.qualities) == ("Deck gun", 5, (Quality("Linked", 1),))


def test_a_stat_block_keeps_its_totals_and_what_was_not_understood(campaign):
    report = bring(campaign, all_json=ADVERSARIES)
    boss = named(campaign, "Dock boss")
    wanted = {Stat.SOAK: 5, Stat.MELEE_DEFENCE: 1, Stat.RANGED_DEFENCE: 0}
    assert [(each.key, each.ranks) for each in boss.talents] == [("ADV", 2), ("PARRYIMP", 3)]
    assert {each: stat(boss, each).value for each in wanted} == wanted
    assert (boss.ranks, boss.linked) == ({"RANGLT": 2, "RESIL": 1, "LTSABER": 3}, {"LTSABER": "WIL"})
    assert (boss.import_notes, report.respelled) == ("Skill Surveillance: 2", ["“Resillience” as Resilience"])
    bomb, hook, vest = boss.items
    assert (bomb.count, bomb.weapon.damage, hook.weapon.adds_brawn, vest.name) == (3, 8, True, "Work vest")
    assert (boss.powers[0].name, all_vehicles(campaign)[0].mounts[0].weapon.skill) == ("Move", "GUNN")


def test_namesakes_are_both_kept_and_long_names_are_shortened(campaign):
    text = json.dumps([BOSS, BOSS, BOSS | {"type": "Rival"}, BOSS | {"name": "x" * 99}])
    assert len(bring(campaign, a_json=text).added) == 3
    assert len(bring(campaign, a_json=text).unchanged) == 3
    assert "x" * 99 in named(campaign, "x" * 79 + "…").import_notes


@pytest.mark.parametrize("table", [ROWS, COLUMNS])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: "\n".join(",".join(line.split(",")[::-1]) for line in text.splitlines()),
        lambda text: text.replace(",12,", ",1.2E+01,"),
        lambda text: text.replace("1; G", "1, G").replace(",", ";").replace("1; G", "1, G").encode("cp1252"),
        lambda text: text.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        lambda text: "Our crew,2024\n\n" + text.replace("\n", "\n,,\n").replace("Brawn", " BRAWN "),
    ],
)
def test_a_table_gives_the_same_however_it_lies_and_was_saved(make_campaign, table, saved):
    clean, other = make_campaign(), make_campaign()
    bring(clean, a_csv=ROWS)
    bring(other, a_csv=saved(table))
    assert all_characters(other) == all_characters(clean)
    renee = named(other, "Renée")
    assert (renee.ranks, stat(renee, Stat.SOAK).value, renee.import_notes) == (
        {"COOL": 2},
        4,
        "Home: Café Órbita",
    )
    assert named(other, "Deckhand").group_skills == ("PILOTSP",)


def test_the_level_rises_to_fit_the_ranks(make_campaign):
    campaign = make_campaign(gated=True)
    assert "Zoë Marr is now level 3, to keep every filled bubble." in bring(campaign, a_xml=PILOT).remarks


@pytest.mark.parametrize("file", [{"a_xml": PILOT}, {"a_json": ADVERSARIES}, {"a_csv": ROWS}])
def test_a_d20_campaign_refuses_narrative_files(make_campaign, file):
    with pytest.raises(Refusal, match="another game"):
        bring(make_campaign(GameKey.D20), **file)


def test_a_d20_tables_weapons_keep_their_dice_and_skill(make_campaign):
    campaign = make_campaign(GameKey.D20)
    weapons = "Pistol (Marksmanship, 1d8 + 1 damage); Baton 2d4"
    report = bring(campaign, a_csv=f'Name,Aim,Weapons,Gear\nIla,3,"{weapons}",Medkit (heals 1d8)\n')
    pistol, baton, medkit = named(campaign, "Ila").items
    assert (pistol.name, pistol.weapon.dice, baton.name, baton.weapon.dice) == (
        "Pistol",
        "d8+1",
        "Baton",
        "2d4",
    )
    assert (rulebook(campaign).skill[pistol.weapon.skill].name, medkit.weapon) == ("Marksmanship", None)
    assert "Baton: No skill" in repr(report)


def test_a_tiny_utf8_file_is_not_taken_for_another_encoding(campaign):
    assert bring(campaign, a_csv="Name,Type\nВуму,PC\n").added == ["Вуму"]
