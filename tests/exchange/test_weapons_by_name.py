import json

from rimward.operations.library import save_library_entry
from rimward.queries.characters import all_characters
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.weapon import Weapon
from tests.helpers import files


def test_a_weapon_that_no_list_has_takes_the_figures_of_the_data_sets(campaign):
    save_library_entry(
        campaign, Item("Rail Pistol", ItemKind.WEAPON, weapon=Weapon("RANGLT", 8), source_key="x")
    )
    guard = {"name": "Guard", "type": "Rival", "characteristics": {"Brawn": 2}, "weapons": ["Rail pistol"]}
    files.bring(campaign, a_json=json.dumps([guard]))
    (sheet,) = all_characters(campaign)
    assert [each.weapon.damage for each in sheet.items] == [8] and "No stats" not in sheet.import_notes
