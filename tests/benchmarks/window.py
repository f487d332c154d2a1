"""From a click on a modifier to repainted odds, with the odds' caches emptied before each click."""

import statistics
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QAbstractButton, QApplication

from rimward.operations.campaigns import create_campaign
from rimward.rules.games import GameKey
from rimward.rules.modifier import Change, Modifier
from rimward.rules.plan import Approach, CheckPlan
from rimward.ui.window.screens import CONTEST, TABLE
from tests.benchmarks._common import forget_odds, offscreen_window
from tests.driving import click, find, popover
from tests.fixtures import add

CLICKS = 100


def report(name, root):
    buttons = [find(root, f"{verb} Boost", QAbstractButton) for verb in ("Raise", "Lower")]
    times = []
    for turn in range(CLICKS):
        forget_odds()
        started = time.perf_counter()
        buttons[turn % 2].click()
        # Once to lay out and once to paint.
        QApplication.processEvents()
        QApplication.processEvents()
        times.append((time.perf_counter() - started) * 1000)
    print(f"{name}: median {statistics.median(times):.1f} ms, 95th percentile {sorted(times)[94]:.1f} ms")


def main():
    with tempfile.TemporaryDirectory() as folder, offscreen_window(folder) as window:
        path = Path(folder, "bench.rimward")
        create_campaign(path, "Bench", GameKey.NARRATIVE)
        window.start(path)
        ratings = [(3, 3), (4, 2), (2, 4), (5, 1), (4, 4), (3, 2)]
        cast = [
            add(window.campaign, f"Pilot {n}", INT=a, ranks={"ASTRO": b}) for n, (a, b) in enumerate(ratings)
        ]

        modifiers = (Modifier(Change.SETBACK, 1), Modifier(Change.UPGRADE_DIFFICULTY, 2))
        plan = CheckPlan(Approach(cast[0], "ASTRO"), 5, helpers=tuple(cast[1:5]), modifiers=modifiers)
        window.go(TABLE).start_check(plan)
        dice = len(find(window, "The pool").pools[0].pool.dice) + 1
        report(f"A check of up to {dice} dice with four helpers", window)

        window.go(TABLE).start_check(
            CheckPlan(Approach(cast[0], "ASTRO"), 26, modifiers=(Modifier(Change.PROFICIENCY, 30),))
        )
        report("A check of up to 60 dice", window)

        window.go(CONTEST).start([CheckPlan(Approach(who, "ASTRO"), 3) for who in cast])
        click(find(window, "Contestant Pilot 0"), "Modify")
        report("A six-way contest", popover())


if __name__ == "__main__":
    main()
