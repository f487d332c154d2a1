"""Several tables in a file, and headings over labels and rows."""

import csv
import io
from itertools import zip_longest

import pytest

from rimward.errors import Refusal
from rimward.queries.characters import all_characters
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.totals import stat
from tests.helpers.files import bring, named


def turned(text):
    """The table with a character in each column."""
    csv.writer(out := io.StringIO()).writerows(zip_longest(*csv.reader(io.StringIO(text)), fillvalue=""))
    return out.getvalue()


either_way = pytest.mark.parametrize("lie", [str, turned])
FIRST = "Name,Type,Brawn,Agility,Cool\nKessa,PC,2,3,1\n"


def figures(who):
    return who.kind, who.characteristics["BR"], who.characteristics["AG"], who.ranks


@either_way
@pytest.mark.parametrize(
    "second",
    [
        "\nName,Type,Agility,Brawn,Melee\nGuard,Rival,1,4,3",
        "Name,Type,Agility,Brawn,Melee\nGuard,Rival,1,4,3",
        "\nMelee,Agility,Type,Brawn,Name\n3,1,Rival,4,Guard",
        "\nNPC,Tier,Agility,Brawn,Melee\nGuard,Rival,1,4,3",
        "\nRivals\nName,Agility,Brawn,Melee\nGuard,1,4,3",
        "\nRivals,Agility,Brawn,Melee\nGuard,1,4,3",
        "\nName,Guard\nType,Rival\nAgility,1\nBrawn,4\nMelee,3",
    ],
)
def test_a_second_table_is_read_under_its_own_labels(campaign, lie, second):
    if lie is turned and second.startswith("\nName,Guard"):
        text = turned(FIRST) + "\n" + turned(second.strip())
    else:
        text = lie(FIRST + second)
    assert bring(campaign, a_csv=text).unclear == []
    assert figures(named(campaign, "Kessa")) == ("pc", 2, 3, {"COOL": 1})
    assert figures(named(campaign, "Guard")) == ("rival", 4, 1, {"MELEE": 3})


@either_way
@pytest.mark.parametrize("label", ["Character", "Name"])
def test_the_first_table_is_read_though_the_second_has_more_labels(campaign, lie, label):
    text = f"Character,Brawn\nKessa,3\nTolo,1\n\n{label},Type,Agility,Brawn,Melee\nGuard,Rival,1,4,3"
    bring(campaign, a_csv=lie(text))
    assert {each.name: each.characteristics["BR"] for each in all_characters(campaign)} == {
        "Guard": 4,
        "Kessa": 3,
        "Tolo": 1,
    }


def test_a_table_of_other_things_above_is_reported_too(campaign):
    report = bring(campaign, a_csv="Item,Price\nRope,5\n\n" + FIRST)
    assert (report.added, report.unclear) == (
        ["Kessa"],
        ["a.csv: Not a table of characters: Item, Price (2 rows)"],
    )


@either_way
def test_tables_side_by_side(campaign, lie):
    bring(campaign, a_csv=lie("Name,Brawn,Cool,,Name,Type,Brawn\nKessa,2,1,,Guard,Rival,4\n,,,,Cook,Rival,1"))
    assert [(each.name, each.characteristics["BR"]) for each in all_characters(campaign)] == [
        ("Cook", 1),
        ("Guard", 4),
        ("Kessa", 2),
    ]


@pytest.mark.parametrize(
    "second",
    [
        "Item,Price\nRope,5",
        "Weapon,Skill,Damage,Critical\nPistol,Ranged (Light),6,3",
        "Name,Damage,Critical\nPistol,6,3",
        "Name,Type,Silhouette,Handling\nSkiff,Speeder,2,1",
    ],
)
def test_a_table_of_other_things_is_reported_and_gives_no_characters(campaign, second):
    report = bring(campaign, a_csv=f"{FIRST}\n{second}\n\n{FIRST.replace('Kessa', 'Tolo')}")
    assert report.added == ["Kessa", "Tolo"]
    labels = second.splitlines()[0].replace(",", ", ")
    assert report.unclear == [f"a.csv: Not a table of characters: {labels} (2 rows)"]


def test_a_table_of_vehicles_alone_is_refused(campaign):
    with pytest.raises(Refusal, match="no table of characters"):
        bring(campaign, a_csv="Name,Type,Silhouette,Handling\nSkiff,Speeder,2,1")


def test_a_second_table_with_other_labels_for_the_same_names_completes_them(campaign):
    report = bring(campaign, a_csv=FIRST + "\nName,Melee,Charm\nKessa,2,1")
    assert named(campaign, "Kessa").ranks == {"CHARM": 1, "COOL": 1, "MELEE": 2}
    assert report.remarks == ["Put together from several tables: Kessa."]


