from rimward.operations.characters import add_character
from rimward.queries.characters import all_characters
from rimward.rules.characters.character import Character
from tests.helpers.files import ROWS, bring

HEAD = "Name,Type,Brawn,Agility,Wounds,Cool,Melee\n"
BIG, QUICK = HEAD + "Guard,Rival,4,1,14,1,2", HEAD + "Guard,Rival,1,4,9,3,"


def brawns(campaign):
    return sorted(each.characteristics["BR"] for each in all_characters(campaign))


def test_a_namesake_from_another_file_is_another_character(campaign):
    bring(campaign, a_csv=BIG)
    assert bring(campaign, b_csv=QUICK).remarks == ["Another Guard was here already, and stays as it was."]
    assert not bring(campaign, b_csv=QUICK, a_csv=BIG).changed
    assert bring(campaign, c_csv=QUICK.replace(",1,4,9", ",3,4,9")).updated == ["Guard"]
    assert brawns(campaign) == [3, 4]


def test_the_same_file_updates_however_much_has_changed(campaign):
    bring(campaign, a_csv=BIG)
    bring(campaign, a_csv=QUICK)
    assert brawns(campaign) == [1]


def test_a_renamed_file_is_known_by_its_other_names(campaign):
    bring(campaign, a_csv=ROWS)
    report = bring(campaign, b_csv=ROWS.replace("Minion,2,2,5,,1", "Rival,5,9,20,3,"))
    assert (report.added, report.updated) == ([], ["Deckhand"])


def test_one_made_by_hand_stays_and_is_mentioned(campaign):
    add_character(campaign, Character("Guard"))
    assert "Another Guard" in bring(campaign, a_csv=BIG).remarks[0]
    assert brawns(campaign) == [2, 4]
