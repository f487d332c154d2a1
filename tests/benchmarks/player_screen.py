"""Frame times of the player screen at 4K, while the GM's window rolls the same dice.

A frame is one step of every tray's animation, and the painting of both windows that follows from it.
"""

import statistics
import tempfile
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rimward.operations.contests import set_contest
from rimward.operations.samples import create_sample
from rimward.queries.characters import cast_sheets, party
from rimward.rules.checks.contest_setup import ContestSetup
from rimward.rules.checks.modifier import Change, Modifier
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.games import GameKey
from rimward.ui.kit.tray.motion import DURATION
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.shell.screens import CONTEST, TABLE
from tests.benchmarks._common import Times, offscreen_window, painted
from tests.benchmarks._stock import stock_up
from tests.benchmarks.tray import BUDGET, THROWS
from tests.helpers.driving import settle


def _throw(window):
    """Gives the reading of the first frame, and those of the others, which are stepped at 60 Hz."""
    trays = []

    def roll():
        window.roll_buttons().roll.click()
        trays.extend(
            each for each in QApplication.allWidgets() if isinstance(each, Tray) and each.is_rolling()
        )
        # Or the second frame would fall due while the first is painted, and be timed with it.
        for tray in trays:
            tray.findChild(QTimer).start(60_000)

    first = painted(roll)

    def step(frame):
        for tray in trays:
            tray._thrown_at = tray._clock() - frame / 60
            tray.advance()

    frames = [painted(step, frame) for frame in range(1, round(DURATION * 60))]
    window.context.presenter.land()
    # The player screen's sharp repaint comes a few turns later, and is no part of the next throw.
    QTest.qWait(50)
    for tray in trays:
        tray.findChild(QTimer).setInterval(16)
    return first, frames


def _measure(name, window):
    settle()
    firsts, throws = zip(*(_throw(window) for _ in range(THROWS)), strict=True)
    frames = [each for throw in throws for each in throw]
    clock, cpu = (statistics.mean(each <= BUDGET for each in times) for times in zip(*frames, strict=True))
    print(f"{name}: {clock:.1%} within {BUDGET:.1f} ms (CPU {cpu:.1%})")
    print(f"  frames: {Times.of(frames)}\n  Roll to first frame: {Times.of(firsts)}")


def main():
    with tempfile.TemporaryDirectory() as folder:
        create_sample(path := Path(folder, "bench.rimward"), GameKey.NARRATIVE)
        stock_up(folder, path)
        window, _ = offscreen_window(folder, path)
        window.settings.change(animate=True)
        screen = window.workspace.audience.open_screen()
        # In pixels, whatever QT_SCALE_FACTOR is.
        screen.resize(round(3840 / screen.devicePixelRatio()), round(2160 / screen.devicePixelRatio()))
        approach = Approach(party(window.campaign)[0].id, "ASTRO")
        for more in (3, 8):
            plan = CheckPlan(approach, 2, modifiers=(Modifier(Change.PROFICIENCY, more),))
            window.go(TABLE).panels.start_check(plan)
            _measure(f"{len(window.go(TABLE).check.draft.check.pools[0].pool.dice)} dice", window)
        cast = [each.id for each in cast_sheets(window.campaign)][:6]
        set_contest(window.campaign, ContestSetup("ASTRO", 3).joined_by(cast))
        window.go(CONTEST)
        _measure("A six-way contest", window)
        window.close()
