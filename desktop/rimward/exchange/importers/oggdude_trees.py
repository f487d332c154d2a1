"""The trees of OggDude's data set: specializations, Force powers and signature abilities."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element

from rimward.errors import Refusal
from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.oggdude_fields import (
    about,
    code,
    codes,
    dealt_with,
    flag,
    kept,
    number,
    prose,
    text,
)
from rimward.exchange.importers.oggdude_mods import innate_weapons, known_talent
from rimward.exchange.importers.oggdude_powers import known_upgrade
from rimward.exchange.importers.oggdude_rules import career_picks
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Talent
from rimward.rules.limits import stable_id
from rimward.rules.trees.tree import COLUMNS, MOST_ROWS, Cell, Tree, TreeKind, cell_id

# OggDude's tag for each kind of tree.
TREE_SORTS = {
    "specialization": TreeKind.SPECIALIZATION,
    "forcepower": TreeKind.POWER,
    "sigability": TreeKind.SIGNATURE,
}


def read_tree(batch: ImportBatch, entry: Element, sort: str) -> Tree:
    kind = TREE_SORTS[sort]
    rows = entry.findall("talentrows/*" if kind is TreeKind.SPECIALIZATION else "abilityrows/*")
    if len(rows) > MOST_ROWS:
        raise Refusal(f"A tree can have at most {MOST_ROWS} rows.")
    cells = tuple(cell for at, row in enumerate(rows) for cell in _cells(batch, kind, code(entry), at, row))
    tree = Tree(**about(entry, sort), kind=kind, cells=cells, **_links(rows))
    dealt_with(*rows)
    if kind is TreeKind.POWER:
        return replace(tree, needs_force=number(entry, "minforcerating") or 1)
    if kind is TreeKind.SIGNATURE:
        matching = [at for at, each in enumerate(entry.findall("matchingnodes/*")) if flag(each, ".")]
        return replace(tree, careers=codes(entry, "careers/key"), hangs_from=tuple(matching))
    return replace(
        tree,
        skills=codes(entry, "careerskills/key"),
        teaches=career_picks(batch.book, entry, "addlcareerskills"),
        is_universal=flag(entry, "universal"),
        gives_force=number(entry, "attributes/forcerating") > 0,
        needs_force=number(entry, "attributes/requirement/minforcerating"),
    )


def _cells(batch: ImportBatch, kind: TreeKind, tree: str, at: int, row: Element) -> Iterator[Cell]:
    """A row's cells. A span of 0 is covered or empty, and a place without a key is no cell."""
    keys = [code(each, ".") for each in row.findall("talents/*") + row.findall("abilities/*")][:COLUMNS]
    spans, prices = (
        [number(each, ".") for each in row.findall(path)] for path in ("abilityspan/*", "costs/*")
    )
    free = 0
    for column, key in enumerate(keys):
        span = min(next(iter(spans[column:]), 0) if spans else 1, COLUMNS - column)
        if key and span > 0 and column >= free:
            free, price = column + span, next(iter(prices[column:]), number(row, "cost") or 5 * (at + 1))
            yield Cell(
                cell_talent(batch, kind, tree, key), at, column, price, span, _conjured(batch, kind, key)
            )


def _conjured(batch: ImportBatch, kind: TreeKind, key: str) -> tuple[Item, ...]:
    """The weapons that a power calls up. None is in hand until it has been called."""
    found = innate_weapons(batch, kept(batch, "forceability", key)) if kind is TreeKind.POWER else []
    return tuple(replace(each, id=stable_id(each.source_key), equipped=False) for each in found)


def cell_talent(batch: ImportBatch, kind: TreeKind, tree: str, key: str) -> Talent:
    """What a cell holds. A specialization's talent has its text and rules in the library."""
    if kind is TreeKind.SPECIALIZATION:
        talent = known_talent(batch, key) or Talent(key, key=key)
        return Talent(talent.name, key, key=talent.key, is_ranked=talent.is_ranked)
    if kind is TreeKind.POWER:
        upgrade = known_upgrade(batch, tree, key)
        return Talent(upgrade.name, key, text=upgrade.text, key=key, own_rules=upgrade.own_rules)
    node = kept(batch, "sigabilitynode", key)
    return Talent(text(node, "name") or key, key, text=prose(node, "description"), key=key)


def _links(rows: list[Element]) -> dict[str, Any]:
    """A link counts from either end, as some files have it at only one."""
    down, across = set(), set()
    for row, each in enumerate(rows):
        for column, way in enumerate(each.findall("directions/*")[:COLUMNS]):
            down |= {(row - back, column) for back, tag in enumerate(("down", "up")) if flag(way, tag)}
            across |= {(row, column - back) for back, tag in enumerate(("right", "left")) if flag(way, tag)}
    found = {"down": down, "across": across}
    return {name: tuple(cell_id(*e) for e in sorted(places) if min(e) >= 0) for name, places in found.items()}
