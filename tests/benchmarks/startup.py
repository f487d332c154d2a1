"""From starting the process to a painted Table, beside a script that imports SQLModel and shows a window."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rimward.operations.rolls import roll_check
from rimward.operations.samples import create_sample
from rimward.queries.characters import party
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.games import GameKey
from rimward.storage.campaign import Campaign
from tests.benchmarks._common import Times
from tests.benchmarks._stock import stock_up

RUNS = 9
_PAINT_AND_STOP = """
import os
from PySide6.QtWidgets import QApplication
def stop(*_):
    QApplication.processEvents()
    QApplication.processEvents()
    os._exit(0)
QApplication.exec = stop
"""
BARE = f"""
import sqlmodel
{_PAINT_AND_STOP}
from PySide6.QtWidgets import QMainWindow
app = QApplication([])
window = QMainWindow()
window.show()
app.exec()
"""
# With Qt first it is slower, since PySide reads the source of every later import.
BARE_QT_FIRST = _PAINT_AND_STOP + BARE
RIMWARD = f"""
from rimward.cli import load_window, main
load_window()
{_PAINT_AND_STOP}
raise SystemExit(main() or 1)
"""
# To the end of what the start puts off: the odds, and getting ready for the first roll.
WITH_THE_REST = RIMWARD.replace(
    "    os._exit(0)",
    """    import time
    from rimward.ui.kit import first_paint
    while first_paint._waiting:
        time.sleep(0.001)
        QApplication.processEvents()
    os._exit(0)""",
)


def run(script, path, environment):
    clock, cpu = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run([sys.executable, "-c", script, path], env=environment, check=True, capture_output=True)
    return 1000 * (time.perf_counter() - clock), 1000 * (sum(os.times()[2:4]) - cpu)


def _played(path):
    with Campaign(path) as campaign:
        for pc in party(campaign) * 10:
            roll_check(campaign, CheckPlan(Approach(pc.id, "ASTRO"), 2))
    return path


def main():
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as elsewhere:
        path = Path(folder, "sample.rimward")
        create_sample(path, GameKey.NARRATIVE)
        stock_up(folder, path)
        environment = {"QT_QPA_PLATFORM": "offscreen"} | os.environ | {"RIMWARD_HOME": folder}
        # An installed program has its bytecode, so a first run of each compiles it.
        environment |= {"PYTHONDONTWRITEBYTECODE": ""}
        environment.setdefault("PYTHONPYCACHEPREFIX", folder)
        scripts = [(each, path, environment) for each in (RIMWARD, WITH_THE_REST, BARE, BARE_QT_FIRST)]
        # With settings of its own, or each start would be a change of campaign, and write them.
        home = shutil.copytree(folder, Path(elsewhere, "home"))
        scripts.append((RIMWARD, _played(home / path.name), environment | {"RIMWARD_HOME": str(home)}))
        runs = [[run(*each) for each in scripts] for _ in range(1 + RUNS)]
    ours, whole, *bare, played = (Times.of(readings) for readings in zip(*runs[1:], strict=True))
    print(f"To a painted Table: {ours}\nTo its odds, and ready to roll: {whole}")
    for first, times in zip(("SQLModel", "Qt"), bare, strict=True):
        print(f"Bare script, {first} imported first: {times}\n  Rimward takes {ours.against(times)}")
    print(f"With a log and a last roll to show: {played}\n  {played.against(bare[0])}")


if __name__ == "__main__":
    main()
