"""The usual spellings of stat blocks, and the texts that describe what they name."""

import json

import pytest

from rimward.operations.characters import add_character
from rimward.queries.library import library_items, library_talents
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from tests.helpers.files import BOMB, bring, named
from tests.helpers.oggdude import cell, character, dice, pool, total, tree, xml

PLAIN = {
    "name": "Orla",
    "type": "Nemesis",
    "characteristics": {"Brawn": 2},
    "derived": {"soak": 3, "wounds": 9},
}


def block(**fields):
    return json.dumps([PLAIN | fields])


def orla(campaign, **fields):
    bring(campaign, a_json=block(**fields))
    return named(campaign, "Orla")


@pytest.mark.parametrize(
    ("written", "key", "ranks", "choice"),
    [
        ("Nobody’s Fool 2", "NOBFOOL", 2, ""),
        ("Parry (Improved) 4", "PARRYIMP", 4, ""),
        ("Parry 4 (Improved)", "PARRYIMP", 4, ""),
        ("Improved Parry", "PARRYIMP", 1, ""),
        ("Adversary 1 (attacks on her are upgraded)", "ADV", 1, ""),
        ("Deadly Accuracy (Ranged: Heavy)", "DEADACC", 1, "RANGHVY"),
        ("Deadly Accuracy 2 (Ranged [Light])", "DEADACC", 2, "RANGLT"),
        ("Silhouette 3", "SILHOUETTE", 3, ""),
        ("Silhouette 0", "SILHOUETTE0", 1, ""),
        ("Silhouette 0 (hard to see in long grass)", "SILHOUETTE0", 1, ""),
        ("Droid (needs no air or food)", "DROID", 1, ""),
        ("Darkside Force User", "DARKSIDE", 1, ""),
    ],
)
@pytest.mark.parametrize("place", ["talents", "abilities", "table"])
def test_each_spelling_reaches_its_key(campaign, place, written, key, ranks, choice):
    files = {"a_csv": f"Name,Brawn,Talents\nOrla,2,{written}"}
    bring(campaign, **(files if place == "table" else {"a_json": block(**{place: [written]})}))
    assert [(e.key, e.ranks, e.choice) for e in named(campaign, "Orla").talents] == [(key, ranks, choice)]


def test_abilities_act(campaign):
    abilities = ["Silhouette 3", "Droid", "Darkside Force User", "Force Power: Enhance"]
    who = orla(
        campaign, abilities=abilities, talents=["Force Rating 2", "Enduring 2", "Force Power: Enhance"]
    )
    assert (total(who, Stat.SILHOUETTE), totals.is_droid(who), totals.uses_dark_side(who)) == (3, True, True)
    assert ([each.key for each in who.powers], total(who, Stat.SOAK)) == (["ENHANCE"], 3)
    assert pool(campaign, "orla athletics") == "ggww"


@pytest.mark.parametrize(
    ("talents", "abilities", "ranks"),
    [
        (["Stalker 2"], ["Stalker 2"], [2]),
        (["Stalker"], ["Stalker"], [1]),
        (["Stalker 1", "Stalker 2"], [], [2]),
        (["Stalker", "Stalker"], [], [2]),
        (["Deadly Accuracy (Brawl)", "Deadly Accuracy (Melee)"], [], [1, 1]),
    ],
)
def test_what_is_listed_twice_counts_once(campaign, talents, abilities, ranks):
    who = orla(campaign, talents=talents, abilities=abilities)
    assert (
        [each.ranks for each in who.talents if not each.is_ability] == ranks == [e.ranks for e in who.talents]
    )


def test_slips_in_a_weapon_are_mended(campaign):
    report = bring(campaign, a_json=block(weapons=[BOMB | {"skill": "Bralw", "qualities": ["Innacurate 1"]}]))
    weapon = named(campaign, "Orla").items[0].weapon
    assert (weapon.skill, weapon.rating("INACCURATE"), report.respelled) == ("BRAWL", 1, ["“Bralw” as Brawl"])


@pytest.mark.parametrize("defence", [[2, 1], [0, 0], None])
def test_qualities_leave_the_figures_as_printed(campaign, defence):
    who = orla(
        campaign,
        derived=PLAIN["derived"] | ({"defence": defence} if defence else {}),
        weapons=[BOMB | {"qualities": ["Superior", "Defensive 2", "Deflection 1"]}],
        gear="Plate (+1 Soak, Inferior, Cortosis)",
    )
    assert [total(who, each) for each in (Stat.MELEE_DEFENCE, Stat.RANGED_DEFENCE)] == (defence or [0, 0])
    weapon, plate = who.holdings.items
    assert (weapon.weapon.damage, total(who, Stat.SOAK)) == (8, 3)
    assert [each.key for each in plate.qualities] == ["INFERIOR", "CORTOSIS"]


