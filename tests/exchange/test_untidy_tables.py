import pytest

from rimward.queries.characters import all_characters
from rimward.rules.characters import totals
from rimward.rules.characters.character import Kind
from rimward.rules.characters.stats import Stat
from tests.helpers.files import bring, named


@pytest.mark.parametrize(
    "table",
    [
        "Name,Brn,Pres,W. Threshold,S. Threshold,Ranged L\nKira,3,1,12,11,2\nGrand total,3,1,12,11,2",
        "Name,B,A,I,C,W,P,WT/ST,Skills\nKira,3,2,2,2,2,1,12/11,2 Ranged (Light)\nTotal (1),3",
        "Name,Br,Pr,WT,Wounds,ST,Strain,Skills\nKira,3,1,12,4,11,2,Ranged (Light)2",
        "Our crew\n,Kira,Average\nBrawn,3,3\nPresence,1,1\nWounds,12,12\nStrain,11,11\nRanged: Light,2,2",
        ",Br,Pr,WT,ST,Skills\nKira,3,1,12,11,Ranged (Light) (2)",
    ],
)
def test_tables_as_a_gm_heads_them(campaign, table):
    bring(campaign, a_csv=table)
    (kira,) = all_characters(campaign)
    assert (kira.name, kira.characteristics["BR"], kira.characteristics["PR"]) == ("Kira", 3, 1)
    assert [totals.stat(kira, each).value for each in (Stat.WOUND_THRESHOLD, Stat.STRAIN_THRESHOLD)] == [
        12,
        11,
    ]
    assert kira.ranks == {"RANGLT": 2}


@pytest.mark.parametrize(
    ("table", "kind"),
    [
        ("Name,Type,WT\nThug,Minion (3),5", Kind.MINION),
        ("Name,Class,WT\nThug,Nemesis,5", Kind.NEMESIS),
        ("Name,WT,ST\nThug,5,", Kind.RIVAL),
    ],
)
def test_the_kind_is_found_however_it_is_given(campaign, table, kind):
    bring(campaign, a_csv=table)
    assert named(campaign, "Thug").kind is kind


def test_damage_written_as_brawn_and_more(campaign):
    scores = '"characteristics": {"Brawn": 2}'
    club = '{"name": "Club", "skill": "Melee", "damage": "Brawn + 2"}'
    bring(campaign, a_json=f'{{"name": "Thug", "type": "Rival", {scores}, "weapons": [{club}]}}')
    weapon = named(campaign, "Thug").items[0].weapon
    assert (weapon.damage, weapon.adds_brawn) == (2, True)
