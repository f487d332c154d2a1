"""Films one roll on the sample's Table, for the README: `uv run --group build packaging/readme_roll.py`."""

import io
import os
import tempfile
from pathlib import Path
from random import Random

from PIL import Image
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtTest import QTest

from rimward.app import application
from rimward.operations.samples import create_sample
from rimward.rules.games import GameKey
from rimward.ui.kit.tray.motion import DURATION
from rimward.ui.parts.settings import Settings
from rimward.ui.shell.main_window import MainWindow
from rimward.ui.shell.screens import TABLE

_FILM = Path(__file__).parents[1] / "docs" / "images" / "roll.webp"
_LINE = "kes astro hard +tolo"
_FRAME_MS = 40


def _frame(window: MainWindow) -> Image.Image:
    QTest.qWait(0)
    stored = QBuffer()
    window.grab().save(stored, "BMP")
    return Image.open(io.BytesIO(stored.data().data()))


def film(window: MainWindow) -> list[tuple[Image.Image, int]]:
    """The frames, each with its milliseconds."""
    table = window.go(TABLE)
    frames = [(_frame(window), 500)]
    for letter in _LINE:
        QTest.keyClick(table.bar, letter)
        frames.append((_frame(window), 70))
    frames.append((_frame(window), 900))
    # The tray's clock is ours, so that no frame is lost while one is stored.
    now, tray = 0.0, table.rolls.stage.trays[0]
    tray._clock = lambda: now
    QTest.keyClick(table.bar, Qt.Key.Key_Return)
    while now < DURATION + 1:
        tray.advance()
        frames.append((_frame(window), _FRAME_MS))
        now += _FRAME_MS / 1000
    return [*frames, (_frame(window), 3000)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RIMWARD_HOME"] = folder
        application()
        create_sample(path := Path(folder, "The Long Debt.rimward"), GameKey.NARRATIVE)
        (settings := Settings()).change(theme="dark")
        window = MainWindow(settings)
        window.start(path)
        window.showNormal()
        window.resize(1366, 768)
        window.campaign.random = Random(1031)
        QTest.qWait(300)
        (first, *rest), times = zip(*film(window), strict=True)
        window.close()
        # The backup that closing starts is written into the folder.
        if backup := window.backup_timer.job:
            backup.result()
    first.save(_FILM, save_all=True, append_images=rest, duration=list(times), loop=0, quality=80)


if __name__ == "__main__":
    main()
