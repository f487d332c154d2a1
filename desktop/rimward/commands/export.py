"""rimward export: characters as PDF, JSON or CSV, or a session as Markdown. The campaign may be open."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from rimward.commands.output import answer
from rimward.errors import Refusal
from rimward.operations.exports import as_csv, as_json, save_export
from rimward.operations.journal import as_markdown
from rimward.queries.characters import all_characters
from rimward.queries.game_sessions import game_sessions
from rimward.rules.characters.character import Character
from rimward.rules.text import counted, folded
from rimward.storage.campaign import Campaign

_WRITERS = {"json": as_json, "csv": as_csv}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN", help="a .rimward file")
    parser.add_argument("out", type=Path, metavar="OUT", help="the file to write: .pdf, .json, .csv or .md")
    parser.add_argument("--character", metavar="NAME", help="only this character")
    parser.add_argument(
        "--session", type=int, metavar="N", help="for .md; by default the latest, and 0 is outside sessions"
    )
    parser.add_argument("--gm", action="store_true", help="for .md: with secret rolls and private notes")
    parser.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), help="for a PDF; by default as in your country"
    )


def run(arguments: Namespace) -> int:
    out: Path = arguments.out
    kind = out.suffix.lower().removeprefix(".")
    if kind == "md":
        return _export_session(arguments)
    if kind not in ("pdf", *_WRITERS):
        raise Refusal(f"Cannot export to {out}: the name must end in .pdf, .json, .csv or .md.")
    if arguments.session is not None or arguments.gm:
        raise Refusal("--session and --gm are for a session, whose file ends in .md.")
    with Campaign(arguments.campaign, read_only=True) as campaign:
        characters = sorted(all_characters(campaign), key=lambda each: not each.is_pc)
        if arguments.character is not None:
            characters = [_named(characters, arguments.character)]
        if not characters:
            raise Refusal(f"{arguments.campaign.name} has no characters to export.")
        if kind == "pdf":
            data = _pdf(campaign, characters, arguments.paper)
        else:
            data = _WRITERS[kind](campaign, characters)
        save_export(campaign, out, data)
    result = {"file": str(out), "kind": kind, "characters": [each.name for each in characters]}
    answer(arguments.json, result, [f"Wrote {counted(len(characters), 'character')} to {out}."])
    return 0


def _export_session(arguments: Namespace) -> int:
    if arguments.character is not None or arguments.paper:
        raise Refusal("--character and --paper are for characters, and a .md file holds a session.")
    with Campaign(arguments.campaign, read_only=True) as campaign:
        sessions = {each.number: each for each in game_sessions(campaign)}
        number = max(sessions, default=0) if arguments.session is None else arguments.session
        if number and number not in sessions:
            raise Refusal(
                f"There is no session {number}: the campaign has {counted(len(sessions), 'session')}."
            )
        session = sessions.get(number)
        save_export(campaign, arguments.out, as_markdown(campaign, session, for_gm=arguments.gm))
    what = f"session {number}" if session else "what was logged outside sessions"
    result = {"file": str(arguments.out), "kind": "md", "session": number, "gm": arguments.gm}
    reader = "the GM" if arguments.gm else "the players"
    answer(arguments.json, result, [f"Wrote {what} to {arguments.out}, for {reader}."])
    return 0


def _named(characters: Sequence[Character], name: str) -> Character:
    """Finds the one character that a name means, or refuses.

    It tries the id or the name as it is spelt, then the name in any case, then a part of the name.
    """
    wanted = folded(" ".join(name.split()))
    found = (
        [each for each in characters if name in (each.name, each.id)]
        or [each for each in characters if folded(each.name) == wanted]
        or [each for each in characters if f" {wanted} " in f" {folded(each.name)} "]
    )
    if not found:
        close = get_close_matches(name, [each.name for each in characters], n=1)
        raise Refusal(f"No character is called {name!r}." + (f" Did you mean {close[0]}?" if close else ""))
    if len(found) > 1:
        some = ", ".join(f"{each.name} ({each.id})" for each in found[:3])
        raise Refusal(f"{name!r} fits {len(found)} characters. Give a whole name or an id, such as {some}.")
    return found[0]


def _pdf(campaign: Campaign, characters: Sequence[Character], paper: str | None) -> bytes:
    # On Windows the offscreen platform has no fonts, and the usual one needs no screen.
    if sys.platform != "win32":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from rimward.app import application
    from rimward.ui.printing.pdf import as_pdf, usual_paper

    application()
    return as_pdf(campaign, characters, paper or usual_paper())
