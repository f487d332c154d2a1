"""A text as runs, with dice and symbols drawn where its markup names them."""

from collections.abc import Iterator

from rimward.rules.rolling.markup import is_mark, with_marks
from rimward.rules.text import shortened
from rimward.ui.kit.widgets.runs import BREAK, Glyph, Run, Words

_LONGEST = 3000


def prose_runs(text: str, ink: str = "text", size: int = 13) -> list[Run]:
    """`Remove [Setback] from checks` has a black die between its words."""
    return [
        run for line in shortened(text, _LONGEST).splitlines() for run in (BREAK, *line_runs(line, ink, size))
    ]


def line_runs(line: str, ink: str = "text", size: int = 13, *, wraps: bool = True) -> Iterator[Run]:
    """One line of such a text."""
    parts = with_marks(line)
    for part in parts:
        if is_mark(part):
            yield Glyph(part, size + 1, part.label)
        else:
            # Lines break between runs, so around a glyph each word is one.
            words = part.split() if parts[1:] and wraps else [part.strip() if parts[1:] else part]
            yield from (Words(each, ink, size=size, is_prose=not wraps) for each in words)
