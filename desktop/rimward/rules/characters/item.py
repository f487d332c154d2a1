"""Weapons, armour and gear."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from rimward.rules.characters.grants import Grants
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


@dataclass(frozen=True)
class Quality:
    """`rating` is 0 for a quality that has none, such as Auto-fire."""

    name: str
    rating: int = number()

    def __str__(self) -> str:
        return f"{self.name} {self.rating}" if self.rating else self.name

    @property
    def key(self) -> str:
        """`Auto-fire` and `Autofire` are both `autofire`."""
        return "".join(filter(str.isalnum, folded(self.name)))


def parse_qualities(text: str) -> tuple[Quality, ...]:
    """Reads `Pierce 2, Stun setting`."""
    found = (re.fullmatch(r"(.+?)(?: ([0-9]{1,9}))?", " ".join(part.split())) for part in text.split(","))
    return tuple(Quality(each[1], int(each[2] or 0)) for each in found if each)


@dataclass(frozen=True)
class Weapon:
    """With `adds_brawn` the damage is "+N". A `critical` of 0 means that it has no critical rating."""

    skill: str = one_line()
    damage: int = number()
    adds_brawn: bool = False
    critical: int = number()
    range: Range = Range.ENGAGED
    qualities: tuple[Quality, ...] = ()

    def rating(self, key: str) -> int:
        """The rating of a quality, by `Quality.key`: 1 if it has no number, 0 if the weapon lacks it."""
        return max((max(each.rating, 1) for each in self.qualities if each.key == key), default=0)


@dataclass(frozen=True)
class Item:
    """Its `grants`, among them an armour's soak and defence, count while it is `equipped` and `carried`."""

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

    @property
    def in_use(self) -> bool:
        return self.equipped and self.carried and self.count > 0

    @property
    def is_worn(self) -> bool:
        return self.kind is ItemKind.ARMOUR and self.in_use

    @property
    def load(self) -> int:
        """Armour that is worn counts 3 less."""
        worn = min(self.encumbrance, 3) if self.is_worn else 0
        return self.encumbrance * self.count - worn if self.carried else 0
