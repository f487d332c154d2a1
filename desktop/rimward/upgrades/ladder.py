"""The ladder of upgrades: one step for each version, on raw SQL and JSON.

All formats share one version. A step never uses the stored types, which go on changing after it is written.
What needs today's rules comes after the last step, in `finishing`.
"""

import sqlite3
from collections.abc import Callable

from rimward.frozen import frozen
from rimward.upgrades import finishing
from rimward.upgrades.bin import upgrade_bin
from rimward.upgrades.raw import Json, objects
from rimward.upgrades.to_2 import campaign as campaign_2
from rimward.upgrades.to_2 import files as files_2
from rimward.upgrades.version import VERSION


@frozen
class Step:
    """Converts each format, in place, from the version before."""

    campaign: Callable[[sqlite3.Connection], None]
    character_file: Callable[[Json], None]
    export: Callable[[Json], None]
    scenario: Callable[[Json], None]


_STEPS = {2: Step(campaign_2.upgrade, files_2.character_file, files_2.export, files_2.scenario)}


def _steps_after(version: int) -> list[Step]:
    return [_STEPS[each] for each in range(version + 1, VERSION + 1)]


def upgrade_campaign(database: sqlite3.Connection, version: int) -> list[str]:
    """Converts the tables within the caller's transaction. Gives a sentence for each total that was kept."""

    def climb(tables: sqlite3.Connection) -> list[str]:
        for step in _steps_after(version):
            step.campaign(tables)
        return finishing.finish_campaign(tables)

    upgrade_bin(database, climb)
    return climb(database)


def upgrade_character_file(body: Json, version: int) -> None:
    for step in _steps_after(version):
        step.character_file(body)
    if isinstance(sheet := body.get("character"), dict):
        finishing.finish_sheet(sheet)
        if isinstance(revisions := body.get("past"), dict):
            finishing.finish_revisions(revisions, sheet)
    body["version"] = VERSION


def upgrade_export(body: Json, version: int) -> None:
    for step in _steps_after(version):
        step.export(body)
    for sheet in objects(body.get("characters")):
        finishing.finish_sheet(sheet)
    body["version"] = VERSION


def upgrade_scenario(body: Json, version: int) -> None:
    for step in _steps_after(version):
        step.scenario(body)
