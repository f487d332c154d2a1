import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from rimward.queries.characters import character, party
from rimward.queries.log import latest
from rimward.storage.backup_folders import backups_folder
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.shell.actions import User
from rimward.ui.shell.screens import TABLE
from tests.helpers.checking import astrogation, pool
from tests.helpers.driving import ACTIONS, click, find, menu, pick, popover, press, reads, shortcut, type_into


def test_a_newcomer_plays_quits_and_finds_it_all_there(open_window):
    window = open_window()
    click(window, "Open The Long Debt")
    astrogation(window)
    pick(window, "Add a helper", "tolo")
    click(window, "Roll")
    click(window, "Contest")
    click(window, "Roll all")
    click(window, "Table")
    table = window.go(TABLE)
    before = reads(table.log), reads(table.rolls), table.rolls.stage.trays[0].top_faces()
    window.close()

    table = open_window().go(TABLE)
    assert len(table.log.list.values) == 2
    assert (reads(table.log), reads(table.rolls), table.rolls.stage.trays[0].top_faces()) == before


def test_a_new_level_opens_a_bubble_which_is_filled_and_rolled_with_help(window):
    kessa = next(each.id for each in party(window.campaign) if each.name == "Kessa Varn")
    pick(window, "More for Kessa Varn", "sheet")
    bubbles = find(window, "Astrogation bubbles")

    def fill_fourth():
        QTest.mouseClick(bubbles, Qt.MouseButton.LeftButton, pos=bubbles.place(4).center().toPoint())

    fill_fourth()
    assert "level 3" in current_message(window)
    assert character(window.campaign, kessa).ranks["ASTRO"] == 3
    click(window, "Raise Level")
    fill_fourth()
    click(window, "Roll Astrogation")
    assert pool(window) == "yyggpp"
    pick(window, "Add a helper", "tolo")
    click(window, "Roll")
    assert str(latest(window.campaign, 1)[0].record.rolls[0].pool) == "yyygpp"


def test_undo_and_redo_go_by_name_and_never_reroll(window):
    astrogation(window)
    click(window, "Roll")
    rolled = latest(window.campaign, 5)
    assert "Undo: Roll Kessa Varn · Astrogation" in [item.text() for item in window.menu_items.values()]
    shortcut(window, "Ctrl+Z")
    assert window.go(TABLE).rolls.headline.text() == "Ready"
    shortcut(window, "Ctrl+Y")
    assert latest(window.campaign, 5) == rolled


def test_the_table_lets_go_of_a_deleted_character(window):
    astrogation(window)
    pick(window, "Add a helper", "tolo")
    pick(window, "More for Tolo-9", "sheet")
    click(window, "Delete")
    click(window, "Table")
    assert pool(window) == "yygppp"


def test_a_file_that_is_no_campaign_changes_nothing(window, tmp_path):
    other = tmp_path / "letter.rimward"
    other.write_text("Dear Kessa, " * 50)
    window.open_file(other)
    assert current_message(window) == "Cannot open letter.rimward: it is not a Rimward campaign."
    assert window.campaign.path.name == "narrative.rimward"
    assert other.read_text() == "Dear Kessa, " * 50


def test_a_vanished_campaign_leads_to_the_welcome_screen(window, open_window):
    path = window.campaign.path
    window.close()
    window.backup_timer.job.result()
    shutil.rmtree(backups_folder())
    path.unlink()
    again = open_window()
    assert not again.has_campaign
    assert "no such file" in current_message(again)


def test_a_note_goes_into_the_log(window):
    type_into(window, "Add a note", "The bay number is <b>94</b>")
    assert "The bay number is <b>94</b>" in window.go(TABLE).log.list.row_text(0)


@pytest.mark.parametrize("skip", ["key", "click", "wait"])
def test_the_result_is_stored_first_and_shown_when_the_dice_land(window, qtbot, skip):
    window.settings.change(animate=True)
    table = window.go(TABLE)
    roll = find(window, "Roll")
    click(roll)
    (entry,) = latest(window.campaign, 5)
    assert (table.log.list.values, table.rolls.headline.text()) == ((), "Rolling…")
    if skip == "key":
        press(roll, Qt.Key.Key_Space)
    elif skip == "click":
        click(table.rolls.stage.trays[0])
    else:
        qtbot.waitUntil(lambda: not window.context.presenter.is_holding, timeout=30_000)
    assert table.log.list.values == (entry,)
    assert table.rolls.stage.trays[0].top_faces() == list(entry.record.rolls[0].faces)


def test_the_window_takes_input_while_the_dice_roll(window):
    window.settings.change(animate=True)
    astrogation(window)
    click(window, "Roll")
    click(window, "Easy")
    assert pool(window) == "yygp"


def test_the_shortcut_sheet_lists_every_shortcut_and_none_clash(window):
    menu(window, "Keyboard shortcuts")
    sheet = reads(popover())
    assert all(action.label in sheet for action in ACTIONS if action.keys and User.GM in action.users)
    keys = [keys for action in ACTIONS for keys in action.keys]
    assert len(keys) == len(set(keys))


def test_nothing_makes_a_view_give_the_result_away(window):
    window.settings.change(animate=True)
    table = window.go(TABLE)
    type_into(window, "Command bar", "kes astro hard")
    window.settings.change(show_odds=False)
    table.log.refresh_if_shown()
    assert (table.log.list.values, table.rolls.headline.text()) == ((), "Rolling…")
    window.context.presenter.land()
    assert len(table.log.list.values) == 1
    assert "%" not in reads(window)


def test_the_roll_shortcut_uses_the_whole_typed_line(window):
    bar = type_into(window, "Command bar", "kes astro hard = 7s", enter=False)
    press(bar, Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    assert window.go(TABLE).rolls.detail.text() == "7 Success"


def test_every_menu_fits_a_small_laptop(window):
    assert max(each.sizeHint().height() for each in window.menuBar().findChildren(QMenu)) <= 560


@pytest.mark.parametrize("screen", ["Race", "Encounter", "Journal"])
def test_the_roll_shortcut_never_rolls_a_check_that_is_out_of_sight(window, screen):
    click(window, screen)
    shortcut(window, "Ctrl+R")
    assert current_message(window) == "There is nothing to roll on this screen just now."
    assert latest(window.campaign, 1) == ()


def test_a_crowded_screen_never_pushes_the_window_larger(window):
    window.go(TABLE).check.setMinimumHeight(900)
    click(window, "Roll")
    assert window.size().toTuple() == (1366, 768)
