"""Weapons, armour and gear."""

import re
from collections.abc import Iterator
from dataclasses import field
from enum import StrEnum
from functools import lru_cache

from rimward.frozen import frozen
from rimward.rules.characters.credits import MAX_CREDITS
from rimward.rules.characters.stats import DEFENCES, Stat
from rimward.rules.characters.weapon import UNARMED, Quality, QualityKey, Weapon, rating_of
from rimward.rules.combat.ranges import Range
from rimward.rules.definitions.keys import Defined, give_key, key_of, names_in_row, rows
from rimward.rules.limits import identity, number
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Amount, Rule, Rules, raises
from rimward.rules.text import folded

# The `source_key` of a species' weapon, and how that of an imported weapon starts if it is part of something.
INBORN, _INNATE = "inborn", "oggdude:weapon:INNATE_"
# The situation in which a lightsaber's crystal offers the Force dice.
MODDING = "modding this crystal"


class ItemKind(StrEnum):
    WEAPON = "weapon"
    ARMOUR = "armour"
    GEAR = "gear"


class Service(StrEnum):
    """What an item serves as in healing."""

    NONE = "none"
    STIMPACK = "stimpack"
    REPAIR_PATCH = "repair_patch"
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


class Repair(StrEnum):
    """An item's state of repair, from best to worst."""

    SOUND = "sound"
    MINOR = "minor"
    MODERATE = "moderate"
    MAJOR = "major"
    DESTROYED = "destroyed"

    @property
    def works(self) -> bool:
        return self not in (Repair.MAJOR, Repair.DESTROYED)

    @property
    def label(self) -> str:
        return (
            self.capitalize() if self in (Repair.SOUND, Repair.DESTROYED) else f"{self.capitalize()} damage"
        )

    @property
    def worse(self) -> "Repair":
        every = list(Repair)
        return every[min(every.index(self) + 1, len(every) - 1)]


@frozen
class Mod:
    """A modification of an attachment. Its rules count once for each time that it is `installed`.

    It can be tried `most` times, and each try that `failed` is one of those.
    """

    name: str
    id: str = identity()
    text: str = ""
    rules: Rules = ()
    installed: int = number(1, 0, 20)
    most: int = number(1, 1, 20)
    failed: int = number(0, 0, 20)

    @property
    def tries_left(self) -> int:
        return max(self.most - self.installed - self.failed, 0)


@frozen
class MadeFor:
    """The items that an attachment is made for. A list that is empty, or a limit of None, allows any.

    It must be among the `keys` or have one of the `tags`, and then meet the rest.
    """

    kinds: tuple[ItemKind, ...] = ()
    keys: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    least_encumbrance: int = number()
    most_encumbrance: int | None = None
    least_soak: int = number()
    most_soak: int | None = None


@frozen
class AddedWeapon:
    """A weapon that an attachment brings, such as a bayonet, with the mods that are for it."""

    name: str
    weapon: Weapon
    rules: Rules = ()
    mods: tuple[Mod, ...] = ()


def _price() -> int:
    """A field for a price in credits. 0 stands for none that is known."""
    return number(0, 0, MAX_CREDITS)


@frozen
class Attachment:
    """A part of an item, which takes up some of its hard points: a definition, or an item's copy of one."""

    name: str
    id: str = identity()
    text: str = ""
    rules: Rules = ()
    hard_points: int = number(1, 0, 99)
    mods: tuple[Mod, ...] = ()
    key: str = ""
    price: int = _price()
    rarity: int = number(0, 0, 20)
    is_restricted: bool = False
    fits: MadeFor = MadeFor()
    weapons: tuple[AddedWeapon, ...] = ()
    # These two depend on the item, and become rules as it is fitted.
    sets_soak: int = number()
    longest_range: Range | None = None
    source: str = ""
    source_key: str = ""


@frozen
class Item:
    """An item: a definition in the library, or a character's copy of one with the same `key`.

    Its figures are as printed, without its attachments; `figures.fitted` adds those. Its `rules`, among them
    an armour's soak and defence, count while it is `in_use`.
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
    rules: Rules = ()
    source_key: str = ""
    key: str = ""
    serves_as: Service = Service.NONE
    # Those of armour or gear. A weapon's are among its figures.
    qualities: tuple[Quality, ...] = ()
    hard_points: int = number(0, 0, 99)
    attachments: tuple[Attachment, ...] = ()
    repair: Repair = Repair.SOUND
    # For Limited Ammo: the shots since it was loaded, and the spare loads, if anybody counts them.
    fired: int = number()
    reloads: int | None = field(default=None, metadata={"range": (0, 999)})
    price: int = _price()
    rarity: int = number(0, 0, 20)
    is_restricted: bool = False
    # Its type and categories, such as Energy Weapon and Pistol, which attachments go by.
    tags: tuple[str, ...] = ()
    source: str = ""

    def __post_init__(self) -> None:
        if not self.key:
            give_key(self, key_of(Defined.ITEMS, self.name))
            if self.serves_as is Service.NONE:
                object.__setattr__(self, "serves_as", usual_service(self.name))

    @property
    def in_use(self) -> bool:
        return self.equipped and self.carried and self.count > 0

    @property
    def is_natural(self) -> bool:
        """Whether it is a part of its owner, as fists and claws are, or of a power or another item."""
        return self.key == UNARMED or self.source_key.startswith((INBORN, _INNATE))

    @property
    def is_worn(self) -> bool:
        return self.kind is ItemKind.ARMOUR and self.in_use

    @property
    def load(self) -> int:
        """The encumbrance that the item adds. Armour that is worn counts 3 less."""
        worn = min(self.encumbrance, 3) if self.is_worn else 0
        return self.encumbrance * self.count - worn if self.carried else 0

    @property
    def all_qualities(self) -> tuple[Quality, ...]:
        return self.weapon.qualities if self.weapon else self.qualities

    @property
    def hard_points_used(self) -> int:
        return sum(each.hard_points for each in self.attachments)

    @property
    def shots_left(self) -> int | None:
        """None for anything without Limited Ammo."""
        shots = rating_of(self.all_qualities, QualityKey.LIMITED_AMMO)
        return max(shots - self.fired, 0) if shots else None

    @property
    def soak(self) -> int:
        """The soak that its own rules give."""
        return sum(each.amount.n for each in self.rules if (each.does, each.what) == (Does.TOTAL, Stat.SOAK))

    def parts(self) -> Iterator[tuple[Attachment | Mod, int]]:
        """Its attachments and their installed mods, each with how many times it counts."""
        for attachment in self.attachments:
            yield attachment, 1
            yield from ((each, each.installed) for each in attachment.mods if each.installed)


def armour_rules(soak: int = 0, melee: int = 0, ranged: int = 0) -> Rules:
    """The rules for armour with this soak and these defences."""
    defences = (
        Rule(Does.SETS_DEFENCE, Amount(n), which) for which, n in zip(DEFENCES, (melee, ranged), strict=True)
    )
    return tuple(each for each in (raises(Stat.SOAK, soak), *defences) if each.amount.n)
