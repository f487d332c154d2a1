"""The data that ships with Rimward."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from rimward.json_values import from_json
from rimward.rules.games import GameKey
from rimward.rules.rulebook import Rulebook


def resource(*parts: str) -> Traversable:
    return files("rimward_resources").joinpath(*parts)


@cache
def stock_rulebook(game: GameKey) -> Rulebook:
    return from_json(Rulebook, resource("games", f"{game}.json").read_bytes())
