import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QTextTable
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rimward.operations.bin import restore_from_bin
from rimward.operations.fights import roll_initiative
from rimward.operations.page_files import export_pages
from rimward.queries.bin import binned
from rimward.queries.characters import party
from rimward.queries.encounters import running_encounter
from rimward.queries.log import latest
from rimward.queries.page_play import blocks_of
from rimward.queries.pages import find_page, pages, pictures
from rimward.rules.players.pages import public_blocks
from rimward.ui.parts.pages.text import PageText
from rimward.ui.shell.screens import ENCOUNTER, JOURNAL, TABLE
from tests.helpers.driving import (
    click,
    click_row,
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

pytestmark = pytest.mark.opens_blank


def turn_to(window, name):
    screen = window.go(JOURNAL)
    click_row(screen.contents, name)
    return screen


def written(window, text, name="Mine"):
    shortcut(window, "Ctrl+Shift+J")
    screen = window.go(JOURNAL)
    type_into(screen.page, "Title", name)
    screen.page.writing.field.insertPlainText(text)
    click(screen.page, "Done")
    return screen


def click_link(text, words):
    cursor = text.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 1)
    text.setTextCursor(cursor)
    QTest.mouseClick(text.viewport(), Qt.MouseButton.LeftButton, pos=text.cursorRect(cursor).center())
    settle()


def stored(window, name):
    return next(each for each in pages(window.campaign) if each.name == name)


def test_a_name_is_completed_and_its_link_outlasts_a_renaming(window):
    shortcut(window, "Ctrl+Shift+J")
    screen = window.go(JOURNAL)
    type_into(screen.page, "Title", "Debts")
    field = QApplication.focusWidget()
    QTest.keyClicks(field, "Ask @ska")
    press(field, Qt.Key.Key_Return)
    QTest.keyClicks(field, " first.")
    press(field, Qt.Key.Key_Escape)
    assert stored(window, "Debts").text == "Ask @Juno Skarn first."

    click_link(screen.page.view.text, "Juno Skarn")
    type_into(window, "Name", "Juno Vale")
    assert turn_to(window, "Debts").page.view.text.toPlainText() == "Ask Juno Vale first."
    click(screen.page, "Edit")
    assert field.toPlainText() == "Ask @Juno Vale first."


def test_a_check_is_set_up_for_the_likeliest_with_the_page_beside_it(window):
    click(turn_to(window, "2 Bay Nine"), "Hard Stealth")
    table = window.go(TABLE)
    check = table.check.draft.check
    assert (check.leader.name, check.plan.approach.skill, check.plan.difficulty) == ("Kessa Varn", "STEAL", 3)
    assert table.side.page.isVisible() and not table.log.isVisible()
    click(table.side.page, "Average Mechanics")
    assert table.check.draft.check.leader.name == "Tolo-9"
    click(table.side.page, "Close the page")
    assert table.log.isVisible()


def test_an_encounter_starts_from_its_page_which_stays_beside_the_fight(window):
    click(turn_to(window, "2 Bay Nine"), "Start Repossession at Bay Nine")
    assert running_encounter(window.campaign) and window.go(ENCOUNTER).fight.isVisible()
    assert "Under way" in reads(window)
    roll_initiative(window.campaign)
    click(window, "Hard Stealth")
    assert window.go(ENCOUNTER).fight.check.draft.plan.approach.skill == "STEAL"


def test_a_passage_goes_to_the_player_screen_until_dice_are_thrown(window):
    screen = written(window, "> Smoke, and @Harrow Tace. %% He lies. %%\n\nThe rest is mine.")
    click(screen, "Show to the players")
    board = window.workspace.audience.player_screen.board
    settle()
    assert board.handout.isVisible() and board.handout.text.toPlainText().strip() == "Smoke, and Harrow Tace."
    click(screen, "Showing")
    assert not board.handout.isVisible()
    click(screen, "Show to the players")
    click(window.go(TABLE), "Roll")
    assert board.dice.isVisible() and not board.handout.isVisible()


