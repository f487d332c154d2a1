"""The program's start, with its short cuts, in a process of its own."""

import json
import subprocess
import sys

import pytest

from rimward.rules.games import GameKey

STARTED = """
import json, sys
from pathlib import Path
from rimward.cli import load_window
load_window()
from PySide6.QtTest import QTest
from rimward import app
from rimward.ui.kit import first_paint
from rimward.ui.shell.main_window import MainWindow
from tests.helpers.driving import reads

def picture(window):
    QTest.qWait(50)
    window.focusWidget().clearFocus()
    QTest.qWait(10)
    seen = reads(window), window.grab().toImage()
    window.close()
    return seen

path = Path(sys.argv[1])
first_paint.FirstPaint._catch_up, catch_up = lambda _: None, first_paint.FirstPaint._catch_up
window = app._start(path)
first, had_numpy = reads(window), "numpy" in sys.modules
catch_up(None)
later, quick = picture(window)
window.settings.change(geometry="")
window = MainWindow(window.settings)
window.start(path)
print(json.dumps([first, had_numpy, later, picture(window)[1] == quick]))
"""


@pytest.mark.parametrize("game", GameKey)
def test_the_first_paint_lacks_only_the_odds_and_then_looks_as_any_window(game, sample_file, request):
    command = [sys.executable, "-c", STARTED, sample_file(game, "sample.rimward")]
    printed = subprocess.check_output(command, cwd=request.config.rootpath, timeout=120)
    first, had_numpy, later, looks_the_same = json.loads(printed)
    assert not had_numpy and "%" not in first and "%" in later
    missing = set(later.splitlines()) - set(first.splitlines())
    assert all("%" in line for line in missing)
    assert looks_the_same
