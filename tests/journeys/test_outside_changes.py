"""The file changes, goes or is read-only while the window has it open."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from rimward.operations.characters import delete_character, edit_character
from rimward.operations.log import add_note
from rimward.queries.log import latest
from rimward.rules.games import NARRATIVE
from rimward.storage import copies
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.shell.safety import watch
from rimward.ui.shell.screens import CHARACTERS, screens_of
from tests.formats.examples import HERE
from tests.helpers.contents import contents
from tests.helpers.driving import click, dialog, find, menu, pick, reads, settle, type_into
from tests.helpers.files import named
from tests.helpers.mishaps import (
    ARRIVALS,
    from_another_computer,
    moves_an_open_file,
    overwrite,
    read_only,
    rescued_beside,
)


def idle(window):
    for _ in range(2):
        window.watch.poll()
    settle()


def changed(name, **changes):
    def change(other):
        edit_character(other, named(other, name).id, "sheet", lambda old: replace(old, **changes))

    return change


def arrives(window, change, arrive=overwrite):
    arrive(window.campaign.path, data := from_another_computer(window.campaign.path, change))
    return data


@pytest.fixture
def quick_polls(monkeypatch):
    monkeypatch.setattr(watch, "_POLL_MS", 50)


@pytest.mark.parametrize("arrive", ARRIVALS)
def test_the_window_reloads_by_itself_and_says_so(quick_polls, window, qtbot, arrive):
    pick(window, "More for Kessa Varn", "sheet")
    theirs = arrives(window, changed("Kessa Varn", concept="Changed elsewhere"), arrive)
    qtbot.waitUntil(lambda: "has been reloaded" in reads(window), timeout=60_000)
    assert (find(window, "Concept").text(), window.campaign.path.read_bytes()) == (
        "Changed elsewhere",
        theirs,
    )
    click(window, "Dismiss")
    assert "has been reloaded" not in reads(window)


def test_one_click_writes_nothing_over_it_and_what_was_here_can_be_opened(window):
    path = window.campaign.path
    theirs = from_another_computer(path, lambda other: add_note(other, "From the laptop"))
    type_into(window, "Add a note", "From the desk")
    overwrite(path, theirs)
    click(window, "Roll")
    assert "Your last action was not made" in current_message(window)
    assert path.read_bytes() == theirs and "From the laptop" in reads(window)
    click(window, "Roll")
    assert len(latest(window.campaign, 5)) == 2
    click(window, "Open what was here")
    assert [window.campaign.path] == rescued_beside(path) and "From the desk" in reads(window)


def test_every_screen_follows_a_file_of_another_evening(open_window, tmp_path):
    window = open_window(Path(shutil.copy(HERE / "campaign-2.rimward", tmp_path)))
    for screen in screens_of(NARRATIVE):
        window.go(screen)
    window.go(CHARACTERS).show_character(sela := named(window.campaign, "Sela Dunmar").id)
    arrives(window, lambda other: delete_character(other, sela))
    idle(window)
    assert "Sela Dunmar" not in reads(window.go(CHARACTERS))
    assert all(reads(window.go(screen)) for screen in screens_of(NARRATIVE))


@pytest.mark.parametrize("theirs", [{"credits": 777}, {"gm_notes": "Theirs"}])
def test_typing_goes_on_top_of_the_newer_sheet_and_never_over_its_text(window, theirs):
    pick(window, "More for Brakka", "sheet")
    click(window, "GM notes")
    data = from_another_computer(window.campaign.path, changed("Brakka", **theirs))
    field = type_into(window, "GM notes", "Mine")
    overwrite(window.campaign.path, data)
    field.commit()
    settle()
    if "gm_notes" in theirs:
        assert named(window.campaign, "Brakka").gm_notes == "Theirs"
        click(window, "Review…")
        click(dialog(), "Keep both")
        assert field.toPlainText() == named(window.campaign, "Brakka").gm_notes == "Theirs\n\nMine"
    else:
        assert (named(window.campaign, "Brakka").credits, named(window.campaign, "Brakka").gm_notes) == (
            777,
            "Mine",
        )
    assert "Not saved yet" not in reads(window)


def test_a_half_copied_file_is_neither_called_damaged_nor_backed_up(window):
    path = window.campaign.path
    theirs = from_another_computer(path, lambda other: add_note(other, "From the laptop"))
    overwrite(path, theirs[:9000])
    window.backup_timer.back_up()
    idle(window)
    assert "Kessa Varn" in reads(window.go(CHARACTERS)) and "half copied" in reads(window)
    assert (QApplication.activeModalWidget(), window.backup_timer.job) == (None, None)
    overwrite(path, theirs)
    idle(window)
    assert "half copied" not in reads(window) and latest(window.campaign, 1)[0].note == "From the laptop"


@moves_an_open_file
def test_play_and_typing_go_on_in_a_copy_of_a_deleted_file(window):
    pick(window, "More for Kessa Varn", "sheet")
    (path := window.campaign.path).unlink()
    type_into(window, "Concept", "Typed too late")
    assert "was moved or deleted" in reads(window)
    click(window, "Carry on in a copy")
    assert [window.campaign.path] == rescued_beside(path) == [window.settings.now.reopen]
    assert "rescued" in window.windowTitle() and "Not saved yet" not in reads(window)
    assert named(window.campaign, "Kessa Varn").concept == "Typed too late"


@pytest.mark.parametrize("how", ["Close the campaign", "Quit"])
def test_closing_rescues_what_was_overwritten_and_says_so(window, how):
    before = (path := window.campaign.path).read_bytes()
    click(window, "Roll")
    expected = contents(path)
    overwrite(path, before)
    menu(window, how)
    (rescued,) = rescued_beside(path)
    assert (contents(rescued), path.read_bytes(), window.has_campaign) == (expected, before, False)
    assert rescued.name in reads(window)
    if how == "Quit":
        click(dialog(), "Quit")
        assert not window.isVisible()


def test_closing_asks_where_to_save_if_no_folder_has_room(window, tmp_path, monkeypatch):
    before = (path := window.campaign.path).read_bytes()
    click(window, "Roll")
    overwrite(path, before)
    with monkeypatch.context() as full:
        full.setattr(copies, "copy_to", lambda *_: Path(tmp_path, "no", "room").touch())
        window.close()
    assert window.has_campaign and "The campaign is not saved" in reads(dialog())
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(tmp_path / "usb"), ""))
    click(dialog(), "Save a copy…")
    with Campaign(tmp_path / "usb.rimward") as copy:
        assert (len(latest(copy, 5)), window.isVisible()) == (1, False)


def test_a_read_only_campaign_opens_for_reading_and_says_so(open_window, tmp_path):
    before = (path := Path(shutil.copy(HERE / "evening-1.rimward", tmp_path))).read_bytes()
    with read_only(path):
        window = open_window(path)
        assert "evening-1.rimward is open for reading only" in reads(window)
        assert "Sela Dunmar" in reads(window.go(CHARACTERS))
        click(window, "Duplicate")
        assert "read-only" in current_message(window)
        click(window, "Carry on in a copy")
        click(window, "Duplicate")
    assert "for reading only" not in reads(window) and window.campaign.undo_name.startswith("Duplicate")
    assert path.read_bytes() == before
