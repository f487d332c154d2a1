"""Fields that importers once passed over in silence, and a report that stays short."""

import json

import pytest

from rimward.queries.campaigns import rulebook
from rimward.queries.library import library_items
from rimward.queries.vehicles import all_vehicles
from rimward.rules.combat.ranges import Range
from tests.helpers.files import BOSS, GUARD, PILOT, SKIFF, SLED, TALENTS, bring, named


def skills(*keys):
    return "".join(f"<CharSkill><Key>{key}</Key></CharSkill>" for key in keys)


@pytest.mark.parametrize("tier", ["<Type>Minion</Type>", ""])
def test_a_minions_listed_skills_are_its_group_skills(campaign, tier):
    text = GUARD.replace("<Type>Minion</Type>", tier).replace("</Skills>", skills("STEAL") + "</Skills>")
    bring(campaign, a_xml=text)
    assert set(named(campaign, "Gate guard").group_skills) == {"MELEE", "STEAL"}


def test_but_not_where_every_skill_is_listed(campaign):
    bring(campaign, a_xml=GUARD.replace("</Skills>", skills(*rulebook(campaign).skill) + "</Skills>"))
    assert named(campaign, "Gate guard").group_skills == ("MELEE",)


def skiff(campaign, more):
    bring(campaign, a_xml=SKIFF.replace("<Speed>", more + "<Speed>"))
    return all_vehicles(campaign)[0]


def test_a_vehicles_built_in_weapons_massive_and_rules(campaign):
    ship = skiff(
        campaign,
        "<Massive>2</Massive><BaseMods><Mod><MiscDesc>[B]Slow[b]: add [SE]</MiscDesc></Mod></BaseMods>"
        "<WeaponModifiers><WeaponModifier><UnarmedName>Winch</UnarmedName><SkillKey>MECH</SkillKey>"
        "<Damage>4</Damage><Crit>3</Crit><RangeValue>wrShort</RangeValue><VehicleWeaponCount>2"
        "</VehicleWeaponCount><VehicleWeaponProperties><Turret>true</Turret></VehicleWeaponProperties>"
        "</WeaponModifier></WeaponModifiers>",
    )
    winch = ship.mounts[-1]
    assert (winch.name, winch.text, ship.massive, ship.notes) == (
        "Winch",
        "2 of them; turret",
        2,
        "Slow: add [Setback]",
    )
    assert (winch.weapon.skill, winch.weapon.damage, winch.weapon.range) == ("MECH", 4, Range.SHORT)


@pytest.mark.parametrize(
    ("more", "planetary"),
    [
        ("<Type>Landspeeder</Type>", True),
        ("<Type>Transport</Type><Categories><Category>Air Vehicle</Category></Categories>", True),
        ("", True),
        ("<Starship>true</Starship>", False),
        ("<Type>Starfighter</Type>", False),
        ("<HyperdrivePrimary>2</HyperdrivePrimary>", False),
    ],
)
def test_whether_oggdudes_vehicle_keeps_to_a_planet(campaign, more, planetary):
    assert skiff(campaign, more).planetary is planetary


@pytest.mark.parametrize(
    ("more", "planetary", "is_said"),
    [
        ({"info": {"type": "Scout Walker/XT"}}, True, False),
        ({"group": "Speeders"}, True, False),
        ({"info": {"altitude": "3 metres"}}, True, False),
        ({"info": {"type": "Transport", "hyperdrive": 2}}, False, False),
        ({}, False, True),
    ],
)
def test_whether_an_adversaries_vehicle_does(campaign, more, planetary, is_said):
    report = bring(campaign, a_json=json.dumps([SLED | more]))
    assert (all_vehicles(campaign)[0].planetary, bool(report.unclear)) == (planetary, is_said)


def test_what_was_chosen_with_a_talent_is_named_and_a_free_cell_is_no_rank(campaign):
    cells = (
        "<CharTalent><Key>HARDY</Key><Purchased>true</Purchased><Free>true</Free>"
        "<SelectedSkills><Key>COOL</Key></SelectedSkills></CharTalent></Talents></CharSpecialization>"
    )
    bring(campaign, a_xml=PILOT.replace("</Talents></CharSpecialization>", cells), b_xml=TALENTS)
    (hardy,) = named(campaign, "Zoë Marr").talents
    assert (hardy.ranks, hardy.text) == (2, "Chosen: Cool")


def test_a_data_files_other_fields_are_counted_in_one_line(campaign):
    pike = (
        "<Weapon><Key>P{}</Key><Name>Pike</Name><Shine>5</Shine><Custom>DescOnly</Custom><WeaponModifiers>"
        "<WeaponModifier><UnarmedName>Prod</UnarmedName><SkillKey>MELEE</SkillKey><DamageAdd>1</DamageAdd>"
        "</WeaponModifier></WeaponModifiers></Weapon>"
    )
    report = bring(campaign, a_xml=f"<Weapons>{''.join(map(pike.format, range(9)))}</Weapons>")
    assert (report.left_out, report.unclear) == (["Of OggDude's weapons: Shine (9)"], [])
    assert library_items(campaign)[0].text == "Prod (Melee; Damage +1; Critical –; Range [Engaged])"


def test_a_whole_bestiary_has_a_short_report(campaign):
    boss = BOSS | {"devOnly": True, "source": {"owner": "Ann"}}
    many = [boss | {"name": f"Boss {n}", "lair": f"Dock {n}", "weapons": [f"Gun {n}"]} for n in range(100)]
    bring(campaign, a_json=json.dumps(many))
    report = bring(campaign, b_json=json.dumps([each | {"type": "Rival"} for each in many]))
    assert [each.partition(" (")[0] for each in report.unclear] == [
        "lair: Dock 0",
        "Skill Surveillance: 2",
        "Import a weapon list with this file: No stats for Gun 0",
    ]
    assert len(report.lines) < 17 and max(map(len, report.lines)) < 700
    assert "devOnly" not in "".join(report.lines) and "source" not in "".join(report.lines)
