"""What sheets and cards have in common."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from rimward.queries.printed_lists import Entry, dotted
from rimward.queries.printout import Figure, Printout
from rimward.ui.printing import marks
from rimward.ui.printing.strips import (
    ACCENT,
    QUIET,
    Placed,
    Strip,
    beside,
    box,
    joined,
    line,
    stacked,
    together,
)
from rimward.ui.printing.words import BODY, SMALL, Style, fitted, lines, words

_GAP = 4
_NARROWEST_TILE = 34
_LONGEST_KEPT_WHOLE = 6


def heading(title: str, width: float, size: float = 9) -> Strip:
    name = words(title, width, Style(size, bold=True, ink=ACCENT))
    return replace(
        stacked([Strip(2 * size - 11), name, Strip(1), line(width, 0, ACCENT, 0.8), Strip(2)]),
        keep_with_next=True,
    )


def section(title: str, strips: Sequence[Strip], width: float, *under_heading: Strip) -> list[Strip]:
    first, again = (
        stacked([heading(each, width), *under_heading]) for each in (title, f"{title}, continued")
    )
    return (
        [replace(first, keep_with_next=True), *(replace(each, resumed=again) for each in strips)]
        if strips
        else []
    )


def with_boxes(text: str, boxes: Sequence[bool], width: float, style: Style, lead: str = "") -> list[Strip]:
    """The text as a strip for each line, with any boxes for a pencil to the right of the first."""
    if not boxes:
        return lines(text, width, style, lead)
    row = marks.boxes(boxes)
    first, *rest = lines(text, width - row.width - 2, style, lead)
    return [beside((0, first), (width - row.width, row)), *rest]


def entry(what: Entry, width: float, style: Style = BODY) -> list[Strip]:
    strips = with_boxes(what.details, what.boxes, width, style, what.name) + lines(what.text, width, style)
    strips[-1:] = [stacked([*strips[-1:], Strip(3)])]
    if len(strips) <= _LONGEST_KEPT_WHOLE:
        return together(strips)
    return [*together(strips[:2]), *strips[2:-2], *together(strips[-2:])]


def identity(printout: Printout, facts: str, width: float, side: float, size: float) -> list[Strip]:
    """The portrait, `side` wide, beside the name in type of that `size`."""
    character, picture = printout.character, marks.portrait(printout.portrait, side)
    left = side * 1.16 if picture else 0
    room = width - left
    origin = dotted(
        character.species, character.career, ", ".join(each.name for each in character.specializations)
    )
    strips = [
        fitted(character.name, room, Style(size, bold=True)),
        words(character.concept, room, Style(size / 4 + 5, ink=QUIET)),
        *lines(dotted(facts, origin), room, Style(size / 8 + 6)),
    ]
    # However many specializations there are, they can run on.
    top, rest = stacked(strips[:6]), [beside((left, each)) for each in strips[6:]]
    return [beside((0, picture or Strip(0)), (left, top)), *rest, Strip(2 * _GAP - 2)]


def tiles(figures: Sequence[Figure], width: float, size: float) -> list[Strip]:
    """Boxes that share the width, in rows if there are many. `size` is that of the numbers."""
    most = int(width // (_NARROWEST_TILE + _GAP))
    in_a_row = ceil(len(figures) / ceil(len(figures) / most))
    return [_row(figures[at : at + in_a_row], width, size) for at in range(0, len(figures), in_a_row)]


def _row(figures: Sequence[Figure], width: float, size: float) -> Strip:
    shares = [1 if each.suffered is None else 1.7 for each in figures]
    unit = (width - _GAP * (len(figures) - 1)) / sum(shares)
    style = Style(min(size / 2 - 1, 7.5), ink=QUIET).centred
    labels = [_label(each.label, unit * n - 3, style) for each, n in zip(figures, shares, strict=True)]
    top = max(label.height for label in labels) + 3
    height = top + size * 1.3 + 3
    parts: list[Placed] = []
    x = 0.0
    for figure, share, label in zip(figures, shares, labels, strict=True):
        wide = unit * share
        room = wide if figure.suffered is None else wide * 0.42
        value = fitted(figure.value, room - 4, Style(size, bold=True).centred)
        parts += [(x, 0, box(wide, height)), (x + 1.5, (top + 2 - label.height) / 2, label)]
        parts.append((x + 2, (top + height - 2 - value.height) / 2, value))
        if figure.suffered is not None:
            now = words(
                f"{figure.suffering} {figure.suffered or ''}", wide - room - 5, replace(SMALL, size=5.5)
            )
            parts += [(x + room, top, box(wide - room - 3, height - top - 3)), (x + room + 2, top + 1, now)]
        x += wide + _GAP
    return joined(parts, height + _GAP)


def _label(text: str, width: float, style: Style) -> Strip:
    return (words if " " in text else fitted)(text, width, style)
