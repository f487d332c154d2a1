"""Typing in a tree: naming its cells, widening them, and linking them."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.rules.characters.talent import ForcePower, Talent
from rimward.rules.definitions.library import Library
from rimward.rules.text import clean_name, spelling
from rimward.rules.trees.tree import COLUMNS, Cell, Tree, TreeKind, cell_id

USUAL_ROWS = {TreeKind.SPECIALIZATION: 5, TreeKind.POWER: 5, TreeKind.SIGNATURE: 3}
_PRICES = {TreeKind.POWER: (10,), TreeKind.SIGNATURE: (30, 10, 15)}


def usual_price(kind: TreeKind, row: int) -> int:
    return 5 * (row + 1) if kind is TreeKind.SPECIALIZATION else _PRICES[kind][: row + 1][-1]


def new_tree(name: str, kind: TreeKind) -> Tree:
    """A tree to type in. A power or a signature ability starts with its own wide cell."""
    if kind is TreeKind.SPECIALIZATION:
        return Tree(name)
    base = Cell(Talent("Basic", "base", key="base"), 0, 0, usual_price(kind, 0), COLUMNS)
    return Tree(name, kind, cells=(base,), needs_force=int(kind is TreeKind.POWER))


def with_cell(tree: Tree, row: int, column: int, cell: Cell | None) -> Tree:
    """Puts a cell in a place, or with None empties the place."""
    others = [each for each in tree.cells if each.id != cell_id(row, column)]
    if cell and any(tree.at.get((row, each)) in others for each in cell.columns):
        raise Refusal("Empty the cell to its right first.")
    cells = sorted([*others, *filter(None, [cell])], key=lambda each: (each.row, each.column))
    return replace(tree, cells=tuple(cells))


def with_name(tree: Tree, row: int, column: int, typed: str, library: Library) -> Tree:
    """Names a cell, which an empty name removes. Cells of one name are ranks of one thing."""
    old, name = tree.cell.get(cell_id(row, column)), clean_name(typed, optional=True)
    if not name:
        return with_cell(tree, row, column, None)
    alike = (each.talent for each in tree.cells if spelling(each.name) == spelling(name) and each is not old)
    talent = next(alike, None) or _talent(tree, name, library)
    if old and not tree.is_specialization and all(talent is not each.talent for each in tree.cells):
        is_shared = any(each.talent.key == old.talent.key for each in tree.cells if each is not old)
        talent = talent if is_shared else replace(old.talent, name=name)
    cell = (
        replace(old, talent=talent, weapons=old.weapons if talent.key == old.talent.key else ())
        if old
        else Cell(talent, row, column, usual_price(tree.kind, row))
    )
    return with_cell(tree, row, column, cell)


def _talent(tree: Tree, name: str, library: Library) -> Talent:
    if not tree.is_specialization:
        key = ForcePower(tree.name, key=tree.key).upgrade_key(name)
        return Talent(name, key, key=key)
    typed = Talent(name)
    named = (each for each in library.talents if spelling(each.name) == spelling(name))
    talent: Talent = next(named, None) or library.find("talents", typed.key) or typed
    return replace(talent, id=talent.key, ranks=1, choice="")


def with_talent(tree: Tree, key: str, talent: Talent) -> Tree:
    """Changes a talent or an upgrade in every cell that has it."""
    return replace(
        tree, cells=tuple(replace(e, talent=talent) if e.talent.key == key else e for e in tree.cells)
    )


def with_link_toggled(tree: Tree, row: int, column: int, *, down: bool) -> Tree:
    links = tuple(sorted({*(tree.down if down else tree.across)} ^ {cell_id(row, column)}))
    return replace(tree, down=links) if down else replace(tree, across=links)
