import json
from dataclasses import replace

import pytest

from rimward.errors import Refusal
from rimward.operations import bestiary as operations
from rimward.operations.bin import restore_from_bin
from rimward.operations.characters import delete_character, edit_character, leave_scene, set_in_scene
from rimward.operations.contests import roll_contest
from rimward.operations.damage import hurt
from rimward.operations.deeds import carry_out
from rimward.operations.encounters import add_encounter, add_in_person
from rimward.operations.library import save_library_entry
from rimward.operations.rolls import roll_check
from rimward.operations.vehicles import add_vehicle, edit_vehicle
from rimward.queries.bestiary import bestiary
from rimward.queries.bin import binned
from rimward.queries.characters import cast, character, everyone, scene, stock_cards
from rimward.queries.library import catalogue
from rimward.queries.unused_imports import unused_imports
from rimward.queries.vehicles import vehicle, vehicles
from rimward.rules.bestiary.finding import Order, Wanted, found, labels_of
from rimward.rules.characters.character import Kind
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.command.deeds import Act, Deed
from rimward.rules.vehicles.vehicle import Vehicle
from tests.helpers.bestiary import ENTRIES, stock_up
from tests.helpers.files import BOMB, GUARD, PILOT, ROWS, SKIFF, bring, named
from tests.helpers.fixtures import add


def names(things):
    return [each.name for each in things]


@pytest.fixture
def fence(campaign):
    stock_up(campaign)
    return named(campaign, "Fence")


def test_which_imports_are_stock(campaign):
    bring(campaign, pilot_xml=PILOT, guard_xml=GUARD, skiff_xml=SKIFF, rows_csv=ROWS)
    assert names(bestiary(campaign)) == ["Gate guard", "Skiff"]
    assert names(everyone(campaign)) == ["Zoë Marr", "Deckhand", "Renée", "Gate guard"]
    assert (len(cast(campaign)), vehicles(campaign)) == (3, ())


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        (Wanted("rival underworld"), ["Debt collector", "Fence"]),
        (Wanted("rivals coerc", order=Order.SOAK), ["Customs sergeant", "Debt collector"]),
        (Wanted(tag="underworld", order=Order.ATTACK), ["Fence", "Debt collector", "Alley cutter"]),
        (Wanted(source="LOW", tier="minion"), ["Alley cutter"]),
        (Wanted(skill="Negotiation"), ["Fence"]),
        (Wanted("vehicle"), ["Sled"]),
    ],
)
def test_filters_and_orders(campaign, fence, wanted, expected):
    assert names(found(bestiary(campaign), wanted)) == expected
    assert labels_of(bestiary(campaign), "tags") == [("law", 1), ("underworld", 3)]


def test_play_falls_on_one_copy_and_is_undone_with_it(campaign, fence):
    cards = stock_cards(campaign)
    for _ in range(2):
        carry_out(campaign, Deed(Act.WOUNDS, (fence.id,), 3))
    rolled = roll_check(campaign, CheckPlan(Approach(fence.id, "NEG"), 2))
    (copy,) = scene(campaign)
    assert (copy.name, copy.wounds, copy.stock, rolled.about) == ("Fence", 6, False, (copy.id,))
    assert character(campaign, fence.id) == fence and stock_cards(campaign) is cards
    for _ in range(3):
        campaign.undo()
    assert cast(campaign) == ()


def test_a_contest_a_seat_and_an_encounter_take_copies(campaign, fence):
    plans = [CheckPlan(Approach(who, "NEG")) for who in (add(campaign, "Kessa"), fence.id)]
    assert fence.id not in roll_contest(campaign, "", plans).about
    ship = add_vehicle(campaign, Vehicle("Tug"))
    assert (
        edit_vehicle(campaign, ship.id, "pilot", lambda old: replace(old, pilot=fence.id)).pilot
        == scene(campaign)[0].id
    )
    add_in_person(campaign, add_encounter(campaign, "Raid").id, fence.id)
    assert character(campaign, fence.id) == fence


