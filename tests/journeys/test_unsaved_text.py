"""Text that cannot be saved stays its owner's, and is never dropped unasked."""

import pytest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QPlainTextEdit

from rimward.operations.belongings import SheetList, save_belonging
from rimward.operations.encounters import add_encounter
from rimward.operations.game_sessions import end_session, start_session
from rimward.operations.library import save_library_entry
from rimward.operations.log import add_note, rename_note, set_note
from rimward.operations.pages import add_page
from rimward.operations.vehicles import add_vehicle
from rimward.queries.characters import character
from rimward.queries.encounters import encounter
from rimward.queries.game_sessions import game_sessions
from rimward.queries.library import library
from rimward.queries.log import entry, latest
from rimward.queries.pages import find_page
from rimward.queries.vehicles import vehicle
from rimward.rules.characters.character import ObligationOrDuty
from rimward.rules.characters.item import Item
from rimward.rules.games import GameKey
from rimward.rules.text import MAX_TEXT
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets import drafts
from rimward.ui.parts.owners import with_id
from rimward.ui.shell.screens import CHARACTERS, ENCOUNTER, JOURNAL, LIBRARY, VEHICLES
from tests.helpers.driving import click, click_row, dialog, find, menu, popover, reads, shown, type_into
from tests.helpers.fixtures import add
from tests.helpers.mishaps import fail_writes

OWNERS = ("Brakka", "Kessa")


# Each of these makes the owner of a name, and gives how to turn to it and how to read it.
def a_character(window, name, tab=None):
    who = add(window.campaign, name)

    def turn():
        click_row(window.go(CHARACTERS).roster, name)
        if tab:
            click(window, tab)

    return turn, lambda: character(window.campaign, who)


def on_the_tab(tab):
    return lambda window, name: a_character(window, name, tab)


def an_item(window, name):
    campaign, item = window.campaign, Item(f"{name}'s rope")
    who = window.go(CHARACTERS).current or add(campaign, "Tolo")
    save_belonging(campaign, who, SheetList.ITEMS, item)

    def turn():
        click(window, "Gear")
        click(window, f"Edit {item.name}")

    return turn, lambda: with_id(character(campaign, who).items, item.id)


def an_obligation(window, name):
    turn, read = a_character(window, name, "Story")
    save_belonging(window.campaign, read().id, SheetList.OBLIGATIONS, ObligationOrDuty("Debt"))
    return turn, lambda: read().obligations[0]


def a_library_entry(window, name):
    save_library_entry(window.campaign, item := Item(name))
    return (
        lambda: click_row(window.go(LIBRARY).definitions.list, name),
        lambda: with_id(list(library(window.campaign)), item.id),
    )


def a_vehicle(window, name):
    ship = add_vehicle(window.campaign, Vehicle(name))
    return lambda: click_row(window.go(VEHICLES).list, name), lambda: vehicle(window.campaign, ship.id)


def an_encounter(window, name):
    fight = add_encounter(window.campaign, name)
    return (
        lambda: click_row(find(window.go(ENCOUNTER), "Encounters"), name),
        lambda: encounter(window.campaign, fight.id),
    )


def a_session(window, name):
    start_session(window.campaign, [], name)
    end_session(window.campaign, 0, "", "")
    session = game_sessions(window.campaign)[0]
    return (
        lambda: click_row(window.go(JOURNAL).contents, name),
        lambda: with_id(game_sessions(window.campaign), session.id),
    )


def a_note(window, name):
    rename_note(window.campaign, note := add_note(window.campaign, "A note").id, name)
    set_note(window.campaign, note, "")
    return lambda: click_row(window.go(JOURNAL).show_log().list, name), lambda: entry(window.campaign, note)


def a_page(window, name):
    page = add_page(window.campaign, name).id

    def go():
        click_row(window.go(JOURNAL).contents, name)
        window.go(JOURNAL).page.edit(True)

    return go, lambda: find_page(window.campaign, page)


FIELDS = [
    (on_the_tab("GM notes"), "GM notes", "gm_notes"),
    (on_the_tab("Story"), "Motivation", "motivation"),
    (a_character, "Concept", "concept"),
    (an_item, "Description", "text"),
    (an_obligation, "Details", "text"),
    (a_library_entry, "Description", "text"),
    (a_vehicle, "Notes", "notes"),
    (a_vehicle, "Model", "model"),
    (an_encounter, "Encounter notes", "notes"),
    (a_session, "Recap", "recap"),
    (a_note, "Note", "note"),
    (a_page, "Text", "text"),
]


@pytest.fixture
def window(open_window, campaign):
    campaign.close()
    return open_window(campaign.path)


def text_in(root, name):
    if boxes := [each for each in shown(root, QPlainTextEdit) if each.accessibleName() == name]:
        return boxes[0].toPlainText()
    return find(root, name, QLineEdit).text()


