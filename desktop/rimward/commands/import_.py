"""rimward import: other programs' files, and Rimward's own exports, into a campaign."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from rimward.commands.output import answer
from rimward.errors import Refusal
from rimward.exchange.importers.batch import ImportBatch, OtherGame
from rimward.exchange.importers.reading import read_files
from rimward.operations.campaigns import create_campaign
from rimward.operations.importing import Report, new_batch, step_name, store_batch
from rimward.rules.games import GameKey
from rimward.rules.text import MAX_NAME
from rimward.storage.campaign import Campaign
from rimward.storage.file import SUFFIX
from rimward.storage.stock import stock_rulebook


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN", help="a .rimward file; made if missing")
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="XML, JSON or CSV, or a folder")


def run(arguments: Namespace) -> int:
    importing = _into_existing if os.path.lexists(arguments.campaign) else _into_new
    report = importing(arguments.campaign, arguments.files)
    notes = [*report.remarks, *(f"Respelled {each}" for each in report.respelled)]
    notes += [f"Not understood: {each}" for each in report.unclear]
    data = {
        "added": len(report.added),
        "updated": len(report.updated),
        "unchanged": len(report.unchanged),
        "library": {"added": report.library_added, "updated": report.library_updated},
        "notes": notes,
    }
    lines = [f"{report.summary}."]
    for title, section in report.sections.items():
        lines += ["", f"{title}:", *(f"  {line}" for line in section)]
    answer(arguments.json, data, lines)
    return 0


def _read(batch: ImportBatch, files: Sequence[Path]) -> ImportBatch:
    read_files(batch, files)
    return batch


def _into_existing(path: Path, files: Sequence[Path]) -> Report:
    with Campaign(path) as campaign:
        report = store_batch(campaign, _read(new_batch(campaign), files), step_name(files))
    if campaign.upgrade:
        report.remarks += [campaign.upgrade.words, *campaign.upgrade.kept]
    return report


def _into_new(path: Path, files: Sequence[Path]) -> Report:
    """Imports into a new campaign.

    The files are read first, so that a broken one leaves no campaign behind.
    """
    if path.suffix.lower() != SUFFIX:
        raise Refusal(f"There is no campaign {path.name}, and a new one's name must end in {SUFFIX}.")
    today = datetime.now().astimezone().date()
    try:
        batch = _read(ImportBatch(stock_rulebook(GameKey.NARRATIVE), today), files)
    except Refusal as refusal:
        if not isinstance(refusal.__cause__, OtherGame):
            raise
        batch = _read(ImportBatch(stock_rulebook(GameKey.D20), today), files)
    create_campaign(path, path.stem[:MAX_NAME], batch.book.game_key)
    with ExitStack() as failure:
        failure.callback(path.unlink)
        with Campaign(path) as campaign:
            report = store_batch(campaign, batch, step_name(files))
        failure.pop_all()
    return report
