"""A text as runs, with dice and symbols drawn where its markup names them."""

from collections.abc import Iterator

from rimward.rules.text import shortened
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, with_dice

_LONGEST = 3000


def prose_runs(text: str, ink: str = "text", size: int = 13) -> list[Run]:
    """`Remove [Setback] from checks` has a black die between its words."""
    return [
        run for line in shortened(text, _LONGEST).splitlines() for run in (BREAK, *line_runs(line, ink, size))
    ]


def line_runs(line: str, ink: str = "text", size: int = 13, *, wraps: bool = True) -> Iterator[Run]:
    """One line of such a text."""
    return with_dice(Words(line, ink, size=size), wraps=wraps)
