"""What an import did not understand, and how many such notes are told in few lines."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rimward.rules.text import listed, shortened

_FEW = 3
_EXAMPLES = 6
_LONGEST = 300


class Note(NamedTuple):
    """Something that was not understood of the entry or file `who`.

    `what` reads `Topic: value`, or `Value; import …` where another file would mend it.
    """

    who: str
    what: str

    def __str__(self) -> str:
        what = shortened(" ".join(self.what.split()), _LONGEST)
        return f"{self.who}: {what}" if self.who else self.what


def some(names: Iterable[str], most: int = _EXAMPLES) -> str:
    """The first few of the names, each once: `a, b and 7 more`."""
    names = list(dict.fromkeys(names))
    return listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most:,} more"])


def gathered(notes: Sequence[Note]) -> list[str]:
    """A line for each note, except that many on one topic share a line, lest they bury the rest."""
    topics: dict[object, list[Note]] = {}
    for note in dict.fromkeys(notes):
        topics.setdefault(_parts(note.what)[0] if note.who else note, []).append(note)
    lines: list[str] = []
    for topic, alike in topics.items():
        lines += map(str, alike) if len(alike) <= _FEW else [_summed_up(str(topic), alike)]
    return lines


def _parts(what: str) -> tuple[str, str]:
    """A note's topic, and its own value."""
    before, advises, advice = what.partition("; import ")
    advice, _, value = advice.partition(": ")
    if advises:
        return (f"{before}; import {advice}", value) if value else (f"Import {advice}", before)
    topic, _, value = what.partition(": ")
    return topic, value


def _summed_up(topic: str, alike: Sequence[Note]) -> str:
    values = [shortened(" ".join(_parts(each.what)[1].split()), 40) for each in alike]
    if len(set(values)) == 1:
        return f"{alike[0].what} ({some(each.who for each in alike)})"
    return f"{topic}: {some(f'{value} ({each.who})' for value, each in zip(values, alike, strict=True))}"
