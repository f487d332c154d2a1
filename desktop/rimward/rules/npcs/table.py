"""The table that NPCs are made from: each game's tiers, roles and quirks."""

from dataclasses import field
from functools import cache
from importlib.resources import files

from rimward.frozen import frozen
from rimward.json_values import from_json
from rimward.rules.characters.character import Kind
from rimward.rules.characters.item import Item
from rimward.rules.games import GameKey


@frozen
class Tier:
    """How able an NPC is. `characteristics` and `ranks` go to those of the role, in its order.

    `wounds` and `strain` come on top of the species' own, `talents` says how many of the role's there are,
    and `wealth` multiplies its credits.
    """

    kind: Kind
    level: int
    characteristics: tuple[int, ...]
    ranks: tuple[int, ...] = ()
    talents: int = 0
    adversary: int = 0
    wounds: int = 0
    strain: int = 0
    wealth: int = 1


@frozen
class Role:
    """A line of work and the words for it. Each list has the most important first."""

    words: tuple[str, ...]
    characteristics: tuple[str, ...]
    skills: tuple[str, ...]
    items: tuple[str, ...] = ()
    talents: tuple[str, ...] = ()
    credits: int = 0
    # Above a minion, one who fights for a living has a rank of Adversary more.
    fights: bool = False
    is_beast: bool = False


@frozen
class Quirk:
    """What a word such as `veteran` or `big` changes."""

    words: tuple[str, ...]
    characteristics: dict[str, int] = field(default_factory=dict)
    ranks: int = 0
    wounds: int = 0
    items: tuple[str, ...] = ()
    talents: tuple[str, ...] = ()
    is_unarmed: bool = False


@frozen
class NpcTable:
    """The first role is for whoever is given none. `items` are those that the game's shop lacks."""

    tiers: tuple[Tier, ...]
    roles: tuple[Role, ...]
    quirks: tuple[Quirk, ...]
    items: tuple[Item, ...]

    def tier(self, kind: Kind) -> Tier:
        return next(each for each in self.tiers if each.kind is kind)


@cache
def npc_table(game: GameKey) -> NpcTable:
    return from_json(NpcTable, files("rimward_resources").joinpath("npcs", f"{game}.json").read_text("utf-8"))
