from PySide6.QtCore import Qt

from rimward.operations.library import save_library_entry
from rimward.queries.characters import character
from rimward.queries.library import library_items, library_talents
from rimward.rules.characters.talent import Talent
from rimward.ui.screens.library.screen import LibraryScreen
from tests.helpers.driving import click, click_row, pick, press, reads, type_into
from tests.helpers.fixtures import add


def test_an_entry_is_made_given_and_removed_without_touching_the_copy(show, campaign):
    kessa = add(campaign, "Kessa")
    screen = show(LibraryScreen, campaign)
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
    screen = show(LibraryScreen, campaign)
    click_row(screen.list, "Grit")
    type_into(screen, "Its name", "Abiding Grit", enter=False)
    click_row(screen.list, "Gearhead")
    assert screen.current.name == screen.list.current.name == "Gearhead"
    assert [each.name for each in library_talents(campaign)] == ["Abiding Grit", "Élan", "Gearhead"]
    press(type_into(screen, "Search the library", "ela", enter=False), Qt.Key.Key_Down)
    assert screen.current.name == "Élan"
    click(screen, "Weapons")
    assert "0 entries" in reads(screen)
