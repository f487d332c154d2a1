"""A usual campaign beside one ten times the size, each in a window and a process of its own, taking turns."""

import gc
import mmap
import multiprocessing
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from rimward.operations.characters import edit_character
from rimward.operations.destiny import set_destiny
from rimward.queries.characters import party
from rimward.queries.log import latest
from rimward.rules.checks.destiny import Destiny, Side
from rimward.ui.shell.screens import CHARACTERS, JOURNAL, SCREENS, TABLE
from tests.benchmarks._campaigns import create_long_campaign
from tests.benchmarks._common import Times, offscreen_window, painted, peak_megabytes
from tests.benchmarks._imports import measure_namesakes
from tests.benchmarks._lists import measure_lists
from tests.helpers.driving import click, find, menu, popover, settle

SIZES = ((200, 20_000), (2_000, 200_000))
OPENINGS, TURNS, ROLLS = 3, 30, 1000
SEARCHES = ("rodian owe", "kessa astro", "what do we owe that Rodian?", "clue123", "blaster", "codes zzz")


class Sitting:
    """Each method that is timed gives a list of readings."""

    def __init__(self, path):
        self.window, self._opening = offscreen_window(path.with_suffix(""), path)
        self.table = self.window.go(TABLE)

    def opening(self):
        return [self._opening]

    def rolling(self):
        return [painted(self.table.buttons.roll.click)]

    def rolling_with_destiny(self):
        """Unlike a plain roll, this changes more than the log, so that everything is read again."""
        set_destiny(self.window.campaign, Destiny(2, 2))
        self.table.check.draft.change(destiny=frozenset([Side.LIGHT]))
        settle()
        return self.rolling()

    def undoing(self):
        return [painted(menu, self.window, "Undo")]

    def scrolling(self):
        """To the end of what has been read, so that each step reads another page."""
        bar = self.table.log.list.verticalScrollBar()
        return [painted(bar.setValue, bar.maximum())]

    def journal(self):
        return _typing(self.window.go(JOURNAL).show_log().search, "kessa astro", "clue123", "codes zzz")

    def roster(self):
        return _typing(find(self.window.go(CHARACTERS), "Search", QLineEdit), "karen", "nemesis to")

    def command_bar(self):
        return _typing(self.window.go(TABLE).bar, "kes astro hard +tolo k", "marvsi cool vs ka")

    def picker(self):
        readings = [painted(find(self.window.go(TABLE).check, "Character").click)]
        readings += _typing(popover().search, "karen to", "a")
        popover().close()
        return readings

    def search(self):
        menu(self.window, "Search…")
        readings = _typing(popover().panel.field, *SEARCHES)
        popover().close()
        return readings

    def wounding(self):
        """Changes a sheet but none of its text, which the search's triggers must find out."""
        campaign = self.window.campaign
        hurt = replace(sheet := party(campaign)[0], wounds=(sheet.wounds + 1) % 5)
        return [painted(edit_character, campaign, sheet.id, "wounds", lambda _: hurt)]

    def tour(self):
        for screen in SCREENS:
            self.window.go(screen)
            settle()
        self.window.go(TABLE)
        return peak_megabytes()

    def evening(self, rolls):
        """Animated rolls, landed at once. Every tenth has another leader, chosen in a popover."""
        self.window.settings.change(animate=True)
        for turn in range(rolls):
            if turn % 10 == 0:
                click(self.table.check, "Character")
                QTest.keyClick(popover().search, Qt.Key.Key_Down if turn % 20 else Qt.Key.Key_Up)
                QTest.keyClick(popover().search, Qt.Key.Key_Return)
            self.table.buttons.roll.click()
            self.window.context.presenter.land()
            settle()
        self.window.settings.change(animate=False)
        gc.collect()
        return _resident_megabytes(), len(self.window.findChildren(QObject)), len(gc.get_objects())

    def backing_up(self):
        """Rolls from the start of a backup to its end."""
        started, readings = time.perf_counter(), []
        self.window.backup_timer.back_up()
        while not self.window.backup_timer.job.done():
            before = latest(self.window.campaign, 1)
            readings += self.rolling()
            assert latest(self.window.campaign, 1) != before, "a roll was refused"
            # A write makes the copying start again, so the pauses grow until one is long enough.
            time.sleep(0.05 * len(readings))
            assert time.perf_counter() - started < 120, "the rolls keep the backup from finishing"
        assert self.window.backup_timer.job.result(), "no backup was made"
        return readings, time.perf_counter() - started


def _typing(field, *lines):
    settle()
    readings = []
    for line in lines:
        readings += [painted(QTest.keyClick, field, letter) for letter in line]
        field.selectAll()
        readings.append(painted(QTest.keyClick, field, Qt.Key.Key_Delete))
    return readings


def _resident_megabytes():
    """The peak would hide growth below it."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 1e6


def _sit(path):
    global sitting
    sitting = Sitting(path)


def _do(method, *arguments):
    return method(sitting, *arguments)


def _process(**options):
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), **options)


def _in_turns(processes, method, turns):
    rounds = [[each.submit(_do, method).result() for each in processes] for _ in range(turns)]
    return [[reading for turn in own for reading in turn] for own in zip(*rounds, strict=True)]


def _compare(name, readings):
    usual, large = map(Times.of, readings)
    print(f"{name}: {large.against(usual)}\n  usual: {usual}\n  large: {large}")


def measure(paths):
    openings = [[], []]
    for _ in range(OPENINGS):
        with ExitStack() as running:
            processes = [running.enter_context(_process(initializer=_sit, initargs=(p,))) for p in paths]
            for own, new in zip(openings, _in_turns(processes, Sitting.opening, 1), strict=True):
                own += new
            if len(openings[0]) == OPENINGS:
                _compare("Opening", openings)
                _play(processes)


def _play(processes):
    for method in (
        Sitting.rolling,
        Sitting.undoing,
        Sitting.rolling_with_destiny,
        Sitting.wounding,
        Sitting.scrolling,
    ):
        _compare(method.__name__.capitalize().replace("_", " "), _in_turns(processes, method, TURNS))
    for method in (Sitting.journal, Sitting.roster, Sitting.command_bar, Sitting.picker, Sitting.search):
        _compare(f"A key in the {method.__name__.replace('_', ' ')}", _in_turns(processes, method, 1))
    usual, large = (each.submit(_do, Sitting.tour).result() for each in processes)
    print(f"Peak memory after every screen: usual {usual:.0f} MB, large {large:.0f} MB")
    readings, seconds = processes[1].submit(_do, Sitting.backing_up).result()
    print(f"{len(readings)} rolls during the large campaign's backup, which took {seconds:.0f} s")
    print(f"  {Times.of(readings)}")
    # The first half fills the caches and the 500 steps of undo.
    for done in (ROLLS // 2, ROLLS):
        megabytes, qt, python = processes[1].submit(_do, Sitting.evening, ROLLS // 2).result()
        print(f"After {done:,} more rolls: {megabytes:.1f} MB, {qt:,} Qt objects, {python:,} Python objects")


def main():
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{entries}.rimward") for _, entries in SIZES]
        for path, (characters, entries) in zip(paths, SIZES, strict=True):
            # Elsewhere, or the windows' processes would inherit this one's peak memory.
            with _process() as builder:
                builder.submit(create_long_campaign, path, characters, entries).result()
            print(f"{characters:,} characters, {entries:,} entries: {path.stat().st_size / 1e6:.0f} MB")
        measure(paths)
    with _process() as fresh:
        fresh.submit(measure_lists).result()
    measure_namesakes()