def test_the_original_cannot_be_harmed(campaign, fence):
    with pytest.raises(Refusal, match="bestiary's original"):
        hurt(campaign, fence.id, 2)
    with pytest.raises(Refusal, match="bestiary's original"):
        edit_vehicle(campaign, bestiary(campaign)[-1].id, "hull", lambda old: replace(old, hull_trauma=1))


def test_a_copy_goes_to_the_bin_with_the_scene_unless_it_was_named(campaign, fence):
    for _ in range(2):
        set_in_scene(campaign, fence.id, True)
    first, second = scene(campaign)
    edit_character(campaign, first.id, "name", lambda old: replace(old, name="Old Mirrel"))
    assert (leave_scene(campaign, first.id), leave_scene(campaign, second.id)) == (False, True)
    assert names(cast(campaign)) == ["Old Mirrel"]


def test_an_import_leaves_an_entry_where_the_gm_moved_it(campaign, fence):
    sled = bestiary(campaign)[-1].id
    for each in (fence.id, sled):
        operations.move_out_of_bestiary(campaign, each)
    assert not stock_up(campaign).changed
    changed = [each | {"description": "Newer"} for each in ENTRIES]
    assert len(bring(campaign, stock_json=json.dumps(changed)).updated) == 5
    assert names(cast(campaign)) == ["Fence"] and not vehicle(campaign, sled).stock


def test_any_npc_moves_in_healed_but_not_a_pc_or_a_combatant(campaign):
    kessa, thug, boss = (
        add(campaign, "Kessa"),
        add(campaign, "Thug", Kind.RIVAL),
        add(campaign, "Boss", Kind.RIVAL),
    )
    add_in_person(campaign, add_encounter(campaign, "Raid").id, boss)
    for who, why in ((kessa, "player character"), (boss, "has a place")):
        with pytest.raises(Refusal, match=why):
            operations.move_to_bestiary(campaign, who)
    hurt(campaign, thug, 2)
    set_in_scene(campaign, thug, True)
    operations.move_to_bestiary(campaign, thug)
    assert (names(bestiary(campaign)), scene(campaign), character(campaign, thug).wounds) == (["Thug"], (), 0)


def test_a_deleted_entry_comes_back_to_the_bestiary(campaign, fence):
    before = bestiary(campaign)
    delete_character(campaign, fence.id)
    assert "Fence" not in names(bestiary(campaign))
    restore_from_bin(campaign, binned(campaign)[0].id)
    assert bestiary(campaign) == before


def test_only_unused_imports_are_moved_and_in_one_step(campaign, fence):
    for each in bestiary(campaign):
        operations.move_out_of_bestiary(campaign, each.id)
    add(campaign, "Home-made", Kind.RIVAL)
    roll_check(campaign, CheckPlan(Approach(fence.id, "NEG"), 2))
    edit_character(
        campaign, named(campaign, "Debt collector").id, "notes", lambda old: replace(old, gm_notes="Spy")
    )
    assert names(unused_imports(campaign)) == ["Alley cutter", "Customs sergeant", "Sled"]
    assert operations.move_unused_imports(campaign, [named(campaign, "Alley cutter").id]) == 2
    assert names(bestiary(campaign)) == ["Customs sergeant", "Sled"]
    campaign.undo()
    assert bestiary(campaign) == ()


def test_near_duplicates_are_one_entry_and_both_keys_still_lead_somewhere(campaign):
    bring(campaign, weapons_json=json.dumps([BOMB]))
    better = Item("Stun Bomb", kind=ItemKind.WEAPON, key="SBOMB", source_key="oggdude:weapon:SBOMB")
    save_library_entry(campaign, better)
    offered = catalogue(campaign)
    assert [each.name for each in offered.items if "stun bomb" in each.name.lower()] == ["Stun Bomb"]
    assert offered.find("items", "own:stunbomb").name == "Stun bomb"
