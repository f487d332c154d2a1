import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from rimward.operations.game_sessions import end_session, start_session
from rimward.operations.log import add_note
from rimward.queries.game_sessions import game_sessions
from rimward.queries.log import latest
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.shell.screens import JOURNAL
from tests.helpers.driving import (
    click,
    click_row,
    find,
    menu,
    pick,
    popover,
    press,
    reads,
    settle,
    shortcut,
    shown,
    type_into,
)


@pytest.fixture
def screen(window):
    click(window, "Kessa")
    shortcut(window, "Ctrl+R")
    type_into(window, "Add a note", "The <b>Hutt</b> lies")
    click(window, "Journal")
    click_row(window.go(JOURNAL).contents, "The whole log")
    return window.go(JOURNAL).log


def test_searching_and_filtering(screen):
    type_into(screen, "Search the log", "HUT", enter=False)
    assert [each.note for each in screen.list.values] == ["The <b>Hutt</b> lies"]
    assert "private" in reads(screen)
    type_into(screen, "Search the log", "", enter=False)
    pick(screen, "Filter by character", "Kessa")
    assert [each.kind for each in screen.list.values] == ["roll"]
    pick(screen, "Filter by kind", "Note")
    assert not screen.list.values


def test_a_note_is_edited_shared_deleted_and_brought_back(window, screen):
    click_row(screen.list, "Hutt")
    type_into(screen.entry, "Note", "The Hutt is honest")
    click(screen, "Shared")
    click_row(screen.list, "Kessa")
    (note,) = latest(window.campaign, 1)
    assert (note.note, note.is_secret) == ("The Hutt is honest", False)
    click_row(screen.list, "honest")
    click(screen, "Delete the note")
    assert "honest" not in reads(screen) and screen.entry is None
    shortcut(window, "Ctrl+Z")
    assert "honest" in reads(screen)


def test_a_pause_in_typing_keeps_the_space_and_the_cursor(screen):
    click_row(screen.list, "Hutt")
    field = type_into(screen.entry, "Note", "One ")
    field.commit()
    QTest.keyClicks(field, "two")
    assert field.toPlainText() == "One two"


def test_it_reads_on_as_it_is_scrolled_and_keeps_its_place(window, screen):
    with window.campaign.step("Many"):
        for number in range(70):
            add_note(window.campaign, f"Clue {number}")
    assert len(screen.list.values) == 30
    for _ in range(4):
        press(screen.list, Qt.Key.Key_End)
    assert len(screen.list.values) == 72
    position = screen.list.verticalScrollBar().value()
    click(screen, "Hidden from players")
    assert latest(window.campaign, 99)[-1].is_secret
    assert screen.list.verticalScrollBar().value() == position


@pytest.mark.parametrize("reader", ["For the players", "For the GM"])
def test_exporting(window, screen, tmp_path, monkeypatch, reader):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "night"), ""))
    menu(window, "Export a session")
    click(popover(), reader)
    settle()
    text = (tmp_path / "night.md").read_text(encoding="utf-8")
    assert "Kessa" in text and ("Hutt" in text) == (reader == "For the GM")


def test_a_session_has_its_own_entries_and_recap(window, screen):
    start_session(window.campaign, [], "Landfall")
    add_note(window.campaign, "They land")
    end_session(window.campaign, 0, "", "A rough night")
    click_row(window.go(JOURNAL).contents, "Session 1 · Landfall")
    assert "They land" in reads(screen) and "Hutt" not in reads(screen)
    assert find(screen, "Recap").toPlainText() == "A rough night"
    type_into(screen, "Recap", "A long night")
    click_row(window.go(JOURNAL).contents, "Outside sessions")
    assert "Hutt" in reads(screen) and "They land" not in reads(screen)
    assert game_sessions(window.campaign)[0].recap == "A long night"


def test_an_entry_is_shown_to_one_player_and_is_in_only_their_markdown(window, tmp_path, monkeypatch):
    add_note(window.campaign, "You know the guard.")
    screen = window.go(JOURNAL).show_log()
    click_row(shown(screen, RunList)[-1], "You know the guard.")
    pick(screen, "Only for one player", "Brakka")
    assert "Only Brakka" in reads(screen)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "told.md"), ""))
    for name, is_told in (("Brakka", True), ("Kessa", False)):
        screen.export()
        click(popover(), "For one player…")
        type_into(popover(), "Type to search", name)
        assert ("You know the guard" in (tmp_path / "told.md").read_text(encoding="utf-8")) is is_told
