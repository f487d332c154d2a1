"""Names that players must be able to read in full."""

from dataclasses import replace

from rimward.ui.kit.widgets.runs import Words, typeset

_SMALLEST = 14


def shrunk(name: Words, width: int) -> Words:
    """The name in the largest type, up to its own, that fits the width. If none does, its line must wrap."""
    while name.size > _SMALLEST and typeset((name,)).size.width() > width:
        name = replace(name, size=name.size - 1)
    return name
