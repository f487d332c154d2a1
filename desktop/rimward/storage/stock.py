"""The data that ships with Rimward."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING

from rimward.rules.games import GameKey
from rimward.rules.rulebook import Rulebook
from rimward.storage.values import from_json

if TYPE_CHECKING:
    from rimward.rules.characters.creation import Origins


def resource(*parts: str) -> Traversable:
    return files("rimward_resources").joinpath(*parts)


@cache
def stock_rulebook(game: GameKey) -> Rulebook:
    return from_json(Rulebook, resource("games", f"{game}.json").read_bytes())


@cache
def stock_origins() -> "Origins":
    from rimward.rules.characters.creation import Origins

    return from_json(Origins, resource("games", "origins.json").read_bytes())
