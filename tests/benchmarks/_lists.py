"""The lists on a sheet, at 500 entries and at the most that one can add to."""

from dataclasses import replace
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from rimward.operations.characters import add_character, edit_character
from rimward.operations.samples import create_sample
from rimward.rules.characters.character import Character, ObligationOrDuty
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item
from rimward.rules.characters.ledger import LedgerEntry
from rimward.rules.characters.talent import ForcePower, Talent
from rimward.rules.games import GameKey
from rimward.ui.shell.screens import CHARACTERS
from tests.benchmarks._common import offscreen_window, painted
from tests.benchmarks._stock import stock_up
from tests.helpers.driving import click, settle

COUNTS = (500, 1999)
TABS = {
    "Gear": ("items", Item),
    "Talents": ("talents", Talent),
    "Force": ("powers", ForcePower),
    "Injuries": ("effects", Effect),
    "Story": ("obligations", ObligationOrDuty),
    "Advancement": ("ledger", lambda reason: LedgerEntry(date(2026, 5, 4), 5, reason)),
}


def _opening_and_changing(window, tab, count):
    field, make = TABS[tab]
    entries = tuple(make(f"Entry {n}") for n in range(count))
    who = add_character(window.campaign, Character(f"{tab} {count}", **{field: entries})).id

    def show():
        window.context.sheet_wanted.emit(who)
        click(window, tab)

    opening = painted(show)[0]
    change = painted(edit_character, window.campaign, who, "wounds", lambda old: replace(old, wounds=1))[0]
    click(window, "Skills")
    return f"{count:,} entries open in {opening:.0f} ms, and a change takes {change:.0f}"


def measure_lists():
    with TemporaryDirectory() as folder:
        create_sample(path := Path(folder, "lists.rimward"), GameKey.NARRATIVE)
        stock_up(folder, path)
        window, _ = offscreen_window(Path(folder), path)
        window.go(CHARACTERS)
        settle()
        for tab in TABS:
            # The first visit builds the tab.
            _opening_and_changing(window, tab, 50)
            print(
                f"{tab}: {'; '.join(_opening_and_changing(window, tab, count) for count in COUNTS)}",
                flush=True,
            )
        window.close()
