"""From starting the process to a painted Table, beside a script that imports SQLModel and shows a window."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rimward.operations.samples import create_sample
from rimward.rules.games import GameKey

RUNS = 15
_PAINT_AND_STOP = """
import os
from PySide6.QtWidgets import QApplication
def stop(*_):
    QApplication.processEvents()
    QApplication.processEvents()
    os._exit(0)
QApplication.exec = stop
"""
BARE = (
    _PAINT_AND_STOP
    + """
import sqlmodel
from PySide6.QtWidgets import QMainWindow
app = QApplication([])
window = QMainWindow()
window.show()
app.exec()
"""
)
RIMWARD = _PAINT_AND_STOP + "from rimward.cli import main\nraise SystemExit(main() or 1)"


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sample.rimward")
        create_sample(path, GameKey.NARRATIVE)
        environment = {"QT_QPA_PLATFORM": "offscreen"} | os.environ | {"RIMWARD_HOME": folder}
        times = {BARE: [], RIMWARD: []}
        for _ in range(RUNS):
            for script, readings in times.items():
                started = time.perf_counter()
                subprocess.run(
                    [sys.executable, "-c", script, path], env=environment, check=True, capture_output=True
                )
                readings.append(time.perf_counter() - started)
    bare, ours = (statistics.median(readings) for readings in times.values())
    print(
        f"To a painted Table: {ours:.3f} s; bare script: {bare:.3f} s; {ours / bare:.2f} times"
    )


if __name__ == "__main__":
    main()
