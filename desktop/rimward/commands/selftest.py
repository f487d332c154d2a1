"""rimward selftest: proves that an installed copy works."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout
from pathlib import Path

from rimward.commands.output import answer
from rimward.storage.file import explained


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--screenshots", type=Path, metavar="DIR", help="save a picture of every screen here")


def run(arguments: Namespace) -> int:
    if arguments.screenshots:
        with explained(arguments.screenshots, "save screenshots in"):
            arguments.screenshots.mkdir(parents=True, exist_ok=True)
    # Only now, so that --help and a complaint do not wait for Qt.
    from rimward import app

    with redirect_stdout(sys.stderr if arguments.json else sys.stdout):
        status = app.selftest(arguments.screenshots)
    if arguments.json:
        answer(True, {"passed": status == 0}, [])
    return status
