"""Importing a whole data set in the window, which needs your own copy of one: set RIMWARD_DATA_SET."""

import os
import tempfile
import time
from pathlib import Path

from rimward.operations.campaigns import create_campaign
from rimward.queries.library import library
from rimward.rules.games import GameKey
from rimward.ui.shell.importing.flow import import_files
from tests.benchmarks._common import offscreen_window


def main():
    if not (data := os.environ.get("RIMWARD_DATA_SET")):
        print("Set RIMWARD_DATA_SET to a zip or a folder of OggDude's data.")
        return
    with tempfile.TemporaryDirectory() as folder:
        create_campaign(path := Path(folder, "bench.rimward"), "Bench", GameKey.NARRATIVE)
        window, _ = offscreen_window(folder, path)
        started = time.perf_counter()
        import_files(window, [Path(data)])
        print(f"{len(library(window.campaign)):,} entries in {time.perf_counter() - started:.2f} s")
        window.close()
