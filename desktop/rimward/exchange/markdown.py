"""A game session as Markdown, in which whatever people typed stays text."""

import re
from collections.abc import Iterable

from rimward.rules.games import Game
from rimward.rules.log import Audience, Entry, EntryKind
from rimward.rules.players.log import PublicEntry, PublicSession
from rimward.rules.players.rolls import PublicRoll, public_roll

_MARKS = {Audience.EVERYONE: "", Audience.PLAYER: "for one player", Audience.GM: "GM only"}
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^{}@]|^[-+=:]|(?<=\d)[.)](?=\s|$)|:(?=//)|(?<=www)\.")


def players_markdown(campaign_name: str, session: PublicSession, entries: Iterable[PublicEntry]) -> bytes:
    items = (
        _item(each, each.roll, "only for you" if each.is_whisper else "", [], _quoted(each.note))
        for each in entries
    )
    return _document(campaign_name, session, [], items)


def gm_markdown(campaign_name: str, session: PublicSession, game: Game, entries: Iterable[Entry]) -> bytes:
    """The session with its secret entries, private notes and spent symbols."""
    warning = "**For the GM only.** This copy has the secret rolls and the private notes."
    return _document(campaign_name, session, [warning], (_gm_item(game, each) for each in entries))


def _document(campaign_name: str, session: PublicSession, preface: list[str], items: Iterable[str]) -> bytes:
    blocks = [f"# {_line(campaign_name)}: {_line(session.name)}"]
    if session.started:
        blocks.append(f"{session.started.astimezone():%d %B %Y}")
    blocks += preface
    if session.recap.strip():
        blocks += ["## Recap", "\n".join(_lines(session.recap))]
    blocks += ["## What happened", "\n".join(items) or "Nothing was logged."]
    return ("\n\n".join(blocks) + "\n").encode()


def _gm_item(game: Game, entry: Entry) -> str:
    record, note = entry.record, _quoted(entry.note)
    spent = [each.words for attempt in (record.attempts if record else ()) for each in attempt.spent]
    if note and entry.kind is not EntryKind.NOTE and not entry.note_shared:
        note.insert(0, "  > *(GM only)*")
    return _item(entry, public_roll(game, record) if record else None, _MARKS[entry.audience], spent, note)


def _item(
    entry: Entry | PublicEntry, roll: PublicRoll | None, mark: str, spent: list[str], note: list[str]
) -> str:
    head = f"- {entry.at.astimezone():%H:%M} **{_line(entry.title)}**" + (f" *({mark})*" if mark else "")
    said = []
    if roll:
        head += f", {_line(roll.against)}" if roll.against else ""
        said.append(roll.amendment)
        if len(roll.attempts) > 1:
            said += [
                f"{each.name}: {each.outcome.headline}"
                + (f" ({each.outcome.detail})" if each.outcome.detail else "")
                for each in roll.attempts
            ]
        said.append(": ".join(filter(None, [roll.outcome.headline, roll.outcome.detail])))
    lines = [f"  - {_line(each)}" for each in [*said, *spent, *entry.text.splitlines()] if each.strip()]
    return "\n".join([head, *lines, *note])


def _quoted(note: str) -> list[str]:
    return [f"  > {each}" for each in _lines(note)]


def _line(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _lines(text: str) -> list[str]:
    # Two spaces at the end keep the line break.
    return [_line(each) + "  " if each.strip() else "" for each in text.strip().splitlines()]