def test_a_pasted_picture_is_kept_and_a_path_is_never_read(window, tmp_path):
    (image := QImage(60, 40, QImage.Format.Format_RGB32)).fill("#ff00ff")
    image.save(str(path := tmp_path / "map.png"))

    def has_picture():
        seen = screen.page.view.grab().toImage()
        return any(seen.pixelColor(30, y).saturation() > 240 for y in range(0, 300, 5))

    screen = written(window, f'![]({path})\n\n![](file://{path})\n\n<img src="{path}">')
    assert not has_picture() and "<img" in screen.page.view.text.toPlainText()
    click(screen.page, "Edit")
    QApplication.clipboard().setImage(image)
    press(screen.page.writing.field, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    click(screen.page, "Done")
    assert has_picture()


def test_a_page_is_filed_shared_deleted_and_brought_back(window):
    screen = written(window, "See [[The vault]].")
    click(screen.page, "Folder")
    type_into(popover(), "Folder, or", "Places / Docks")
    click(screen.page, "Private or shared")
    assert (stored(window, "Mine").folder, stored(window, "Mine").shared) == (("Places", "Docks"), True)

    click_link(screen.page.view.text, "The vault")
    assert stored(window, "The vault").folder == ("Places", "Docks")
    click(screen.page, "Done")
    click(screen.page.mentions, "Mine")
    mine = stored(window, "Mine")
    pick(screen.page, "More for this page", "delete")
    assert not find_page(window.campaign, mine.id)
    restore_from_bin(window.campaign, binned(window.campaign)[0].id)
    assert stored(window, "Mine") == mine


def test_tab_reaches_the_links_and_buttons_of_a_page(window):
    screen = turn_to(window, "3 The ledger")
    screen.page.view.setFocus()
    seen = []
    for _ in range(30):
        press(QApplication.focusWidget(), Qt.Key.Key_Tab)
        seen.append(QApplication.focusWidget().accessibleName())
    assert seen.index("Hard Perception") < seen.index("Show to the players") < seen.index("Average Computers")


def test_a_folder_of_markdown_goes_out_and_comes_into_another_campaign(window, d20_window, post):
    menu(window, "Export the pages as Markdown")
    menu(d20_window, "Import pages from a folder")
    assert {each.name for each in pages(window.campaign)} <= {
        each.name for each in pages(d20_window.campaign)
    }


def test_every_link_in_the_samples_leads_somewhere(window, d20_window):
    for campaign in (window.campaign, d20_window.campaign):
        for each in pages(campaign):
            assert "thing=None" not in repr(blocks := blocks_of(campaign, each))
            assert "@" not in repr(public_blocks(blocks, {}, {}))


def test_dropped_markdown_becomes_pages_and_a_dropped_picture_joins_the_one_being_written(window, tmp_path):
    (tmp_path / "Notes").mkdir()
    (tmp_path / "Notes" / "Rumours.md").write_text("None yet")
    QImage(8, 8, QImage.Format.Format_RGB32).save(str(tmp_path / "map.png"))
    window.receive([tmp_path / "Notes"])
    click(window, "Edit")
    window.receive([tmp_path / "map.png"])
    assert stored(window, "Rumours").text == "![[map.png]]\nNone yet"


def test_loot_is_handed_out_from_its_page_in_one_step(window):
    def credits():
        return sum(each.credits for each in party(window.campaign))

    before, screen = credits(), turn_to(window, "3 The ledger")
    assert "300 each" in reads(screen)
    click(screen, "Hand out 1,200")
    click(popover(), "Hand it out")
    assert credits() == before + 1200 and "Handed out" in reads(screen)
    assert "The ledger" not in repr([party(window.campaign), latest(window.campaign, 9)])
    shortcut(window, "Ctrl+Z")
    assert credits() == before and "Handed out" not in reads(screen)


def test_a_redrawn_picture_comes_in_again_and_an_exported_one_is_no_change(window, tmp_path):
    folder = export_pages(window.campaign, tmp_path)
    window.receive([folder])
    assert not binned(window.campaign)

    redrawn = QImage(30, 20, QImage.Format.Format_RGB32)
    redrawn.fill(Qt.GlobalColor.red)
    redrawn.save(str(folder / "attachments" / "Bay Nine.png"))
    window.receive([folder])
    restore_from_bin(window.campaign, binned(window.campaign)[0].id)
    new, old = (
        QImage.fromData(pictures(window.campaign, stored(window, name).id, ["Bay Nine.png"])["Bay Nine.png"])
        for name in ("2 Bay Nine", "2 Bay Nine (before the import)")
    )
    assert new.width() == 30 < old.width()


def test_a_table_without_room_for_its_buttons_has_its_cells_below_each_other(window):
    def columns(text):
        return [
            each.columns()
            for each in text.document().rootFrame().childFrames()
            if isinstance(each, QTextTable)
        ]

    screen = turn_to(window, "1 The Slack Line")
    assert columns(screen.page.view.text) == [3]
    click(screen, "Beside the Table")
    (text,) = shown(window, PageText)
    assert columns(text) == [1] and "What they learn  The ship was Quill's own" in text.toPlainText()
    assert all(each.widget.geometry().right() < text.width() for each in text.page.placed)
    text.setFixedWidth(800)
    settle()
    assert columns(text) == [3]
