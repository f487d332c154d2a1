from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from rimward.queries.log import latest
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.shell.screens import TABLE
from tests.helpers.checking import add_rare, astrogation
from tests.helpers.driving import click, popover, reads, type_into
from tests.helpers.trays import die_centre


def test_symbols_are_clicked_or_typed_and_the_log_says_entered(window):
    astrogation(window)
    add_rare(window, "Advantage")
    click(window, "Real dice")
    type_into(popover(), "What came up", "2s", enter=False)
    click(popover(), "Triumph")
    click(popover(), "Record")
    assert "3 Success, including 1 Triumph · 1 Advantage" in reads(window)
    assert "entered" in window.go(TABLE).log.list.row_text(0)


def test_a_wrong_symbol_keeps_the_form_open_and_logs_nothing(window):
    click(window, "Real dice")
    type_into(popover(), "What came up", "2q")
    assert "'q' is not a symbol" in current_message(popover())
    assert latest(window.campaign, 1) == ()


def test_a_check_rolled_at_the_table_can_get_its_symbols_later(window):
    click(window, "Real dice")
    click(popover(), "Rolled at the table")
    assert window.go(TABLE).rolls.headline.text() == "Rolled at the table"
    click(window, "Change a die")
    click(popover(), "Enter the whole roll again")
    type_into(popover(), "What came up", "fa")
    assert "1 Failure · 1 Advantage" in reads(window)


def test_the_number_on_a_d20_is_one_click(d20_window):
    click(d20_window, "Real dice")
    click(popover(), "17")
    click(popover(), "Record")
    assert d20_window.go(TABLE).rolls.stage.trays[0].top_faces() == [16]


def test_a_forgotten_die_is_added_and_one_is_rerolled(window, dice):
    astrogation(window)
    dice.load("yygpppky", "s - - - - - f ss")
    click(window, "Roll")
    click(window, "Change a die")
    click(popover(), "Add Setback")
    table = window.go(TABLE)
    assert table.rolls.headline.text() == "Failure"

    tray = table.rolls.stage.trays[0]
    QTest.mouseClick(tray, Qt.MouseButton.LeftButton, pos=die_centre(tray, 1))
    click(popover().focusWidget())
    assert table.rolls.detail.text() == "2 Success"
    assert tray.top_faces() == list(table.rolls.entry.record.rolls[0].faces)
    assert "Rerolled one Proficiency die: blank became Success + Success" in table.log.list.row_text(0)
    assert "Added a forgotten Setback die: Failure" in table.log.list.row_text(1)
    assert len(table.log.list.values) == 3


def test_a_forgotten_real_die_is_picked_by_its_face(window):
    click(window, "Real dice")
    type_into(popover(), "What came up", "s")
    click(window, "Change a die")
    click(popover(), "Add Challenge")
    type_into(popover(), "Type to search", "despair")
    assert "No net Success · 1 Despair" in reads(window)


def test_the_tray_shows_what_was_entered(window):
    tray = window.go(TABLE).rolls.stage.trays[0]
    click(window, "Real dice")
    type_into(popover(), "What came up", "2s1a")
    assert "".join(tray.entered) == "ssa"
    click(window, "Roll")
    assert not tray.entered
