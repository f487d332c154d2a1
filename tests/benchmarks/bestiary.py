"""The window with 3,000 stock adversaries, against the same campaign with none."""

import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from rimward.operations.characters import store_character
from rimward.operations.samples import create_sample
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import cast_sheets, everyone
from rimward.rules.bestiary.copies import copy_named
from rimward.rules.games import GameKey
from rimward.storage.campaign import Campaign
from rimward.ui.shell.screens import ENCOUNTER, LIBRARY, TABLE
from tests.benchmarks._common import Times, offscreen_window, painted
from tests.helpers.driving import find, popover

ENTRIES = 3000
_SYLLABLES = ("ka", "ren", "to", "vis", "mar", "dul", "sha", "bo", "ix", "ne", "gor", "li", "ash", "wen")
_TRADES = ("guard", "slicer", "pilot", "enforcer", "smuggler", "officer", "medic", "scout")
_TAGS = ("underworld", "navy", "civilian", "creature", "rebel", "frontier")


def _fill(path, entries):
    create_sample(path, GameKey.NARRATIVE)
    random = Random(1)
    with Campaign(path) as campaign:
        book, models = rulebook(campaign), [each for each in cast_sheets(campaign) if not each.is_pc]
        with campaign.step("Fill") as session:
            for _ in range(entries):
                name = f"{''.join(random.choices(_SYLLABLES, k=3)).capitalize()} {random.choice(_TRADES)}"
                filed = {"tags": tuple(random.sample(_TAGS, 2)), "sources": (f"Book {random.randrange(40)}",)}
                store_character(
                    session, replace(copy_named(random.choice(models), name), stock=True, **filed), book
                )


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
    for entries in (0, ENTRIES):
        with tempfile.TemporaryDirectory() as folder:
            _fill(path := Path(folder, "bench.rimward"), entries)
            window, _ = offscreen_window(folder, path)
            print(f"With {entries:,} stock adversaries")
            _play(window)
            if entries:
                _browse(window)
            window.close()
