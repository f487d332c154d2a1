import json

from rimward.operations.characters import add_character
from rimward.operations.exports import as_json
from rimward.queries.characters import all_characters
from rimward.queries.library import library_items
from rimward.queries.vehicles import all_vehicles
from rimward.rules.characters.character import Character
from tests.helpers.files import BOMB, BOSS, PILOT, ROWS, SLED, bring, named

HEAD = "Name,Type,Brawn,Agility,Wounds,Cool,Melee\n"
BIG, QUICK = HEAD + "Guard,Rival,4,1,14,1,2", HEAD + "Guard,Rival,1,4,9,3,"
BIGGER = BIG.replace(",4,1,14", ",5,1,14")


def brawns(campaign):
    return sorted(each.characteristics["BR"] for each in all_characters(campaign))


def test_a_namesake_from_another_file_is_another_character_however_alike(campaign):
    bring(campaign, a_csv=BIG)
    report = bring(campaign, b_csv=BIGGER)
    assert report.remarks == ["Another Guard was here already, and stays as it was."]
    assert report.namesakes_apart
    assert not bring(campaign, b_csv=BIGGER, a_csv=BIG).changed
    assert bring(campaign, b_csv=QUICK).updated == ["Guard"]
    assert brawns(campaign) == [1, 4]


def test_a_file_with_the_same_names_is_not_taken_for_the_same_file(campaign):
    bring(campaign, a_csv=ROWS)
    report = bring(campaign, b_csv=ROWS.replace("Minion,2,2,5,,1", "Rival,5,9,20,3,"))
    assert (report.added, report.updated, report.unchanged) == (["Deckhand"], [], ["Renée"])


def test_the_user_may_say_that_namesakes_are_meant(campaign):
    bring(campaign, a_csv=BIG)
    assert bring(campaign, b_csv=QUICK, update_namesakes=True).updated == ["Guard"]
    bring(campaign, b_csv=BIGGER)
    assert brawns(campaign) == [5]


def test_the_same_file_updates_however_much_has_changed(campaign):
    bring(campaign, a_csv=BIG)
    bring(campaign, a_csv=QUICK)
    assert brawns(campaign) == [1]


def test_an_unchanged_entry_is_known_in_a_copy_of_its_file_until_the_two_part(campaign):
    bring(campaign, a_csv=BIG)
    assert bring(campaign, b_csv=BIG).unchanged == ["Guard"]
    assert bring(campaign, a_csv=BIGGER).updated == ["Guard"]
    assert bring(campaign, b_csv=BIG).added == ["Guard"]
    assert brawns(campaign) == [4, 5]


def test_one_made_by_hand_stays_and_is_mentioned(campaign):
    add_character(campaign, Character("Guard"))
    report = bring(campaign, a_csv=BIG, update_namesakes=True)
    assert "Another Guard" in report.remarks[0] and not report.namesakes_apart
    assert brawns(campaign) == [2, 4]


def test_namesakes_that_two_campaigns_imported_stay_two_when_one_is_exported(make_campaign):
    here, there = make_campaign(), make_campaign()
    bring(here, a_csv=BIG)
    bring(there, a_csv=QUICK)
    assert bring(here, out_json=as_json(there, all_characters(there))).added == ["Guard"]
    bring(here, c_csv=QUICK.replace("1,4,9", "3,4,9"))
    assert brawns(here) == [1, 3, 4]


def test_namesakes_in_one_file_each_keep_their_place(campaign):
    rows = [f"Guard,Rival,{n % 5 + 1},2,{n + 10},," for n in range(60)]
    bring(campaign, a_csv=HEAD + "\n".join(rows))
    ids = {each.bases["wound_threshold"]: each.id for each in all_characters(campaign)}
    changed = [row.removesuffix(",,") + ",2," for row in rows[3:]]
    report = bring(campaign, a_csv=HEAD + "\n".join([*changed, rows[0]]))
    assert (report.added, len(report.updated), len(report.unchanged)) == ([], 57, 1)
    assert {each.bases["wound_threshold"]: each.id for each in all_characters(campaign)} == ids


def test_an_id_counts_across_files_only_with_the_same_name(campaign):
    bring(campaign, a_json=json.dumps([BOSS | {"id": "7f3a"}]))
    assert bring(campaign, b_json=json.dumps([BOSS | {"id": "7f3a", "type": "Rival"}])).updated
    assert bring(campaign, c_json=json.dumps([BOSS | {"id": "7f3a", "name": "Cook"}])).added == ["Cook"]
    bring(campaign, d_json=json.dumps([BOSS | {"id": "dock-boss"}]))
    assert bring(campaign, e_json=json.dumps([BOSS | {"id": "dock-boss", "type": "Rival"}])).added


def test_vehicles_from_two_files_stay_two(campaign):
    bring(campaign, a_json=json.dumps([SLED]))
    bring(campaign, b_json=json.dumps([SLED | {"derived": SLED["derived"] | {"hull": 7}}]))
    assert sorted(each.hull_threshold for each in all_vehicles(campaign)) == [6, 7]


def test_a_weapon_list_that_replaces_another_lists_weapon_gives_both_values(campaign):
    bring(campaign, a_json=json.dumps([BOMB]))
    report = bring(campaign, b_json=json.dumps([BOMB | {"damage": 9}]))
    assert report.replaced == ["Stun bomb in the library · Damage: was 8 here, is now 9"]
    assert [each.weapon.damage for each in library_items(campaign)] == [9]


def test_two_versions_under_one_key_are_mentioned(campaign):
    report = bring(campaign, a_xml=PILOT, b_xml=PILOT.replace("Left home.", "Came back."))
    assert "Given more than once under one key, and the last counts: Zoë Marr." in report.remarks
    assert named(campaign, "Zoë Marr").story == "Came back."
