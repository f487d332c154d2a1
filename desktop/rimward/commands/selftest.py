"""rimward selftest: proves that an installed copy works."""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import redirect_stdout
from pathlib import Path

from rimward.commands.output import answer
from rimward.storage.file import explained

_LARGEST = 8192


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not found:
        raise ArgumentTypeError(f"{text!r} is not a size such as 1090x560")
    width, height = int(found[1]), int(found[2])
    if max(width, height) > _LARGEST:
        raise ArgumentTypeError(f"a side can be at most {_LARGEST}")
    return width, height


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--screenshots", type=Path, metavar="DIR", help="save a picture of every screen here")
    parser.add_argument(
        "--size",
        type=_size,
        default=(1366, 768),
        metavar="WxH",
        help="play in a window of this size, from 1090x560 (default: 1366x768)",
    )


def run(arguments: Namespace) -> int:
    if arguments.screenshots:
        with explained(arguments.screenshots, "save screenshots in"):
            arguments.screenshots.mkdir(parents=True, exist_ok=True)
    # Only now, so that --help and a complaint do not wait for Qt.
    from rimward import app

    with redirect_stdout(sys.stderr if arguments.json else sys.stdout):
        status = app.selftest(arguments.screenshots, arguments.size)
    if arguments.json:
        answer(True, {"passed": status == 0}, [])
    return status
