"""The window with 3,000 stock adversaries, against the same campaign with none."""

import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from rimward.operations.samples import create_sample
from rimward.queries.characters import everyone
from rimward.rules.games import GameKey
from rimward.ui.shell.screens import ENCOUNTER, LIBRARY, TABLE
from tests.benchmarks._common import Times, offscreen_window, painted
from tests.benchmarks._stock import ADVERSARIES, stock_up
from tests.helpers.driving import find, popover


def _keys(field, text):
    return [painted(QTest.keyClick, field, letter) for letter in text]


def _once(reading):
    return f"{reading[0]:.0f} ms (CPU {reading[1]:.0f})"


def _play(window):
    bar, keys, enters, listings = window.go(TABLE).bar, [], [], []
    print("  the first key in the command bar:", _once(*_keys(bar, "k")))
    bar.clear()
    for line in ("kessa astro hard", "brakka 1 strain") * 6:
        keys += _keys(bar, line)
        enters.append(painted(QTest.keyClick, bar, Qt.Key.Key_Return))
        listings.append(painted(everyone, window.campaign))
    print("  a key in the command bar:", Times.of(keys))
    print("  a roll:", Times.of(enters[::2]))
    print("  harm:", Times.of(enters[1::2]))
    print("  listing everybody after that:", Times.of(listings[1::2]))


def _browse(window):
    print("  opening the bestiary:", _once(painted(lambda: window.go(LIBRARY).show_bestiary())))
    search = window.go(LIBRARY).show_bestiary().search
    print(
        "  the next entry:", Times.of([painted(QTest.keyClick, search, Qt.Key.Key_Down) for _ in range(20)])
    )
    print("  a key in its search:", Times.of(_keys(search, "rival underworld guard")))
    adder = find(window.go(ENCOUNTER), "Add a combatant")
    for turn in ("first", "second"):
        print(f"  the encounter's picker, the {turn} time:", _once(painted(adder.click)))
        keys = _keys(popover().search, "rival underworld")
        popover().close()
    print("  a key in it:", Times.of(keys))


def main():
    for entries in (0, ADVERSARIES):
        with tempfile.TemporaryDirectory() as folder:
            create_sample(path := Path(folder, "bench.rimward"), GameKey.NARRATIVE)
            stock_up(folder, path, entries)
            window, _ = offscreen_window(folder, path)
            _play(window)
            if entries:
                _browse(window)
            window.close()
