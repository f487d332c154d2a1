"""Frame times of the dice tray: python -m tests.benchmarks.tray

A frame is one step of the animation and a repaint of the whole window, flushed to Qt's offscreen platform.
Each case runs in a process of its own, which sets its pixel density and leaves its caches cold.
The first frame includes throw(). CPU time is given beside the clock's, for machines that are busy.
"""

import os
import statistics
import subprocess
import sys
import time
from random import Random

from PySide6.QtWidgets import QApplication, QWidget

from rimward.rules.rolling.dice import Die
from rimward.ui.kit.tray.motion import DURATION
from rimward.ui.kit.tray.painting import AFTERGLOW
from rimward.ui.kit.tray.tray import Tray

BUDGET = 1000 / 60
THROWS = 5
# Name: pixel density, trays, the size of each, and its pool.
CASES = {
    "12 dice, 808 × 295, double density": (2, 1, (808, 295), "yyyggbrrpppk"),
    "6 trays of 7 dice, 314 × 200, single density": (1, 6, (314, 200), "yyygppp"),
}


def measure(name):
    _, count, (width, height), pool = CASES[name]
    app = QApplication([])
    window, rng, now = QWidget(), Random(1), [0.0]
    trays = [Tray(window, rng=rng, clock=lambda: now[0]) for _ in range(count)]
    for i, tray in enumerate(trays):
        tray.setGeometry(i % 3 * width, i // 3 * height, width, height)
    window.show()
    app.processEvents()

    def throw(tray):
        tray.throw([(die, rng.randrange(len(die.faces))) for die in map(Die, pool)])

    def frame(action):
        wall, cpu = time.perf_counter(), time.process_time()
        for tray in trays:
            action(tray)
        window.repaint()
        return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)

    firsts, frames = [], []
    for _ in range(THROWS):
        firsts.append(frame(throw))
        for _ in range(round((DURATION + AFTERGLOW) * 60)):
            now[0] += 1 / 60
            frames.append(frame(Tray.advance))
    print(name)
    for column, label in enumerate(("clock", "CPU")):
        times = [each[column] for each in frames]
        print(
            f"  {label:5}  median {statistics.median(times):.1f} ms,"
            f" 95th percentile {statistics.quantiles(times, n=20)[-1]:.1f} ms,"
            f" {sum(each <= BUDGET for each in times) / len(times):.1%} within {BUDGET:.1f} ms;"
            f" first frame {firsts[0][column]:.1f} ms cold,"
            f" {statistics.median(each[column] for each in firsts[1:]):.1f} ms warm"
        )


def main():
    for name, (density, *_) in CASES.items():
        env = os.environ | {"QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": str(density)}
        subprocess.run([sys.executable, "-m", "tests.benchmarks.tray", name], env=env, check=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        measure(sys.argv[1])
    else:
        main()
