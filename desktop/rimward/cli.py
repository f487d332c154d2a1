"""The `rimward` command: opens the window, or hands over to a subcommand."""

import os
import sys
from argparse import RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword
from pathlib import Path

from rimward import __version__
from rimward.commands import COMMANDS
from rimward.commands.output import columns, complain, printable, use_ascii_fallback
from rimward.commands.parsing import Parser
from rimward.errors import Refusal
from rimward.quick_imports import import_qt, kept_for_good


def main(argv: Sequence[str] | None = None) -> int:
    use_ascii_fallback()
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        # A closed pipe must show here, not while Python shuts down.
        print(end="", flush=True)
    except Refusal as refusal:
        if sys.stderr:
            complain(str(refusal))
        else:
            from rimward import app

            app.alert(str(refusal))
        return 2
    except BrokenPipeError:
        # The reader has all it wants, as with `| head`. What is still buffered goes nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    return status


def _dispatch(words: list[str]) -> int:
    name = next((word for word in words if word != "--json"), "")
    try:
        return _subcommand(name, words) if name in COMMANDS else _window(words)
    except SystemExit as done:
        # This is how argparse ends after --help and --version.
        return int(done.code or 0)


def _subcommand(name: str, words: list[str]) -> int:
    command = import_module(f"rimward.commands.{name}{'_' * iskeyword(name)}")
    parser = Parser(f"rimward {name}", description=f"{COMMANDS[name][0].upper()}{COMMANDS[name][1:]}.")
    command.configure(parser)
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")
    words.remove(name)
    return int(command.run(parser.parse_intermixed_args(words)))


def _window(words: list[str]) -> int:
    commands = columns([(f"  {name}", summary) for name, summary in COMMANDS.items()])
    parser = Parser(
        "rimward",
        usage="rimward [CAMPAIGN [--phones ADDRESS:PORT]]\n       rimward COMMAND ... [--json]",
        description="A character and game-session manager. Without a command, it opens the window.",
        epilog="\n".join(["commands (each has its own --help):", *commands]),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "campaign", nargs="?", type=Path, metavar="CAMPAIGN", help="a .rimward or .rimchar file"
    )
    parser.add_argument(
        "--phones",
        metavar="ADDRESS:PORT",
        help="switch the players' phones on there (port 0 takes any), and print each PC's link",
    )
    parser.add_argument("--version", action="version", version=f"rimward {__version__}")
    arguments, others = parser.parse_known_args(words)
    path = arguments.campaign
    if path and not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        raise Refusal(_unknown(path))
    if others == ["--json"]:
        parser.error("--json needs a command")
    if others:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    if arguments.phones is not None:
        if not path:
            parser.error("--phones needs a campaign")
        return _window_with_phones(path, arguments.phones)

    load_window()
    from rimward import app

    return app.run(path)


def _window_with_phones(path: Path, place: str) -> int:
    from rimward.ui.shell.phones.addresses import read_place

    address, port = read_place(place)
    load_window()
    from rimward import app

    return app.run_with_phones(
        path, address, port, lambda name, link: print(f"{printable(name)}\t{link}", flush=True)
    )


def load_window() -> None:
    """Imports what the window needs, in the quickest way."""
    # Our arrays are too small for more threads, which cost time and memory to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Or pydantic reads the metadata of every installed package, to look for plug-ins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    with kept_for_good():
        import_qt()
        import_module("sqlalchemy.dialects.sqlite")
        import_module("rimward.app")


def _unknown(path: Path) -> str:
    from difflib import get_close_matches

    if path.suffix or len(path.parts) > 1:
        return f"Cannot open {path}: there is no such file."
    close = get_close_matches(str(path).lower(), COMMANDS, n=1)
    hint = f"Did you mean {close[0]}?" if close else f"The commands are {', '.join(COMMANDS)}."
    return f"{str(path)!r} is neither a command nor a campaign file. {hint}"
