"""Printing, for people and for scripts."""

import codecs
import errno
import io
import json
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

_LONGEST_COMPLAINT = 400
_PLAIN = {"·": "|", "−": "-", "×": "x", "…": "..."}


def use_ascii_fallback() -> None:
    """Makes a console that lacks a character print the nearest ASCII in its place."""
    codecs.register_error("rimward.plain", _plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="rimward.plain")


def _plain(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _PLAIN.get(letter, bare or "?"), error.start + 1


def printable(text: str) -> str:
    """The text with spaces for control characters, which would break the line or command the terminal."""
    return "".join(" " if unicodedata.category(each) in ("Cc", "Zl", "Zp") else each for each in text)


def complain(message: str) -> None:
    if len(message) > _LONGEST_COMPLAINT:
        # It is the quoted input, in the middle, that makes a message long.
        message = f"{message[: _LONGEST_COMPLAINT // 2]}…{message[-_LONGEST_COMPLAINT // 2 :]}"
    print(f"rimward: {printable(message)}", file=sys.stderr)


def answer(as_json: bool, data: Mapping[str, object], lines: Sequence[str]) -> None:
    """Prints a command's result: `data` as JSON, or else the `lines`."""
    say([json.dumps(data) if as_json else "\n".join(map(printable, lines))])


def say(lines: Iterable[str]) -> None:
    """Prints lines as they come."""
    try:
        for each in lines:
            print(each)
        print(end="", flush=True)
    except OSError as error:
        # This is what Windows calls a pipe that its reader has closed.
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
