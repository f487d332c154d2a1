"""Twelve phones on loopback, half of them on the first tab: python -m tests.benchmarks phones

A change is timed from before the GM's step until the last phone has read its new view.
A frame is the time from one step of the tray's animation to the next, in the running window.
"""

import json
import re
import statistics
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

from PySide6.QtCore import QTimer

from rimward.operations.characters import duplicate_character
from rimward.operations.destiny import flip_destiny
from rimward.operations.samples import create_sample
from rimward.queries.campaigns import overview
from rimward.queries.characters import party
from rimward.rules.checks.destiny import Side
from rimward.rules.games import GameKey
from rimward.ui.shell.screens import TABLE
from tests.benchmarks._common import Times, offscreen_window, painted, peak_megabytes
from tests.benchmarks._stock import stock_up
from tests.helpers.serving import Served, begin, fetch, until

PHONES, CHANGES, ROLLS = 12, 100, 8
_NAMED = re.compile(r"""["'(]((?:/static/|\./)[\w./-]+\.\w+)["')]""")


def spread(times):
    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
    middle = statistics.median(times)
    return f"median {middle:.1f} ms, 95th percentile {slow:.1f} ms, slowest {max(times):.0f} ms"


def pause(seconds):
    end = time.monotonic() + seconds
    until(lambda: time.monotonic() > end)


class Phones:
    def __init__(self, links):
        command = [sys.executable, "-m", "tests.benchmarks._phones", *links]
        self.process, self._read = subprocess.Popen(command, stdout=subprocess.PIPE), []
        begin(lambda: [self._read.append(json.loads(line)) for line in self.process.stdout])

    def reached(self, campaign, since):
        """The milliseconds until every phone has shown the Destiny pool as it is now."""
        pool, firsts = overview(campaign).destiny, {}

        def all_have():
            while self._read:
                number, when, shown = self._read.pop(0)
                if when > since and shown == [pool.light, pool.dark]:
                    firsts.setdefault(number, when)
            return len(firsts) == PHONES

        until(all_have)
        return 1000 * (max(firsts.values()) - since)


def changes(window, phones):
    """Readings for `Times`. The processor's time is that of the window and the server together."""
    for number in range(CHANGES):
        pause(0.1)
        began, cpu = time.monotonic(), time.process_time()
        flip_destiny(window.campaign, (Side.LIGHT, Side.DARK)[number % 2])
        yield phones.reached(window.campaign, began), 1000 * (time.process_time() - cpu)


def rolls(window, phones=None):
    """The times of the tray's frames, and from each landing to the last phone."""
    frames, results, ticks, landed = [], [], [], []
    table, presenter = window.go(TABLE), window.context.presenter

    def tick():
        ticks.append(time.monotonic())

    def land():
        landed.append(time.monotonic())

    window.context.live.results.landing.add(land)
    for _ in range(ROLLS):
        pause(0.3)
        window.roll_buttons().roll.click()
        timer = table.rolls.stage.trays[0].findChild(QTimer)
        ticks.clear()
        timer.timeout.connect(tick)
        until(lambda: not presenter.is_holding)
        results += [phones.reached(window.campaign, landed[-1])] if phones else []
        until(lambda timer=timer: not timer.isActive())
        timer.timeout.disconnect(tick)
        frames += [1000 * (later - earlier) for earlier, later in pairwise(ticks)]
    window.context.live.results.landing.remove(land)
    return frames, results


def first_page(link):
    """The bytes of the page, of all that it names and of the first view, plain and as they are sent."""
    wanted, plain, sent = [link, f"{link}/view?tab=now"], 0, 0
    for url in wanted:
        body = fetch(url).body
        plain, sent = plain + len(body), sent + len(fetch(url, headers={"Accept-Encoding": "gzip"}).body)
        named = {urljoin(url, each) for each in _NAMED.findall(body.decode(errors="ignore"))}
        wanted += named - set(wanted)
    return f"{plain / 1000:.0f} kB in {len(wanted)} requests, sent as {sent / 1000:.0f} kB"


def main():
    with TemporaryDirectory() as folder:
        create_sample(path := Path(folder, "phones.rimward"), GameKey.NARRATIVE)
        stock_up(folder, path)
        window, _ = offscreen_window(Path(folder), path)
        window.resize(1366, 768)
        window.settings.change(animate=True)
        for each in (party(window.campaign) * PHONES)[: PHONES - len(party(window.campaign))]:
            duplicate_character(window.campaign, each.id)
        print(f"The tray's frames, phones off: {spread(rolls(window)[0])}")
        before, began = peak_megabytes(), time.monotonic()
        served = Served(window)
        print(f"Switching on: {1000 * (time.monotonic() - began):.0f} ms, {peak_megabytes() - before:.0f} MB")
        print(f"The first page: {first_page(served.link('Kessa'))}")
        phones = Phones(served.links.values())
        try:
            phones.reached(window.campaign, began)
            print(f"A change reaches {PHONES} phones: {Times.of(changes(window, phones))}")
            frames, results = rolls(window, phones)
            print(f"The tray's frames, {PHONES} phones: {spread(frames)}")
            print(f"From the dice's landing to {PHONES} phones: {spread(results)}")
            print(f"Switching off: {painted(served.switch.switch_off)[0]:.0f} ms")
        finally:
            phones.process.terminate()
            phones.process.wait()
            window.close()
