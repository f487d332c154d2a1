"""A game session as Markdown, in which whatever people typed stays text."""

import re
from collections.abc import Iterable

from rimward.rules.checks.telling import told, told_each
from rimward.rules.game_session import GameSession
from rimward.rules.games import Game
from rimward.rules.log import NOTES, Entry

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^{}@]|^[-+=:]|(?<=\d)[.)](?=\s|$)|:(?=//)|(?<=www)\.")


def session_markdown(
    campaign_name: str, game: Game, session: GameSession | None, entries: Iterable[Entry], *, for_gm: bool
) -> bytes:
    """Without a session, the entries are those made outside any."""
    blocks = [f"# {_line(campaign_name)}: {_line(session_name(session))}"]
    if session:
        blocks.append(f"{session.started.astimezone():%d %B %Y}")
    if for_gm:
        blocks.append("**For the GM only.** This copy has the secret rolls and the private notes.")
    if session and session.recap.strip():
        blocks += ["## Recap", "\n".join(_lines(session.recap))]
    blocks += ["## What happened", "\n".join(_item(game, each) for each in entries) or "Nothing was logged."]
    return ("\n\n".join(blocks) + "\n").encode()


def session_name(session: GameSession | None) -> str:
    if not session:
        return "Outside sessions"
    return " · ".join(filter(None, [f"Session {session.number}", session.title]))


def _item(game: Game, entry: Entry) -> str:
    head = f"- {entry.at.astimezone():%H:%M} **{_line(entry.title)}**"
    head += " *(GM only)*" if entry.is_secret else ""
    said = []
    if record := entry.record:
        head += f", {_line(record.against)}" if record.against else ""
        said.append(record.amendment)
        if len(record.attempts) > 1:
            said += [
                f"{attempt.name}: {own.headline}" + (f" ({own.detail})" if own.detail else "")
                for attempt, own in zip(record.attempts, told_each(game, record), strict=True)
            ]
        result = told(game, record)
        said.append(": ".join(filter(None, [result.headline, result.detail])))
        said += [spent.words for attempt in record.attempts for spent in attempt.spent]
    lines = [head, *(f"  - {_line(each)}" for each in [*said, *entry.text.splitlines()] if each.strip())]
    if entry.note:
        is_private = entry.kind not in NOTES and not entry.note_shared
        lines += ["  > *(GM only)*"] * is_private + [f"  > {each}" for each in _lines(entry.note)]
    return "\n".join(lines)


def _line(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _lines(text: str) -> list[str]:
    # Two spaces at the end keep the line break.
    return [_line(each) + "  " if each.strip() else "" for each in text.strip().splitlines()]
