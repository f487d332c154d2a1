"""All that ships with Rimward to make a character from, and the Force powers that the table knows."""

import json
from functools import cache
from typing import Any

from rimward.json_values import from_json
from rimward.rules.characters.item import Attachment, Item
from rimward.rules.characters.talent import ForcePower, Upgrade
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.definitions.library import Library
from rimward.rules.definitions.motives import Motive
from rimward.rules.definitions.stock import by_key, stock_careers, stock_species, stock_talents
from rimward.rules.games import Game
from rimward.rules.mechanisms.table import stock_name
from rimward.rules.trees.tree import COLUMNS, Tree, cell_id


def built_in(game: Game) -> Library:
    return _narrative() if game.has_talents else Library()


@cache
def _narrative() -> Library:
    tables: dict[Defined, Any] = {
        Defined.GEAR: Item,
        Defined.ATTACHMENTS: Attachment,
        Defined.MOTIVES: Motive,
    }
    return Library.of(
        [
            *stock_talents().values(),
            *stock_species().values(),
            *stock_careers().values(),
            *(each for kind, definition in tables.items() for each in by_key(kind, definition).values()),
            *map(_tree, rows(Defined.TREES).values()),
        ]
    )


def _tree(row: dict[str, Any]) -> Tree:
    """Reads a tree that is written row by row.

    A cell is a talent's key, or an object. In `down` and `across`, an `x` marks each column that has a link.
    """
    cells, links = [], {"down": list[str](), "across": list[str]()}
    for at, line in enumerate(row["rows"]):
        column = 0
        for each in line["cells"]:
            given: dict[str, Any] = {"key": each} if isinstance(each, str) else each
            talent = {"name": stock_name(Defined.TALENTS, given["key"]), "id": given["key"]} | given
            span, price = given.get("span", 1), given.get("price", 5 * (at + 1))
            cells.append({"talent": talent, "row": at, "column": column, "span": span, "price": price})
            column += span
        for name, found in links.items():
            found += [cell_id(at, n) for n, mark in enumerate(line.get(name, "")[:COLUMNS]) if mark == "x"]
    return from_json(Tree, json.dumps(row | links | {"cells": cells}))


def built_in_powers() -> list[ForcePower]:
    named = sorted((row["name"], key) for key, row in rows(Defined.POWERS).items())
    return [ForcePower(name, key=key) for name, key in named if ": " not in name]


def built_in_upgrades(power: ForcePower) -> list[Upgrade]:
    """Those of a power that it does not have yet. The table has them as `Enhance: Coordination`."""
    prefix, owned = f"{stock_name(Defined.POWERS, power.key)}: ", {each.key for each in power.upgrades}
    return [
        Upgrade(row["name"].removeprefix(prefix), key=key)
        for key, row in rows(Defined.POWERS).items()
        if row["name"].startswith(prefix) and key not in owned
    ]
