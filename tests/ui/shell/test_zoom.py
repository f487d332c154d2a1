"""Zooming, and following the system's font."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QFont

from rimward.ui.kit.theme.style import SYSTEM_FONT
from rimward.ui.kit.theme.zoom import ZOOMS, apply_zoom, font_scale, next_zoom
from rimward.ui.kit.widgets.room import SMALLEST
from rimward.ui.parts.settings import Settings
from rimward.ui.shell.main_window import MainWindow
from rimward.ui.shell.screens import TABLE
from tests.helpers.driving import click, menu, popover, settle, shortcut


@pytest.fixture(autouse=True)
def usual_size_afterwards(qapp, settings):
    font = qapp.property(SYSTEM_FONT)
    yield
    qapp.setProperty(SYSTEM_FONT, font)
    apply_zoom(100)


def pixels_high(widget):
    return widget.grab().height()


@pytest.mark.parametrize(
    ("platform", "points", "scale"),
    [("darwin", 13, 1), ("win32", 9, 1), ("linux", 10, 1), ("win32", 20, 2.05), ("darwin", 20, 1.5)],
)
def test_a_systems_usual_font_is_the_usual_size_and_a_larger_one_is_larger(platform, points, scale):
    assert font_scale(QFont("", points), platform) == scale


def test_the_steps_end_and_any_stored_number_leads_back_to_them():
    assert (next_zoom(ZOOMS[-1], 1), next_zoom(ZOOMS[0], -1)) == (ZOOMS[-1], ZOOMS[0])
    assert (next_zoom(9999, -1), next_zoom(-5, 1), next_zoom(137, 0)) == (ZOOMS[-2], ZOOMS[1], 100)


def test_the_keys_zoom_everything_and_go_back(window):
    roll = window.go(TABLE).buttons.roll
    usual = pixels_high(roll)
    for keys in ("Ctrl++", "Ctrl+=", "Ctrl++"):
        shortcut(window, keys)
    assert pixels_high(roll) == usual * 1.5
    shortcut(window, "Ctrl+-")
    assert (window.settings.now.zoom, window.devicePixelRatioF()) == (125, 1.25)
    shortcut(window, "Ctrl+0")
    assert pixels_high(roll) == usual


def test_typing_undo_the_player_screen_and_the_phones_outlast_a_zoom(window):
    click(window, "Roll")
    serving = window.workspace.audience.phones.switch_on_at("127.0.0.1", 0)
    tv, step = window.workspace.audience.open_screen(), window.campaign.undo_name
    window.activateWindow()
    note = window.go(TABLE).log.note
    note.setFocus()
    note.insert("Half a thou")
    menu(window, "Zoom in")
    assert (note.text(), note.hasFocus(), note.isUndoAvailable()) == ("Half a thou", True, True)
    assert (window.campaign.undo_name, tv.isVisible()) == (step, True)
    assert window.workspace.audience.phones.serving is serving


def test_the_zoom_is_remembered(window, qtbot):
    menu(window, "Zoom in")
    window.close()
    apply_zoom(100)
    qtbot.addWidget(again := MainWindow(Settings()))
    again.start()
    assert again.devicePixelRatioF() == pytest.approx(1.1)


def test_a_large_system_font_makes_everything_larger(qapp, open_window):
    (font := QFont()).setPixelSize(26)
    qapp.setProperty(SYSTEM_FONT, font)
    assert open_window().devicePixelRatioF() == 2


def test_zoomed_past_the_monitor_the_window_scrolls_to_the_focus(window):
    for _ in range(5):
        menu(window, "Zoom in")
    window.showNormal()
    window.resize(SMALLEST / 2)
    settle()
    assert window.workspace.width() >= SMALLEST.width() > window.width()
    note = window.go(TABLE).log.note
    note.setFocus()
    assert window.rect().intersects(QRect(note.mapTo(window, QPoint()), note.size()))
    menu(window, "Keyboard shortcuts")
    assert window.screen().availableGeometry().contains(popover().geometry())
