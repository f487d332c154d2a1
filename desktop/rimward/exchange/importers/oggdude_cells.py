"""The cells that an OggDude character owns, in the data set's trees or in what its own file shows of them."""

from contextlib import suppress
from dataclasses import replace
from xml.etree.ElementTree import Element

from rimward.errors import Refusal
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.oggdude_fields import code, dealt_with, flag, number, owned, source_key, text
from rimward.exchange.importers.oggdude_talents import choices_with
from rimward.exchange.importers.oggdude_trees import TREE_SORTS, cell_talent
from rimward.rules.characters.character import with_tree
from rimward.rules.trees.buying import with_cell
from rimward.rules.trees.placing import placed
from rimward.rules.trees.tree import COLUMNS, MOST_ROWS, Cell, Gained, Tree, TreeKind

# Where a character lists the trees of each sort, and their cells.
_PATHS = {
    "specialization": ("specializations/charspecialization", "talents/chartalent"),
    "forcepower": ("forcepowers/charforcepower", "forceabilities/charforceability"),
    "sigability": ("sigabilities/charsigability", "sigabilitynodes/charsigabilitynode"),
}


def read_cells(draft: CharacterDraft, root: Element) -> None:
    """Puts the talents and powers that have been read into their trees, and adds signature abilities."""
    unlinked = []
    for sort, (path, cells) in _PATHS.items():
        for entry in root.findall(path):
            bought = [each for each in owned(entry, cells) if not flag(each, "free")]
            if sort == "sigability" and not bought:
                dealt_with(entry)
            if not code(entry) or not (bought or sort == "specialization"):
                continue
            known = draft.batch.find(Tree, source_key(sort, code(entry)))
            tree = known or _without_links(draft, entry, sort, entry.findall(cells))
            if not tree.cells or root.tag == "adversary":
                continue
            unlinked += [] if known else [tree.name]
            anchor = code(entry, "speckey") and f"{TreeKind.SPECIALIZATION}:{code(entry, 'speckey')}"
            tree = draft.batch.known_library.for_a_sheet(tree)
            tree = replace(tree, has_mentor=flag(entry, "mentordiscount"), attached_to=anchor)
            draft.who = with_tree(draft.who, tree)
            for each in bought:
                _own(draft, tree.id, each)
    if unlinked:
        draft.unclear.append(
            f"Trees without their links, until the data set is imported: {', '.join(unlinked)}"
        )


def _own(draft: CharacterDraft, tree_id: str, bought: Element) -> None:
    """A talent that the data set has elsewhere than the file says stays the character's, outside the tree."""
    tree = draft.who.tree(tree_id)
    assert tree
    cell = tree.at.get((number(bought, "row"), number(bought, "col")))
    if not cell or cell.id in tree.held:
        return
    if tree.kind is TreeKind.SIGNATURE:
        code(bought)
        anchor = tree.attached_to if cell is tree.base else ""
        draft.who = with_cell(draft.who, draft.batch.book, tree, cell, anchor, Gained.BOUGHT)
    elif code(bought) in (cell.talent.key, cell.talent.id):
        with suppress(Refusal):
            draft.who = placed(draft.who, tree, cell.id, next(iter(choices_with(bought)), ""), Gained.BOUGHT)


def _without_links(draft: CharacterDraft, entry: Element, sort: str, listed: list[Element]) -> Tree:
    """A tree from a character's own file, which has every cell but no link.

    Of a wide cell, only the left end has a price.
    """
    kind, key = TREE_SORTS[sort], code(entry)
    places = {(number(each, "row"), number(each, "col")): each for each in listed if code(each)}
    cells: list[Cell] = []
    for (row, column), each in sorted(places.items()):
        if not (0 <= row < MOST_ROWS and 0 <= column < COLUMNS):
            continue
        price = 5 * (row + 1) if kind is TreeKind.SPECIALIZATION else number(each, "cost")
        last = cells[-1] if cells else None
        if price or flag(each, "purchased"):
            cells.append(Cell(cell_talent(draft.batch, kind, key, code(each)), row, column, price))
        elif last and (last.row, last.columns.stop) == (row, column):
            cells[-1] = replace(last, span=last.span + 1)
    return Tree(
        text(entry, "name") or key, kind, key, cells=tuple(cells), needs_force=int(kind is TreeKind.POWER)
    )
