"""Importing a table of namesakes, again as it was, and again with every row changed."""

import tempfile
import time
from pathlib import Path

from rimward.operations.campaigns import create_campaign
from rimward.rules.games import GameKey
from rimward.storage.campaign import Campaign
from tests.helpers.files import bring

SIZES = (400, 4_000)


def _table(rows, cool):
    guards = (f"Guard,Rival,{n % 5 + 1},{n % 500 + 1},{n // 500 + 1},{cool}" for n in range(rows))
    return "\n".join(["Name,Type,Brawn,Wounds,Soak,Cool", *guards])


def _seconds(rows):
    """Processor time for each of the three imports."""
    with tempfile.TemporaryDirectory() as folder:
        create_campaign(path := Path(folder, "guards.rimward"), "Guards", GameKey.NARRATIVE)
        with Campaign(path) as campaign:
            for cool, expected in ((1, "added"), (1, "unchanged"), (2, "updated")):
                started = time.process_time()
                report = bring(campaign, guards_csv=_table(rows, cool))
                yield time.process_time() - started
                assert len(getattr(report, expected)) == rows, report.summary


def measure_namesakes():
    # Once beforehand, so that neither size pays for what is loaded on first use.
    list(_seconds(2))
    usual, large = (list(_seconds(rows)) for rows in SIZES)
    for name, few, many in zip(("at first", "again", "again, all changed"), usual, large, strict=True):
        sizes = f"{SIZES[0]:,} in {few:.2f} s, {SIZES[1]:,} in {many:.2f} s"
        print(f"Importing namesakes {name}: {sizes} (CPU), {many / few:.1f} times as long")
