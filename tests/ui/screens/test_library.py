from PySide6.QtCore import Qt

from rimward.operations.library import save_library_entry
from rimward.queries.characters import character
from rimward.queries.library import library_items, library_talents
from rimward.rules.characters.talent import Talent
from rimward.rules.games import GameKey
from rimward.ui.screens.library.screen import LibraryScreen
from tests.helpers.driving import click, click_row, pick, press, reads, type_into
from tests.helpers.fixtures import add


def test_an_entry_is_made_given_and_removed_without_touching_the_copy(show, campaign):
    kessa = add(campaign, "Kessa")
    screen = show(LibraryScreen, campaign).definitions
    pick(screen, "New entry", "weapon")
    type_into(screen, "Its name", "Slugthrower")
    pick(screen, "Weapon skill", "light)")
    type_into(screen, "Damage", "4")
    assert "Ranged (Light) · Damage 4" in reads(screen)
    pick(screen, "Give to", "kes")
    (kept,), (owned,) = library_items(campaign), character(campaign, kessa).items
    assert owned.weapon == kept.weapon and owned.id != kept.id
    click(screen, "Remove")
    assert (library_items(campaign), character(campaign, kessa).items) == ((), (owned,))


def test_search_and_choice_by_click_and_key(show, campaign):
    for name in ("Grit", "Gearhead", "Élan"):
        save_library_entry(campaign, Talent(name))
    screen = show(LibraryScreen, campaign).definitions
    click_row(screen.list, "Grit")
    type_into(screen, "Its name", "Abiding Grit", enter=False)
    click_row(screen.list, "Gearhead")
    assert screen.current.name == screen.list.current.name == "Gearhead"
    assert [each.name for each in library_talents(campaign)] == ["Abiding Grit", "Élan", "Gearhead"]
    press(type_into(screen, "Search the library", "ela", enter=False), Qt.Key.Key_Down)
    assert screen.current.name == "Élan"
    click(screen, "Weapons")
    assert "0 entries" in reads(screen)


def test_built_in_talents_are_given_out_and_a_changed_one_takes_their_place(show, campaign):
    kessa, screen = add(campaign, "Kessa"), show(LibraryScreen, campaign).definitions
    type_into(screen, "Search the library", "stalker", enter=False)
    click_row(screen.list, "Stalker Built-in talent ✓ Counted")
    pick(screen, "Give to", "kes")
    assert (character(campaign, kessa).talents[0].key, library_talents(campaign)) == ("STALK", ())
    click(screen, "Change it for this campaign")
    click(screen, "Raise the amount of Boost")
    assert [each.rules[0].amount.n for each in screen.list.values] == [2]
    assert character(campaign, kessa).talents[0].own_rules is None
    click(screen, "Remove")
    assert [each.rules[0].amount.n for each in screen.list.values] == [1]


def test_the_list_follows_an_entry_to_its_new_name(show, campaign):
    with campaign.step("Fill the library"):
        for n in range(30):
            save_library_entry(campaign, Talent(f"Knack {n}x"))
    screen = show(LibraryScreen, campaign).definitions
    pick(screen, "New entry", "talent")
    type_into(screen, "Its name", "Ace")
    assert screen.list.viewport().rect().contains(screen.list.visualRect(screen.list.currentIndex()).center())


def test_a_name_with_ranks_names_the_talent_alone(show, campaign):
    screen = show(LibraryScreen, campaign).definitions
    pick(screen, "New entry", "talent")
    type_into(screen, "Its name", "Stalker 2")
    assert [(each.name, each.key, each.ranks) for each in library_talents(campaign)] == [
        ("Stalker", "STALK", 1)
    ]


def test_remove_takes_the_attachment_that_is_open_and_leaves_its_item(show, campaign):
    screen = show(LibraryScreen, campaign).definitions
    pick(screen, "New entry", "weapon")
    click(screen, "Add an attachment")
    assert library_items(campaign)[0].attachments
    click(screen, "Remove")
    assert [each.attachments for each in library_items(campaign)] == [()]


def test_the_d20_library_has_no_talents(show, make_campaign):
    assert "0 entries" in reads(show(LibraryScreen, make_campaign(GameKey.D20)))