COLOUR = xml("Talent", dice({"SkillKey": "CHARM", "BoostCount": 1}), Key="COLOR", Name="Local Color")
DATA_SET = xml("Talents", COLOUR.replace("<Name>", xml("Description", "Please see page 4.") + "<Name>"))


def test_a_name_reaches_a_data_sets_talent(campaign):
    bring(campaign, talents_xml=DATA_SET)
    assert orla(campaign, talents=["Local Colour 2"]).talents[0].key == "COLOR"
    assert pool(campaign, "orla charm") == "ggbb"


TEXTS = {
    "talents_json": json.dumps(
        [
            {"name": "Stalker", "description": "Adds {ranks|boost} to sneak.", "ranked": True},
            {"name": "Local Colour", "description": "Knows {ranks|plus-2} locals."},
            {"name": "Blank", "description": ""},
        ]
    ),
    "abilities_json": json.dumps(
        [
            {"name": "Thick Hide", "description": "Hers is thicker.", "character": "Orla"},
            {"name": "Thick Hide", "description": "Adds :setback: to blows."},
        ]
    ),
    "powers_json": json.dumps([{"name": "Force Power: Move", "description": "Lifts crates."}]),
    "qualities_json": json.dumps([{"name": "Blast", "type": "Active", "description": "Goes bang."}]),
}
NAMING = {
    "talents": ["Stalker 2", {"name": "Local Colour", "description": "Born here."}],
    "abilities": ["Thick Hide 2", "Force Power: Move"],
    "weapons": [BOMB],
}


@pytest.mark.parametrize("order", ["together", "texts first", "texts last"])
def test_descriptions_reach_those_without_a_text_in_any_order(campaign, order):
    sheets = {"a_json": json.dumps([PLAIN | NAMING, PLAIN | NAMING | {"name": "Brom"}, BOMB])}
    imports = {"together": [sheets | TEXTS], "texts first": [TEXTS, sheets], "texts last": [sheets, TEXTS]}
    for files in imports[order]:
        report = bring(campaign, **files)
    who = named(campaign, "Orla")
    assert [each.text for each in (*who.talents, *who.powers, *who.items, *library_items(campaign))] == [
        "Hers is thicker.",
        "Adds [Boost] per rank to sneak.",
        "Born here.",
        "Lifts crates.",
        *["Blast: Goes bang."] * 2,
    ]
    assert named(campaign, "Brom").talents[0].text == "Adds [Setback] to blows."
    assert {each.name: each.is_ability for each in library_talents(campaign)} == {
        "Force Power: Move": True,
        "Local Colour": False,
        "Stalker": False,
        "Thick Hide": True,
    }
    assert (sorted(report.added + report.updated), report.replaced) == (["Brom", "Orla"], [])
    assert not bring(campaign, **sheets, **TEXTS).changed


def test_a_character_made_by_hand_is_described_and_one_undo_takes_it_back(campaign):
    who = add_character(campaign, Character("Tam", talents=(Talent("Stalker"),)))
    assert bring(campaign, **TEXTS).updated == ["Tam"]
    assert named(campaign, "Tam").talents[0].text.startswith("Adds [Boost]")
    campaign.undo()
    bring(campaign, a_json=block(**NAMING))
    assert (named(campaign, "Tam"), named(campaign, "Orla").powers[0].text) == (who, "")


@pytest.mark.parametrize("texts_first", [True, False])
def test_a_description_joins_a_data_sets_talent_that_only_names_a_page(campaign, texts_first):
    imports = [TEXTS, {"data_xml": DATA_SET, "vey_xml": character(tree(cell("COLOR")))}]
    for files in imports if texts_first else imports[::-1]:
        bring(campaign, **files)
    (entry,) = (each for each in library_talents(campaign) if each.name.startswith("Local"))
    assert (entry.key, entry.text) == ("COLOR", "Knows [ranks + 2] locals.\nPlease see page 4.")
    assert named(campaign, "Vey").talents[0].text == entry.text
    assert [bring(campaign, **files).summary for files in imports if "vey_xml" in files] == ["1 unchanged"]
    assert bring(campaign, **TEXTS).summary == "Nothing new"
