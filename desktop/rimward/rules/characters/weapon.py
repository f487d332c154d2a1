"""A weapon's figures, and the qualities of weapons and armour."""

import re
from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.combat.ranges import Range
from rimward.rules.definitions.keys import Defined, give_key, key_of, stock_key
from rimward.rules.limits import number, one_line

MELEE_SKILLS = ("BRAWL", "MELEE", "LTSABER")
RANGED_SKILLS = ("RANGLT", "RANGHVY", "GUNN")


class QualityKey(StrEnum):
    """The qualities that are mechanisms of their own. The rest are only rules in `qualities.json`."""

    AUTOFIRE = "AUTOFIRE"
    BLAST = "BLAST"
    BREACH = "BREACH"
    CORTOSIS = "CORTOSIS"
    GUIDED = "GUIDED"
    INFERIOR = "INFERIOR"
    ION = "ION"
    LIMITED_AMMO = "LIMITEDAMMO"
    LINKED = "LINKED"
    PIERCE = "PIERCE"
    PREPARE = "PREPARE"
    SLOW_FIRING = "SLOWFIRING"
    STUN_DAMAGE = "STUNDAMAGE"
    STUN_SETTING = "STUNSETTING"
    STUNS_DROIDS = "STUNDAMAGEDROID"
    SUNDER = "SUNDER"
    SUPERIOR = "SUPERIOR"
    VICIOUS = "VICIOUS"


@frozen
class Quality:
    """A quality of one weapon or piece of armour.

    `rating` is 0 for a quality that has none, such as Auto-fire. It takes `cheaper` Advantage less to buy.
    """

    name: str
    rating: int = number()
    key: str = ""
    cheaper: int = number()

    def __post_init__(self) -> None:
        give_key(self, self.key or key_of(Defined.QUALITIES, self.name))

    def __str__(self) -> str:
        return f"{self.name} {self.rating}" if self.rating else self.name


def rating_of(qualities: Iterable[Quality], key: str) -> int:
    """The rating of a quality: 1 if it has no number, and 0 if it is not among them."""
    return max((max(each.rating, 1) for each in qualities if each.key == key), default=0)


def read_quality(text: str) -> Quality:
    """Reads `Pierce 2`. A known quality may also be written `Pierce2`, `Pierce (2)` or `Pierce: 2.`"""
    loose = re.fullmatch(r"(\D+?)[ :(\[+]{0,3}([0-9]{1,9})[)\]]?\.?", text)
    found = (
        loose
        if loose and stock_key(Defined.QUALITIES, loose[1])
        else re.fullmatch(r"(.+) ([0-9]{1,9})", text)
    )
    return Quality(found[1], int(found[2])) if found else Quality(text)


def parse_qualities(text: str) -> tuple[Quality, ...]:
    """Reads a list of qualities, such as `Pierce 2, Stun setting`."""
    return tuple(read_quality(" ".join(each.split())) for each in text.split(",") if each.strip())


@frozen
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
    # In the d20 game, the dice that it deals, such as `2d6+1`.
    dice: str = one_line()
    # A melee weapon, in an attack for which a talent lets it be thrown.
    is_thrown: bool = False

    def rating(self, key: str) -> int:
        return rating_of(self.qualities, key)

    @property
    def is_melee(self) -> bool:
        """With a skill of the campaign's own making, the weapon's range decides."""
        if self.skill in MELEE_SKILLS:
            return not self.is_thrown
        return self.skill not in RANGED_SKILLS and self.range is Range.ENGAGED


# The key of a natural weapon, such as claws, which takes the place of bare fists.
UNARMED = "UNARMED"
FISTS = Weapon(
    "BRAWL", 0, True, 5, qualities=(Quality("Disorient", 1), Quality("Knockdown"), Quality("Stun setting"))
)


_USUAL_RANGE = dict.fromkeys(MELEE_SKILLS, Range.ENGAGED) | {
    "RANGLT": Range.MEDIUM,
    "RANGHVY": Range.LONG,
    "GUNN": Range.LONG,
}


def with_skill(weapon: Weapon, skill: str) -> Weapon:
    """Gives a weapon another skill. Its range follows, unless one was chosen that suits the skill too."""
    usual, was = _USUAL_RANGE.get(skill), _USUAL_RANGE.get(weapon.skill)
    suits = (weapon.range is Range.ENGAGED) == (usual is Range.ENGAGED)
    reach = weapon.range if usual is None or (suits and weapon.range is not was) else usual
    adds_brawn = weapon.adds_brawn if weapon.damage else skill in ("BRAWL", "MELEE")
    return replace(weapon, skill=skill, range=reach, adds_brawn=adds_brawn)
