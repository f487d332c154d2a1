"""Pasting a stat block, and an NPC from a few words."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from rimward.queries.characters import everyone
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.shell.screens import CHARACTERS
from tests.helpers.driving import click, find, menu, popover, press, reads, shortcut, type_into
from tests.helpers.files import named
from tests.helpers.stat_blocks import D20_BLOCK, TOLL_KEEPER

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
RAT = "DOCK RAT [MINION]\n2 2 1 2 1 1\n2 4 0 0\nSkills (group only): Cybernetics, <b>Juggling</b>.\n"


@pytest.fixture(autouse=True)
def empty_clipboard(qapp):
    QApplication.clipboard().clear()
    yield
    QApplication.clipboard().clear()


def cast(window):
    return {each.name: each for each in everyone(window.campaign)}


def test_copied_blocks_are_previewed_and_added_in_one_step(window):
    before, book = cast(window), window.context.book
    QApplication.clipboard().setText(TOLL_KEEPER + RAT)
    shortcut(window, "Ctrl+Shift+V")
    text = find(popover(), "Stat block", QPlainTextEdit)
    text.paste()
    assert "All of it is understood. 1 other block has notes." in reads(popover())
    click(popover(), "Next stat block")
    assert "Skill <b>Juggling</b>" in reads(popover())
    press(text, Qt.Key.Key_Return, CTRL)
    assert cast(window).keys() - before.keys() == {"Toll Keeper", "Dock Rat"}
    assert window.go(CHARACTERS).current == named(window.campaign, "Toll Keeper").id
    assert named(window.campaign, "Dock Rat").group_skills == ("CYBER",)
    menu(window, "Undo")
    assert (cast(window), window.context.book) == (before, book)


def test_typing_is_previewed_and_outlives_the_popover(window, qtbot):
    window.go(CHARACTERS)
    click(window, "Paste a stat block")
    assert not find(popover(), "Add").isEnabled()
    type_into(popover(), "Stat block", D20_BLOCK)
    qtbot.waitUntil(lambda: "It is for another game" in reads(popover()))
    popover().close()
    QApplication.clipboard().clear()
    click(window, "Paste a stat block")
    assert find(popover(), "Stat block", QPlainTextEdit).toPlainText() == D20_BLOCK


def test_a_d20_block_goes_into_the_scene_and_a_namesake_is_numbered(d20_window):
    for _ in range(2):
        menu(d20_window, "Paste a stat block")
        type_into(popover(), "Stat block", D20_BLOCK)
        press(find(popover(), "Stat block", QPlainTextEdit), Qt.Key.Key_Return, CTRL | SHIFT)
    assert cast(d20_window)["Oda Rusk"].in_scene
    assert current_message(d20_window) == "Oda Rusk 2 joined the scene."


def test_a_quick_npc_by_keys(window):
    before = cast(window)
    shortcut(window, "Ctrl+Shift+I")
    words = type_into(popover(), "A few words", "rival grumpy rodian slicer", enter=False)
    assert "Not used: grumpy." in reads(popover())
    first = (field := find(popover(), "Name", QLineEdit)).text()
    press(words, Qt.Key.Key_Down)
    assert (name := field.text()) != first
    press(words, Qt.Key.Key_Return, SHIFT)
    assert cast(window)[name].in_scene
    assert named(window.campaign, name).ranks["COMP"] == 2
    menu(window, "Undo")
    assert cast(window) == before


def test_a_quick_group_by_clicks(window):
    window.go(CHARACTERS)
    click(window, "Quick NPC")
    type_into(popover(), "A few words", "400 dock thugs", enter=False)
    assert "must be from 1 to 99" in reads(popover())
    type_into(popover(), "Name", "The Rats", enter=False)
    type_into(popover(), "A few words", "4 rival dock thugs", enter=False)
    click(popover(), "Minion")
    click(popover(), "Add")
    rats = named(window.campaign, "The Rats")
    assert (rats.group_size, window.go(CHARACTERS).current) == (4, rats.id)


def test_several_d20_npcs_each_have_a_name(d20_window):
    before = cast(d20_window)
    menu(d20_window, "Quick NPC")
    type_into(popover(), "A few words", "3 level 2 guards")
    assert [named(d20_window.campaign, each).level for each in cast(d20_window).keys() - before] == [2, 2, 2]
    assert d20_window.campaign.undo_name == "Add 3 NPCs"


@pytest.mark.parametrize(("typed", "field"), [("quick npc", "A few words"), ("paste a stat", "Stat block")])
def test_the_command_bar_opens_both(window, typed, field):
    shortcut(window, "Ctrl+K")
    QTest.keyClicks(bar := QApplication.focusWidget(), typed)
    press(bar, Qt.Key.Key_Return)
    assert find(popover(), field) is popover().focusWidget()
