"""What a GM's campaign has in stock: python -m tests.benchmarks._stock CAMPAIGN ADVERSARIES"""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from rimward.operations.characters import store_character
from rimward.operations.samples import create_sample
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import cast_sheets
from rimward.rules.bestiary.copies import copy_named
from rimward.rules.games import GameKey
from rimward.storage.campaign import Campaign
from tests.benchmarks._common import offscreen_window

ADVERSARIES = 3000
SYLLABLES = ("ka", "ren", "to", "vis", "mar", "dul", "sha", "bo", "ix", "ne", "gor", "li", "ash", "wen")
_TRADES = ("guard", "slicer", "pilot", "enforcer", "smuggler", "officer", "medic", "scout")
_TAGS = ("underworld", "navy", "civilian", "creature", "rebel", "frontier")


def stock_up(home, path, adversaries=ADVERSARIES):
    """Gives the campaign a bestiary, and both it and `home` the data set that RIMWARD_DATA_SET names.

    That is done in another process, so that this one's caches stay cold and its peak memory low.
    """
    command = [sys.executable, "-m", __name__, path, str(adversaries)]
    subprocess.run(command, env=os.environ | {"RIMWARD_HOME": str(home)}, check=True)


def _add_adversaries(path, count):
    with TemporaryDirectory() as folder:
        create_sample(sample := Path(folder, "sample.rimward"), GameKey.NARRATIVE)
        with Campaign(sample) as campaign:
            models = [each for each in cast_sheets(campaign) if not each.is_pc]
    random = Random(1)
    with Campaign(path) as campaign:
        book = rulebook(campaign)
        with campaign.step("Fill") as session:
            for _ in range(count):
                name = f"{''.join(random.choices(SYLLABLES, k=3)).capitalize()} {random.choice(_TRADES)}"
                filed = {"tags": tuple(random.sample(_TAGS, 2)), "sources": (f"Book {random.randrange(40)}",)}
                store_character(
                    session, replace(copy_named(random.choice(models), name), stock=True, **filed), book
                )


def _add_data_set(path, data):
    from rimward.queries.game_data import game_data
    from rimward.queries.library import library
    from rimward.ui.shell.importing.flow import import_files

    window, _ = offscreen_window(os.environ["RIMWARD_HOME"], path)
    import_files(window, [data])
    assert game_data(), f"{data} has no data set"
    entries = len(library(window.campaign))
    window.close()
    return entries


if __name__ == "__main__":
    path, count, data = Path(sys.argv[1]), int(sys.argv[2]), os.environ.get("RIMWARD_DATA_SET")
    _add_adversaries(path, count)
    kept = f"{_add_data_set(path, Path(data)):,} library entries" if data else "no RIMWARD_DATA_SET"
    print(f"With {count:,} stock adversaries and {kept}")
