"""Selecting and copying results, the log and stat blocks."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rimward.operations.log import add_note
from rimward.rules.rolling.pool import parse_pool
from rimward.ui.kit.widgets.clipboard import written
from rimward.ui.kit.widgets.layout import column, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.prose import prose_runs
from rimward.ui.kit.widgets.reading_area import ReadingArea
from rimward.ui.kit.widgets.runs import BREAK, pool_runs, symbol_runs
from rimward.ui.kit.widgets.text import Label
from tests.helpers.driving import find, open_sheet, popover, press, settle, type_into

CTRL, LEFT = Qt.KeyboardModifier.ControlModifier, Qt.MouseButton.LeftButton


def copied(widget):
    QApplication.clipboard().setText("before")
    widget.setFocus()
    press(widget, Qt.Key.Key_C, CTRL)
    return QApplication.clipboard().text()


def copied_from_the_menu(widget):
    point = QPoint(9, 9)
    reason = QContextMenuEvent.Reason.Mouse
    QApplication.sendEvent(widget, QContextMenuEvent(reason, point, widget.mapToGlobal(point)))
    menu = popover()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    return QApplication.clipboard().text()


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (["Hard", *pool_runs(parse_pool("yggppp"))], "Hard [1 Proficiency, 2 Ability, 3 Difficulty]"),
        ([*symbol_runs("ssd"), "Success", BREAK, BREAK, "Next"], "[2 Success, 1 Despair] Success\nNext"),
        (prose_runs("Add [BO], or (:threat:)."), "Add [Boost], or ([Threat])."),
        (["<b>Ana</b> [sic]"], "<b>Ana</b> [sic]"),
    ],
)
def test_dice_are_copied_as_words(runs, text):
    assert written(runs) == text


@pytest.fixture
def rolled(window):
    window.campaign.random.load("ggr", "ss s d")
    type_into(window, "Command bar", "ggr")
    return window


def test_a_result_is_copied_by_key_and_by_mouse(rolled):
    card = find(rolled, "Result")
    by_mouse = copied_from_the_menu(card)
    assert by_mouse.startswith("Success · 2 Success · 1 Despair\n")
    assert copied(card) == by_mouse


def test_entries_of_the_log_are_copied(rolled):
    add_note(rolled.campaign, "They owe <Pell> 500")
    log = find(rolled, "Log")
    log.setFocus()
    press(log, Qt.Key.Key_Home)
    assert copied(log).endswith("They owe <Pell> 500")
    press(log, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    note, roll = copied(log).split("\n\n")
    assert note.endswith("500")
    assert "[2 Ability, 1 Challenge]\n[2 Success, 1 Despair] Success" in roll
    assert copied_from_the_menu(log.viewport()) == f"{note}\n\n{roll}"


def test_a_stat_block_is_copied_with_its_figures(window):
    who = open_sheet(window, "Inspector Pell")()
    name, scores, stats, *rest = copied(find(window, "The stat block")).splitlines()
    assert (name, scores.split(" · ")[0]) == (who.name, f"Brawn {who.characteristics['BR']}")
    assert "Soak" in stats
    assert any("Proficiency" in line and "Vigilance" in line for line in rest)
    assert all(each.name in "\n".join(rest) for each in who.items)


@pytest.fixture
def area(qtbot, settings):
    lines = Line(*prose_runs("Remove [SE] from all checks"), wrap=True), Line("in the dark of night")
    qtbot.addWidget(area := scrolling(column(Label("Keen Eyed"), *lines, None)))
    ReadingArea(area, "Talent")
    with qtbot.waitActive(area):
        area.show()
    return area


def drag(area, first, last):
    """From one word to another, through the window as a real mouse goes."""
    places = {
        run: line.mapTo(area, rect.center().toPoint())
        for line in area.findChildren(Line)
        for run, rect in line.word_places()
    }
    QTest.mousePress(area.windowHandle(), LEFT, pos=places[first])
    QTest.mouseMove(area.windowHandle(), places[last])
    QTest.mouseRelease(area.windowHandle(), LEFT, pos=places[last])
    settle()


@pytest.mark.parametrize(
    ("first", "last", "text"),
    [("Remove", "from", "Remove [Setback] from"), ("dark", "all", "all checks\nin the dark")],
)
def test_a_drag_selects_words_across_lines(area, first, last, text):
    area.setFocus()
    before = area.grab().toImage()
    drag(area, first, last)
    assert area.grab().toImage() != before
    assert copied(area) == text


def test_a_selection_lapses_when_the_words_change(area):
    drag(area, "Remove", "from")
    area.findChildren(Line)[0].set_runs("Something else")
    assert copied(area) == "Keen Eyed\nSomething else\nin the dark of night"
