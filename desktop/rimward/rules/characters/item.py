"""Weapons, armour and gear."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

from rimward.rules.characters.grants import Grants
from rimward.rules.definitions.keys import Defined, give_key, key_of, names_in_row, rows
from rimward.rules.limits import identity, number, one_line
from rimward.rules.text import folded


class ItemKind(StrEnum):
    WEAPON = "weapon"
    ARMOUR = "armour"
    GEAR = "gear"


class Range(StrEnum):
    ENGAGED = "engaged"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"
    EXTREME = "extreme"


class QualityKey(StrEnum):
    """The qualities that the rules of a hit ask for. All of them are in `resources/rules/qualities.json`."""

    AUTOFIRE = "AUTOFIRE"
    BLAST = "BLAST"
    BREACH = "BREACH"
    ION = "ION"
    LINKED = "LINKED"
    PIERCE = "PIERCE"
    STUN = "STUN"
    STUN_DAMAGE = "STUNDAMAGE"
    STUN_SETTING = "STUNSETTING"
    VICIOUS = "VICIOUS"


class Service(StrEnum):
    """What an item serves as in healing."""

    NONE = "none"
    STIMPACK = "stimpack"
    MEDICAL_KIT = "medical_kit"
    REPAIR_TOOLS = "repair_tools"


def usual_service(name: str, key: str = "") -> Service:
    """What a new item serves as: what its definition says, or one that is named within its name.

    `Kessa's old medpac` is a medical kit. Only whole words count, so a `Bar stool` is no tool.
    """
    items = rows(Defined.ITEMS)
    if key in items:
        return Service(items[key]["serves_as"])
    words = _words(name)
    named = (row for row in items.values() for each in names_in_row(row) if _words(each) in words)
    return next((Service(row["serves_as"]) for row in named), Service.NONE)


@lru_cache(256)
def _words(name: str) -> str:
    return "".join(f" {word.removesuffix('s')} " for word in re.findall(r"[^\W_]+", folded(name)))


@dataclass(frozen=True)
class Quality:
    """A quality of one weapon. `rating` is 0 for a quality that has none, such as Auto-fire."""

    name: str
    rating: int = number()
    key: str = ""

    def __post_init__(self) -> None:
        give_key(self, self.key or key_of(Defined.QUALITIES, self.name))

    def __str__(self) -> str:
        return f"{self.name} {self.rating}" if self.rating else self.name


def rating_of(qualities: Iterable[Quality], key: str) -> int:
    """The rating of a quality: 1 if it has no number, and 0 if it is not among them."""
    return max((max(each.rating, 1) for each in qualities if each.key == key), default=0)


def parse_qualities(text: str) -> tuple[Quality, ...]:
    """Reads a list of qualities, such as `Pierce 2, Stun setting`."""
    found = (re.fullmatch(r"(.+?)(?: ([0-9]{1,9}))?", " ".join(part.split())) for part in text.split(","))
    return tuple(Quality(each[1], int(each[2] or 0)) for each in found if each)


@dataclass(frozen=True)
class Weapon:
    """A weapon's figures.

    With `adds_brawn` the damage is "+N". A `critical` of 0 means that it has no critical rating.
    """

    skill: str = one_line()
    damage: int = number()
    adds_brawn: bool = False
    critical: int = number()
    range: Range = Range.ENGAGED
    qualities: tuple[Quality, ...] = ()

    def rating(self, key: str) -> int:
        return rating_of(self.qualities, key)


@dataclass(frozen=True)
class Item:
    """An item: a definition in the library, or a character's copy of one with the same `key`.

    Its `grants`, among them an armour's soak and defence, count while it is `equipped` and `carried`.
    """

    name: str
    kind: ItemKind = ItemKind.GEAR
    id: str = identity()
    count: int = number(1, 0, 99_999)
    encumbrance: int = number()
    carried: bool = True
    equipped: bool = True
    text: str = ""
    weapon: Weapon | None = None
    grants: Grants = field(default_factory=Grants)
    source_key: str = ""
    key: str = ""
    serves_as: Service = Service.NONE

    def __post_init__(self) -> None:
        if not self.key:
            give_key(self, key_of(Defined.ITEMS, self.name))
            if self.serves_as is Service.NONE:
                object.__setattr__(self, "serves_as", usual_service(self.name))

    @property
    def in_use(self) -> bool:
        return self.equipped and self.carried and self.count > 0

    @property
    def is_worn(self) -> bool:
        return self.kind is ItemKind.ARMOUR and self.in_use

    @property
    def load(self) -> int:
        """The encumbrance that the item adds. Armour that is worn counts 3 less."""
        worn = min(self.encumbrance, 3) if self.is_worn else 0
        return self.encumbrance * self.count - worn if self.carried else 0
