"""Opening, rolling, undoing and searching, with a usual log and with one ten times the size."""

import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from rimward.operations.campaigns import create_campaign
from rimward.operations.rolls import roll_check
from rimward.queries.for_players import public_entries
from rimward.queries.journal import Filter, journal
from rimward.rules.games import GameKey
from rimward.rules.log import EntryKind
from rimward.rules.plan import Approach, CheckPlan
from rimward.storage.campaign import Campaign
from tests.fixtures import add

ROLLS = 200
COPIES = """
WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < ?)
INSERT INTO log_entry (id, kind, audience, words, tags, entry)
SELECT id || n, kind, audience, words || ' clue' || (number * n % 5000), tags, entry FROM copy, log_entry
"""


def milliseconds(action, times=15):
    taken = []
    for _ in range(times):
        started = time.perf_counter()
        action()
        taken.append((time.perf_counter() - started) * 1000)
    return statistics.median(taken)


def measure(path, size):
    create_campaign(path, "Bench", GameKey.NARRATIVE)
    with Campaign(path) as campaign, campaign.step("Fill"):
        cast = [add(campaign, name) for name in ("Kessa", "Tolo", "Brakka", "Ysel")]
        plans = [CheckPlan(Approach(cast[n % 4], ("ASTRO", "COOL", "PERC")[n % 3]), 2) for n in range(ROLLS)]
        oldest = [roll_check(campaign, plan) for plan in plans][100]
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(COPIES, (size // ROLLS - 1,))

    def open_and_read():
        with Campaign(path) as opened:
            journal(opened, Filter(), 30)

    times = {"open": milliseconds(open_and_read)}
    with Campaign(path) as campaign:
        times["roll"] = milliseconds(lambda: roll_check(campaign, plans[0]))
        times["undo"] = milliseconds(campaign.undo)
        times["oldest page"] = milliseconds(lambda: journal(campaign, Filter(), 30, before=oldest.id))
        times["player screen"] = milliseconds(lambda: public_entries(campaign, Filter(with_dice=True), 1))
        filters = {f"search {text!r}": Filter(text) for text in ("k", "kess", "kessa astro", "clue", "zzz")}
        filters["no entry fits"] = Filter("tolo", character_id=cast[0], kinds=(EntryKind.ROLL,))
        for name, wanted in filters.items():
            times[name] = milliseconds(lambda wanted=wanted: journal(campaign, wanted, 30))
    return times


def main():
    with tempfile.TemporaryDirectory() as folder:
        usual, large = (measure(Path(folder, f"{size}.rimward"), size) for size in (20_000, 200_000))
    for name in usual:
        print(f"{name}: {usual[name]:.1f} ms with 20,000 entries, {large[name]:.1f} ms with 200,000")
