"""What the app does for the systems that it is installed on."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication

from rimward.cli import main
from rimward.operations.samples import create_sample
from rimward.rules.games import GameKey
from tests.helpers.driving import ACTIONS

# In a process of its own, since the tests' application is not Rimward's.
FINDER = """
import sys
from pathlib import Path
from rimward.cli import load_window
load_window()
from PySide6.QtCore import QEventLoop, QTimer, QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QDialog
from rimward.app import MainWindow, Settings, application

def wait():
    loop = QEventLoop()
    QTimer.singleShot(300, loop.quit)
    loop.exec()

def double_click(path):
    app.sendEvent(app, QFileOpenEvent(QUrl.fromLocalFile(path)))
    wait()

app = application()
double_click(sys.argv[1])
window = MainWindow(Settings())
window.start()
wait()
print(window.campaign.path.stem)
dialog = QDialog(window)
dialog.open()
double_click(sys.argv[2])
print(window.campaign.path.stem)
dialog.close()
wait()
print(window.campaign.path.stem)
window.close()
"""


def test_a_file_from_finder_waits_for_the_window_and_for_any_dialog(home, tmp_path):
    paths = [tmp_path / "early.rimward", tmp_path / "late one.rimward"]
    for path in paths:
        create_sample(path, GameKey.D20)
    printed = subprocess.check_output([sys.executable, "-c", FINDER, *paths], text=True, timeout=120)
    assert printed.splitlines() == ["early", "early", "late one"]


@pytest.mark.parametrize("words", [["roll", "yyg"], ["--help"], ["--version"]])
def test_commands_run_without_a_console(monkeypatch, words):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(words) == 0


def test_without_a_console_a_refusal_is_shown_in_a_box(qapp, monkeypatch):
    shown = []

    def read():
        box = QApplication.activeModalWidget()
        shown.append(box.text())
        box.accept()

    monkeypatch.setattr(sys, "stderr", None)
    QTimer.singleShot(0, read)
    assert main(["gone.rimward"]) == 2
    assert shown == ["Cannot open gone.rimward: there is no such file."]


def test_only_quit_and_about_move_to_the_application_menu_of_macos():
    moved = {each.label: each.role for each in ACTIONS if each.role != QAction.MenuRole.NoRole}
    assert moved == {"Quit": QAction.MenuRole.QuitRole, "About Rimward": QAction.MenuRole.AboutRole}


def test_no_shortcut_is_one_that_macos_keeps_for_itself():
    # Qt calls the Command key Ctrl.
    kept = ["H", "Alt+H", "M", "Alt+M", "Space", "Tab", "`", "Alt+D", "Alt+Esc", "Shift+Q", "Shift+/"]
    kept += ["Shift+3", "Shift+4", "Shift+5"]
    used = [QKeySequence(keys) for action in ACTIONS for keys in action.keys]
    assert [each for each in kept if QKeySequence(f"Ctrl+{each}") in used] == []
