"""A page for a tree, with a box to tick in each cell."""

from rimward.queries.printed_lists import dotted
from rimward.rules.characters.character import Character
from rimward.rules.definitions.words import skill_words
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import shortened
from rimward.rules.trees.standing import price_of, standing
from rimward.rules.trees.tree import COLUMNS, Cell, Gained, Tree
from rimward.rules.trees.words import at_length
from rimward.ui.printing import marks
from rimward.ui.printing.pages import Pages
from rimward.ui.printing.strips import (
    ACCENT,
    INK,
    QUIET,
    Placed,
    Strip,
    box,
    height_of,
    joined,
    line,
    stacked,
)
from rimward.ui.printing.words import SMALL, STRONG, Style, fitted, lines, words

_GAP, _PADDING, _TALLEST = 14, 5, 125
_TEXT = Style(7)


def lay_out_tree(character: Character, book: Rulebook, tree: Tree, pages: Pages) -> None:
    anchor, owned = character.tree(tree.attached_to), standing(character, tree).owned
    about = dotted(
        tree.kind.label,
        f"career skills: {skill_words(tree.skills, book)}" * bool(tree.skills),
        f"attached to {anchor.name}" if anchor else "",
        f"{len(owned)} of {len(tree.cells)} owned",
    )
    pages.new_page()
    pages.add(
        [
            fitted(tree.name, pages.width, Style(20, bold=True)),
            words(shortened(about, 300), pages.width, Style(9, ink=QUIET)),
            Strip(10),
        ]
    )
    wide, high = (pages.width + _GAP) / COLUMNS, min((pages.room + _GAP - 1) / tree.rows, _TALLEST + _GAP)
    parts: list[Placed] = []
    for one, other, column in tree.links:
        ink = ACCENT if {one.id, other.id} <= owned else QUIET
        if column is None:
            parts.append(
                (other.column * wide - _GAP, one.row * high + (high - _GAP) / 2, line(_GAP, 0, ink, 3))
            )
        else:
            parts.append((column * wide + (wide - _GAP) / 2, other.row * high - _GAP, line(0, _GAP, ink, 3)))
    for cell in tree.cells:
        size = cell.span * wide - _GAP, high - _GAP
        parts.append((cell.column * wide, cell.row * high, _cell(book, tree, cell, cell.id in owned, *size)))
    pages.add([joined(parts)])


def _cell(book: Rulebook, tree: Tree, cell: Cell, is_owned: bool, width: float, height: float) -> Strip:
    gift, held, room = tree.gift(cell), tree.held.get(cell.id), width - 2 * _PADDING
    how = "granted" if held and held.how is Gained.GRANTED else "free" if is_owned and not held else ""
    name = words(
        held.name if held and tree.is_specialization else tree.name if cell is tree.base else cell.name,
        room - marks.SIZE - 4,
        STRONG,
    )
    foot = words(
        dotted(f"{price_of(tree, cell)} XP", "ranked" * (tree.is_specialization and cell.talent.ranked), how),
        room,
        SMALL,
    )
    text = lines(shortened(at_length(gift, book), 1200), room, _TEXT)
    while text and name.height + height_of(text) + foot.height > height - 2 * _PADDING - 3:
        text.pop()
    return joined(
        [
            (0, 0, box(width, height, INK if is_owned else QUIET)),
            (_PADDING, _PADDING, marks.boxes([is_owned])),
            (_PADDING + marks.SIZE + 4, _PADDING - 1, name),
            (_PADDING, _PADDING + name.height + 2, stacked(text)),
            (_PADDING, height - _PADDING - foot.height + 1, foot),
        ]
    )
