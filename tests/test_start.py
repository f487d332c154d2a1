"""The program's start, with its short cuts, in a process of its own."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from rimward.operations.log import add_note
from rimward.operations.rolls import roll_check
from rimward.queries.characters import party
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.games import GameKey
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic
from rimward.ui.kit.first_paint import FirstPaint
from rimward.ui.shell.main_window import MainWindow
from rimward.ui.shell.screens import TABLE
from tests.helpers.driving import reads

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
late = ("numpy", "rimward.operations.", "rimward.storage.tables.library")
first, too_early = reads(window), [each for each in sys.modules if each.startswith(late)]
catch_up(None)
later, quick = picture(window)
window.settings.change(geometry="")
window = MainWindow(window.settings)
window.start(path)
print(json.dumps([first, too_early, later, picture(window)[1] == quick]))
"""


@pytest.mark.parametrize("game", GameKey)
def test_the_first_paint_lacks_only_the_odds_and_the_log_and_then_looks_as_any_window(
    game, sample_file, request
):
    with Campaign(path := sample_file(game, "sample.rimward")) as campaign:
        add_note(campaign, "The toll is 5% now")
    command = [sys.executable, "-c", STARTED, path]
    printed = subprocess.check_output(command, cwd=request.config.rootpath, timeout=120)
    first, too_early, later, looks_the_same = json.loads(printed)
    assert not too_early and "%" not in first and "The toll is 5% now" in later
    missing = set(later.splitlines()) - set(first.splitlines())
    assert len(missing) > 1 and all("%" in line for line in missing)
    assert looks_the_same


def test_the_last_roll_follows_the_first_paint(qtbot, settings, sample_file):
    with Campaign(path := sample_file(GameKey.NARRATIVE, "sample.rimward")) as campaign:
        rolled = roll_check(campaign, CheckPlan(Approach(party(campaign)[0].id, "ASTRO"), 2))
    first_paint = FirstPaint()
    qtbot.addWidget(window := MainWindow(settings))
    first_paint.watch(window)
    window.start(path)
    rolls = window.go(TABLE).rolls
    assert rolls.entry is None
    qtbot.waitUntil(lambda: rolls.entry == rolled)
    assert rolls.stage.trays[0].dice == rolled.record.rolls[0].known


def test_a_missing_table_is_found_just_after_the_first_paint(qtbot, settings, sample_file):
    path = sample_file(GameKey.NARRATIVE, "sample.rimward")
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"DROP TABLE {Topic.SPECIES}")
    first_paint = FirstPaint()
    qtbot.addWidget(window := MainWindow(settings))
    first_paint.watch(window)
    window.start(path)
    assert window.has_campaign
    qtbot.waitUntil(lambda: not window.has_campaign)
    assert "the file is damaged" in reads(window)
