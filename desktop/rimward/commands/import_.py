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
from rimward.exchange.importers.encodings import USUAL, Undecodable, encoding_named
from rimward.exchange.importers.reading import read_files
from rimward.exchange.importers.report import Report
from rimward.operations.campaigns import create_campaign
from rimward.operations.importing import Choices, new_batch, step_name, store_batch
from rimward.rules.games import GameKey
from rimward.rules.text import MAX_NAME
from rimward.storage.campaign import Campaign
from rimward.storage.file import SUFFIX
from rimward.storage.stock import stock_rulebook

_ENCODING = "Name another encoding with --encoding, such as mac-roman or cp1251."


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN", help="a .rimward file; made if missing")
    parser.add_argument(
        "files",
        type=Path,
        nargs="+",
        metavar="FILE",
        help="XML, JSON, CSV, .xlsx or .ods, stat blocks as text, a zip, or a folder",
    )
    parser.add_argument(
        "--encoding", default=USUAL, metavar="NAME", help="for files that are not Unicode, such as mac-roman"
    )
    parser.add_argument(
        "--update-namesakes",
        action="store_true",
        help="let a name update an earlier import from another file",
    )
    parser.add_argument(
        "--take-exports",
        action="store_true",
        help="let exported sheets replace the campaign's, edited or not",
    )


def run(arguments: Namespace) -> int:
    choices = Choices(encoding_named(arguments.encoding), arguments.update_namesakes, arguments.take_exports)
    importing = _into_existing if os.path.lexists(arguments.campaign) else _into_new
    try:
        report = importing(arguments.campaign, arguments.files, choices)
    except Refusal as refusal:
        if isinstance(refusal.__cause__, Undecodable):
            raise Refusal(f"{refusal} {_ENCODING}") from refusal
        raise
    report.remarks += [hint for applies, hint in _hints(report) if applies]
    notes = [*report.remarks, *(f"Respelled {each}" for each in report.respelled)]
    for title in ("Replaced", "Not taken", "Not understood", "Left out"):
        notes += [f"{title}: {each}" for each in report.sections.get(title, ())]
    data = {
        "added": len(report.added),
        "updated": len(report.updated),
        "unchanged": len(report.unchanged),
        "library": {"added": report.library_added, "updated": report.library_updated},
        "notes": notes,
    }
    answer(arguments.json, data, report.lines)
    return 0


def _hints(report: Report) -> list[tuple[bool, str]]:
    """The options that the window offers as buttons."""
    return [
        (bool(report.encoded_sample), _ENCODING),
        (report.exports_differ, "To take the exported sheets whole, import again with --take-exports."),
        (
            report.namesakes_apart,
            "With --update-namesakes, a name updates an earlier import from another file.",
        ),
    ]


def _read(batch: ImportBatch, files: Sequence[Path], choices: Choices) -> ImportBatch:
    read_files(batch, files, encoding=choices.encoding)
    return batch


def _into_existing(path: Path, files: Sequence[Path], choices: Choices) -> Report:
    with Campaign(path) as campaign:
        report = store_batch(campaign, _read(new_batch(campaign), files, choices), step_name(files), choices)
    if campaign.upgrade:
        report.remarks += [campaign.upgrade.words, *campaign.upgrade.kept]
    return report


def _into_new(path: Path, files: Sequence[Path], choices: Choices) -> Report:
    """Imports into a new campaign.

    The files are read first, so that a broken one leaves no campaign behind.
    """
    if path.suffix.lower() != SUFFIX:
        raise Refusal(f"There is no campaign {path.name}, and a new one's name must end in {SUFFIX}.")
    today = datetime.now().astimezone().date()
    try:
        batch = _read(ImportBatch(stock_rulebook(GameKey.NARRATIVE), today), files, choices)
    except Refusal as refusal:
        if not isinstance(refusal.__cause__, OtherGame):
            raise
        batch = _read(ImportBatch(stock_rulebook(GameKey.D20), today), files, choices)
    create_campaign(path, path.stem[:MAX_NAME], batch.book.game_key)
    with ExitStack() as failure:
        failure.callback(path.unlink)
        with Campaign(path) as campaign:
            report = store_batch(campaign, batch, step_name(files), choices)
        failure.pop_all()
    return report
