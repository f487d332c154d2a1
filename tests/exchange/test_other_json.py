import json

import pytest

from rimward.errors import Refusal
from tests.helpers.files import BOMB, BOSS, bring, named

SCORES = {"brawn": 2, "agility": 3}


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ({"Name": "Mo", "Characteristics": SCORES, "BoughtTalents": [], "Weapons": [BOMB]}, "Hyperdrive"),
        ({"characters": [{"name": "Mo", "masterSkills": {}}], "customWeapons": [BOMB]}, "Genesys Emporium"),
        ({"name": "Mo", "system": {}, "prototypeToken": {}, "items": [BOMB]}, "Foundry VTT"),
        ({"schema_version": 3, "character": {"name": "Mo", "attribs": []}}, "Roll20"),
        ({"format": "rimward-character", "character": {}}, r"\.rimchar"),
        ({"format": "rimward-scenario"}, "Race screen"),
        ([{"name": "Grit", "description": {"long": {"en": "More strain."}}}], "not laid out"),
        ([{"name": "Mo", "type": "outlaw", "characteristics": SCORES, "wt": 12}], "not laid out"),
        ([BOSS | {"skills": [{"name": "Cool", "ranks": 3}]}], "not laid out"),
        ([BOSS | {"characteristics": {"Brawn": {"value": 2}}}], "not laid out"),
        ([BOSS | {"derived": {"wounds": {"threshold": 12}}}], "not laid out"),
        ({"name": "Mo", "stats": SCORES, "weapons": [BOMB]}, "not laid out"),
        ({"characters": [{"name": "Mo", "stats": SCORES}], "weapons": [BOMB, BOMB]}, "not laid out"),
        ([{"name": "Elf", "characteristics": {"STR": 10}, "derived": {"ac": 12}}], "not laid out"),
        ([{"name": "Longsword", "damage": "1d8"}], "not laid out"),
        ([], "not laid out"),
        (7, "not laid out"),
    ],
)
def test_other_json_is_refused_and_by_name_where_it_is_known(campaign, value, cause):
    with pytest.raises(Refusal, match=cause):
        bring(campaign, a_json=json.dumps(value))
    assert campaign.undo_name is None


def test_one_odd_entry_costs_only_itself(campaign):
    report = bring(campaign, a_json=json.dumps({"adversaries": [BOSS, BOMB, {"name": "Note to self"}]}))
    assert report.added == ["Dock boss"]
    assert "a.json: Not a character, weapon or vehicle: entry 3, name: Note to self" in report.unclear


def test_a_list_of_ranked_skills_makes_no_minion(campaign):
    bring(campaign, a_json=json.dumps([BOSS | {"type": "", "skills": ["Cool 2"]}]))
    assert (named(campaign, "Dock boss").kind, named(campaign, "Dock boss").ranks) == ("nemesis", {"COOL": 2})
