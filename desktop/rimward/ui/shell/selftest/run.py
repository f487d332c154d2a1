"""Runs the self-test in a folder of its own, so that it touches no campaign or setting."""

import os
import sys
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

from rimward.errors import Refusal
from rimward.operations.samples import create_sample
from rimward.queries.log import latest
from rimward.rules.games import GameKey
from rimward.storage.backups import backups_of
from rimward.ui.kit.widgets.room import SMALLEST
from rimward.ui.parts.settings import Settings
from rimward.ui.shell.main_window import MainWindow
from rimward.ui.shell.selftest.phones import serve_a_phone
from rimward.ui.shell.selftest.play import play
from rimward.ui.shell.selftest.player import play_as_player
from rimward.ui.shell.selftest.tour import Failed, Tour, expect

_PREFIXES = {GameKey.NARRATIVE: "", GameKey.D20: "d20-"}


def run_selftest(screenshots: Path | None, size: tuple[int, int]) -> int:
    if size[0] < SMALLEST.width() or size[1] < SMALLEST.height():
        raise Refusal(f"The window needs at least {SMALLEST.width()}x{SMALLEST.height()}.")
    # Qt hands an exception in a slot to the hook and carries on, so the hook has to fail the test.
    errors: list[BaseException] = []
    hook, home = sys.excepthook, os.environ.get("RIMWARD_HOME", "")
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        sys.excepthook, os.environ["RIMWARD_HOME"] = lambda _, error, __: errors.append(error), folder
        try:
            for game in GameKey:
                _test_sample(game, Path(folder), screenshots, size)
        except Failed as failure:
            errors.append(failure)
        finally:
            sys.excepthook, os.environ["RIMWARD_HOME"] = hook, home
    for each in errors:
        traceback.print_exception(each)
    print("The self-test failed." if errors else "The self-test passed.")
    return 1 if errors else 0


def _test_sample(game: GameKey, folder: Path, screenshots: Path | None, size: tuple[int, int]) -> None:
    path = folder / f"{game}.rimward"
    create_sample(path, game)
    window = MainWindow(Settings())
    try:
        window.start()
        window.leave_campaign()
        window.showNormal()
        window.resize(*size)
        Tour(window, screenshots).picture("welcome")
        window.open_file(path)
        expect(window.has_campaign, f"the {game} sample does not open")
        play(tour := Tour(window, screenshots, _PREFIXES[game]))
        serve_a_phone(tour)
        log = latest(window.campaign, 1000)
        window.leave_campaign()
        window.open_file(path)
        expect(
            window.has_campaign and latest(window.campaign, 1000) == log, "the log differs after reopening"
        )
        play_as_player(tour, folder)
        _zoom(window)
    finally:
        window.close()
    expect(
        window.backup_timer.job and not window.backup_timer.job.exception() and backups_of(path),
        "no backup was made",
    )


def _zoom(window: MainWindow) -> None:
    usual = window.devicePixelRatioF()
    try:
        window.zoom(-1)
        expect(window.devicePixelRatioF() < usual, "the window does not zoom")
        window.zoom(0)
    except Refusal as refusal:
        raise Failed(str(refusal)) from refusal