@pytest.mark.parametrize(("make", "name", "field"), FIELDS, ids=[f"{n} {f}" for _, n, f in FIELDS])
def test_refused_text_waits_for_its_owner(window, make, name, field):
    (to_brakka, brakka), (to_kessa, kessa) = (make(window, each) for each in OWNERS)
    to_brakka()
    fail_writes(window.campaign)
    type_into(window, name, "A traitor", enter=False)
    to_kessa()
    assert text_in(window, name) == "" and "Not saved yet" in reads(window)
    to_brakka()
    assert text_in(window, name) == "A traitor"
    to_kessa()
    fail_writes(window.campaign, False)
    click(window, "Review…")
    assert [getattr(each(), field) for each in (brakka, kessa)] == ["A traitor", ""]
    assert text_in(window, name) == "" and "Not saved yet" not in reads(window)


@pytest.fixture
def refused(window):
    """Types in Brakka's GM notes while writes fail, and turns to Kessa. Gives how to read Brakka."""
    (to_brakka, brakka), (to_kessa, _) = (a_character(window, each, "GM notes") for each in OWNERS)
    to_brakka()
    fail_writes(window.campaign)
    type_into(window, "GM notes", "A traitor")
    to_kessa()
    return brakka


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr(drafts, "_RETRY_MS", 50)


def test_it_is_saved_by_itself_once_the_disk_is_mended(quick_retries, window, refused, qtbot):
    fail_writes(window.campaign, False)
    qtbot.waitUntil(lambda: refused().gm_notes == "A traitor", timeout=60_000)
    assert text_in(window, "Name") == "Kessa"


def test_closing_saves_it_if_it_can(window, refused):
    fail_writes(window.campaign, False)
    path, who = window.campaign.path, refused().id
    assert window.close()
    with Campaign(path) as campaign:
        assert character(campaign, who).gm_notes == "A traitor"


@pytest.mark.parametrize("how", ["Close the campaign", "Quit", "New campaign", "another file"])
def test_closing_waits_for_it(window, refused, how, sample_file):
    campaign, who = window.campaign, refused().id
    other = sample_file(GameKey.D20, "other.rimward")

    def close():
        window.open_file(other) if how == "another file" else menu(window, how)

    close()
    assert text_in(dialog(), "What you typed") == "A traitor" and "Brakka: GM notes" in reads(dialog())
    click(dialog(), "Keep the campaign open")
    assert window.campaign is campaign and window.isVisible()
    close()
    click(dialog(), "Try again")
    fail_writes(campaign, False)
    click(dialog(), "Try again")
    with Campaign(campaign.path) as again:
        assert character(again, who).gm_notes == "A traitor"


def test_it_can_be_saved_elsewhere_and_then_discarded(window, refused, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "kept.txt"), ""))
    window.close()
    click(dialog(), "Save as a text file…")
    click(dialog(), "Discard all and close")
    assert (tmp_path / "kept.txt").read_text(encoding="utf-8") == "Brakka: GM notes\n\nA traitor\n"
    assert not window.isVisible()


def test_half_a_note_a_popovers_note_and_a_recap_are_kept_too(window):
    add(window.campaign, "Kessa")
    start_session(campaign := window.campaign, [])
    click(window, "Roll")
    fail_writes(campaign)
    type_into(window, "Add a note", "Half a thou", enter=False)
    click(window, "Note on this roll")
    type_into(popover(), "Note on this roll", "Lucky")
    click(window, "Session 1")
    type_into(dialog(), "Recap", "They got away")
    window.close()
    assert "3 texts could not be saved" in reads(dialog())
    click(dialog(), "Keep the campaign open")
    click(window, "Session 1")
    assert text_in(dialog(), "Recap") == "They got away"
    fail_writes(campaign, False)
    assert window.close()
    with Campaign(campaign.path) as again:
        assert [each.note for each in latest(again, 2)] == ["Half a thou", "Lucky"]
        assert game_sessions(again)[0].recap == "They got away"


def test_a_text_that_is_too_long_waits_to_be_shortened(window):
    (to_brakka, brakka), (to_kessa, kessa) = (a_character(window, each, "Notes") for each in OWNERS)
    to_brakka()
    type_into(window, "Notes", long := "é " * MAX_TEXT)
    to_kessa()
    to_brakka()
    assert text_in(window, "Notes") == long
    type_into(window, "Notes", "Short").commit()
    assert (brakka().notes, kessa().notes, "Not saved yet" in reads(window)) == ("Short", "", False)


def test_text_waits_for_an_owner_who_is_in_the_bin(window):
    turn, ship = a_vehicle(window, "Gull")
    turn()
    type_into(window, "Notes", "é " * MAX_TEXT)
    click(window, "Delete")
    click(window, "Review…")
    assert "no longer in the campaign" in reads(dialog())
    click(dialog(), "Discard it")
    menu(window, "Undo")
    assert (ship().notes, text_in(window, "Notes")) == ("", "")
