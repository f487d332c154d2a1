"""Where a character stands in a tree: what is owned, what is open, and the way to the rest."""

import heapq
from collections.abc import Iterable

from rimward.frozen import frozen
from rimward.rules.characters.character import Character
from rimward.rules.trees.tree import Cell, Tree, TreeKind

MENTOR_DISCOUNT = 5
LEAST_PRICE = 5


@frozen
class Standing:
    """The ids of the cells that are `owned`, those `free` among them, and the prices of the `open` ones.

    The `spare` ones will be free once a link reaches them.
    """

    owned: frozenset[str]
    free: frozenset[str]
    open: dict[str, int]
    spare: frozenset[str] = frozenset()


def price_of(tree: Tree, cell: Cell) -> int:
    if tree.has_mentor and tree.kind is TreeKind.POWER and cell is tree.base:
        return min(cell.price, max(cell.price - MENTOR_DISCOUNT, LEAST_PRICE))
    return cell.price


def duplicates(character: Character, tree: Tree) -> set[str]:
    """The cells with an unranked talent that the character has from elsewhere. They are free once reached."""
    keys = {each.key for each in character.talents} if tree.is_specialization else set()
    return {
        e.id for e in tree.cells if e.talent.key in keys and not e.talent.ranked and e.id not in tree.held
    }


def reached(tree: Tree, starts: Iterable[str], through: set[str]) -> set[str]:
    """The starts, and all that links lead to from them by way of the cells `through`."""
    found = set(waiting := list(starts))
    while waiting:
        further = [each for each in tree.linked[waiting.pop()] if each in through and each not in found]
        found.update(further)
        waiting += further
    return found


def standing(character: Character, tree: Tree) -> Standing:
    spare = duplicates(character, tree)
    owned = reached(tree, [*tree.held, *spare.intersection(tree.entrances)], spare)
    near = {*tree.entrances, *(each for cell in owned for each in tree.linked[cell])} - owned
    prices = {each.id: price_of(tree, each) for each in tree.cells if each.id in near}
    return Standing(frozenset(owned), frozenset(owned & spare), prices, frozenset(spare - owned))


def cheapest_way(character: Character, tree: Tree, goal: str) -> list[tuple[Cell, int]]:
    """The cells to take in turn to own the goal for the least XP, with their prices.

    It is empty if the goal is owned, or no links lead there.
    """
    now, spare = standing(character, tree), duplicates(character, tree)

    def step(way: tuple[str, ...], cell: Cell) -> int:
        is_had = not tree.is_ranked(cell) and any(tree.cell[e].talent.key == cell.talent.key for e in way)
        return 0 if cell.id in spare or (is_had and tree.is_specialization) else price_of(tree, cell)

    ways: list[tuple[int, int, tuple[str, ...]]] = sorted((n, 1, (each,)) for each, n in now.open.items())
    seen = set(now.owned)
    while ways:
        cost, length, way = heapq.heappop(ways)
        if way[-1] == goal:
            return [(tree.cell[each], step(way[:at], tree.cell[each])) for at, each in enumerate(way)]
        if way[-1] not in seen:
            seen.add(way[-1])
            for each in (each for each in tree.linked[way[-1]] if each not in seen):
                heapq.heappush(ways, (cost + step(way, tree.cell[each]), length + 1, (*way, each)))
    return []
