"""What the benchmarks share."""

import os
import resource
import statistics
import sys
import time
from dataclasses import dataclass

from PySide6.QtCore import QTimer, qInstallMessageHandler
from PySide6.QtTest import QTest

from rimward import app
from rimward.rules.rolling import distribution, odds
from tests.helpers.driving import settle


@dataclass(frozen=True)
class Times:
    """Milliseconds by the clock, and of processor time, which says more on a busy machine."""

    clock: list[float]
    cpu: list[float]

    @classmethod
    def of(cls, readings):
        return cls(*map(sorted, zip(*readings, strict=True)))

    def against(self, other):
        clock = statistics.median(self.clock) / statistics.median(other.clock)
        cpu = statistics.median(self.cpu) / statistics.median(other.cpu)
        return f"{clock:.2f} times as long (CPU {cpu:.2f})"

    def __str__(self):
        return (
            f"median {statistics.median(self.clock):.1f} ms (CPU {statistics.median(self.cpu):.1f}),"
            f" 95th percentile {_near_worst(self.clock):.1f} ms (CPU {_near_worst(self.cpu):.1f}),"
            f" slowest {self.clock[-1]:.0f} ms (CPU {self.cpu[-1]:.0f})"
        )


def _near_worst(times):
    return times[len(times) * 95 // 100]


def painted(action, *arguments):
    """One reading for `Times`: the action, and the layout and painting that follow from it."""
    clock, cpu = time.perf_counter(), time.thread_time()
    action(*arguments)
    settle()
    return 1000 * (time.perf_counter() - clock), 1000 * (time.thread_time() - cpu)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def forget_odds():
    for module in (distribution, odds):
        for each in vars(module).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()


def offscreen_window(home, path):
    """Gives the window, and the reading for its opening. Backups wait until they are asked for."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["RIMWARD_HOME"] = str(home)
    qInstallMessageHandler(lambda *_: None)
    started = []
    opening = painted(lambda: started.append(app._start(path)))
    (window,) = started
    # Or a fault would only be shown in the window.
    sys.excepthook = sys.__excepthook__
    window.settings.change(animate=False)
    for timer in window.backup_timer.findChildren(QTimer):
        timer.stop()
    # For what the start puts off. The longest is the large campaign's mirror, at about half a second.
    QTest.qWait(1000)
    return window, opening