def test_rows_that_only_look_like_labels_are_characters(campaign):
    text = "Name,Type,Concept\nKessa,PC,Medicine\n\nPrivate Orr,NPC,Secret\nPrivate Pell,Character,Cool"
    assert bring(campaign, a_csv=text).added == ["Kessa", "Private Orr", "Private Pell"]


@pytest.mark.parametrize(
    "text",
    [
        ",,Defense,,Skills,\nName,Type,Melee,Ranged,Melee,Cool\nA,Rival,1,2,3,1",
        "Name,Type,Defence,,Skills,\n,,Melee,Ranged,Melee,Cool\nA,Rival,1,2,3,1",
        "Our foes\n,,Def,,,\nName,Type,M,R,Melee,Cool\nA,Rival,1,2,3,1",
        ",,Defense,,,\nName,Type,Melee,Ranged,Melee,Cool\nA,Rival,1,2,3,1",
        "Name,A\nType,Rival\nDefense,\nMelee,1\nRanged,2\nSkills,\nMelee,3\nCool,1",
        ",Name,A\n,Type,Rival\nDefense,Melee,1\n,Ranged,2\nSkills,Melee,3\n,Cool,1",
        FIRST + "\n,,Defense,,Skills,\nName,Type,Melee,Ranged,Melee,Cool\nA,Rival,1,2,3,1",
    ],
)
def test_melee_under_defence_is_defence(campaign, text):
    assert bring(campaign, a_csv=text).unclear == []
    who = named(campaign, "A")
    assert [stat(who, each).value for each in (Stat.MELEE_DEFENCE, Stat.RANGED_DEFENCE)] == [1, 2]
    assert who.ranks == {"COOL": 1, "MELEE": 3}


def test_other_headings_complete_their_labels(campaign):
    text = ",Wounds,,Ranged,,Piloting\nName,Threshold,Current,Light,Heavy,Space\nA,12,4,1,2,3"
    assert bring(campaign, a_csv=text).unclear == ["A: Current: 4"]
    who = named(campaign, "A")
    assert (stat(who, Stat.WOUND_THRESHOLD).value, who.ranks) == (
        12,
        {"PILOTSP": 3, "RANGHVY": 2, "RANGLT": 1},
    )


def test_a_label_that_is_there_twice_is_reported(campaign):
    assert bring(campaign, a_csv="Name,Melee,Brawn,Melee\nA,1,2,3").unclear == ["A: A second Melee: 3"]


@either_way
@pytest.mark.parametrize(
    "text",
    [
        "Name,Brawn,Cool\nMinions\nTrooper,3,1\nPilot,2,1\nRivals\nSergeant,3,2\nNemeses\nMoff,2,3",
        "Name,Brawn,Cool\nDOCK MINIONS:\nTrooper,3,1\nPilot,2,1\n-Rival-\nSergeant,3,2\nNemesis\nMoff,2,3",
        "Minions\nName,Brawn,Cool\nTrooper,3,1\nPilot,2,1\nRivals\nSergeant,3,2\nNemeses\nMoff,2,3",
        ",Name,Brawn,Cool\nMinions,Trooper,3,1\n,Pilot,2,1\nRivals,Sergeant,3,2\nNemeses,Moff,2,3",
        "Name,Type,Brawn,Cool\nMinions\nTrooper,,3,1\nSergeant,Rival,3,2\nPilot,,2,1\nMoff,Nemesis,2,3",
    ],
)
def test_a_heading_names_the_tier_of_those_below(campaign, lie, text):
    assert bring(campaign, a_csv=lie(text)).unclear == []
    kinds = {each.name: each.kind for each in all_characters(campaign)}
    assert kinds == {"Trooper": "minion", "Pilot": "minion", "Sergeant": "rival", "Moff": "nemesis"}
    assert named(campaign, "Pilot").group_skills == ("COOL",)


def test_those_under_npcs_are_no_pcs(campaign):
    bring(campaign, a_csv="Name,Brawn\nParty\nKessa,2\nNPCs\nCook,2")
    assert [named(campaign, each).kind for each in ("Kessa", "Cook")] == ["pc", "rival"]


def test_a_heading_with_a_remark_beside_it_is_still_a_heading(campaign):
    report = bring(campaign, a_csv="Name,Brawn,Notes\nMinions,,In threes\nTrooper,3,")
    assert (report.added, named(campaign, "Trooper").kind) == (["Trooper"], "minion")
    assert report.unclear == ["a.csv: Beside a heading: Minions, In threes"]


@either_way
def test_a_table_without_names_is_refused_though_a_type_is_pc(campaign, lie):
    with pytest.raises(Refusal, match="Name"):
        bring(campaign, a_csv=lie("Type,Brawn,Agility\nRival,3,2\nPC,2,4"))
