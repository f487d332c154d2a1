from PySide6.QtCore import Qt

from rimward.queries.bin import binned
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.shell.screens import CHARACTERS, ENCOUNTER, JOURNAL, LIBRARY, VEHICLES
from tests.helpers.contents import contents
from tests.helpers.driving import click, click_row, dialog, find, menu, press, reads, type_into


def test_what_each_screen_deletes_comes_back_after_closing(window, open_window):
    type_into(window, "Add a note", "<b>The crate</b> is ticking")
    before = contents(path := window.campaign.path)
    for screen in (CHARACTERS, VEHICLES, ENCOUNTER):
        click(window.go(screen), "Delete")
        assert "is in the bin" in current_message(window)
    click_row(window.go(JOURNAL).show_log().list, "The crate")
    click(window, "Delete the note")
    click_row(window.go(LIBRARY).definitions.list, "")
    click(window, "Remove")
    window.close()

    menu(again := open_window(), "Bin")
    assert "5 things" in reads(dialog())
    type_into(dialog(), "Search the bin", "crate note", enter=False)
    assert find(dialog(), "Deleted things").row_text(0).startswith("<b>The crate</b> is ticking")
    press(find(dialog(), "Search the bin"), Qt.Key.Key_Return)
    type_into(dialog(), "Search the bin", "", enter=False)
    press(find(dialog(), "Search the bin"), Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    assert "3 things" in reads(dialog())
    for _ in range(3):
        click(dialog(), "Bring back")
    assert (contents(path), binned(again.campaign)) == (before, ())


def test_emptying_asks_nothing_and_can_be_undone_there(window):
    for _ in range(2):
        click(window.go(CHARACTERS), "Delete")
    things = binned(window.campaign)
    menu(window, "Bin")
    assert not find(dialog(), "Undo").isEnabled()
    click(dialog(), "Delete for good")
    assert binned(window.campaign) == things[1:]
    click(dialog(), "Empty the bin")
    assert binned(window.campaign) == ()
    for _ in range(2):
        click(dialog(), "Undo")
    assert binned(window.campaign) == things and not find(dialog(), "Undo").isEnabled()
