"""A character's totals, each with its sources."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.effect import DEAD
from rimward.rules.characters.grants import Grants, Stat
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.checks.modifier import Source
from rimward.rules.text import signed

_BRAWN = "BR"
MAX_GROUP_RANK = 5
KEPT = "Kept from an older Rimward"


@dataclass(frozen=True)
class Total:
    value: int
    sources: tuple[tuple[str, int], ...]

    @property
    def words(self) -> str:
        return "\n".join(f"{source} {signed(amount)}" for source, amount in self.sources)


def granted(character: Character) -> Iterator[tuple[Source, Grants, int]]:
    """Everything in force: its source, what it grants, and how many times."""
    yield from (
        (Source(each.name, each.id), each.grants, each.ranks) for each in character.talents if each.grants
    )
    yield from (
        (Source(each.name, each.id), each.grants, 1)
        for each in character.items
        if each.grants and each.in_use
    )
    yield from ((Source(each.name, each.id), each.grants, 1) for each in character.effects if each.grants)


def characteristic(character: Character, key: str) -> Total:
    base = character.characteristics.get(key, 0)
    more = [
        (source.label, each.characteristics[key] * n)
        for source, each, n in granted(character)
        if key in each.characteristics
    ]
    # A d20 attribute may be below 0 by itself, but no injury takes a characteristic there.
    value = min(max(base + sum(amount for _, amount in more), min(base, 0)), MAX_RATING)
    return Total(value, (("Base", base), *more))


def given_base(which: Stat) -> int:
    """The part of a base that everybody has."""
    return 5 if which is Stat.ENCUMBRANCE_THRESHOLD else 0


def stat(character: Character, which: Stat) -> Total:
    """One of the character's totals, with its sources. A minion's wound threshold is for one of them."""
    sources = [("Base", character.bases.get(which, 0) + given_base(which))]
    if which in (Stat.SOAK, Stat.ENCUMBRANCE_THRESHOLD) and _BRAWN in character.characteristics:
        sources.append(("Brawn", characteristic(character, _BRAWN).value))
    sources += [(source.label, each.stats.get(which, 0) * n) for source, each, n in granted(character)]
    sources.append((KEPT, character.kept_totals.get(which, 0)))
    sources.append(("Adjusted by hand", character.adjustments.get(which, 0)))
    return Total(max(sum(amount for _, amount in sources), 0), tuple(each for each in sources if each[1]))


def with_totals(character: Character, totals: Mapping[Stat, int]) -> Character:
    """Sets the bases to give a stat block's totals, which include armour and talents already."""
    bare = replace(character, bases={}, adjustments={}, effects=())
    bases = {which: total - sum(n for _, n in stat(bare, which).sources) for which, total in totals.items()}
    return replace(character, bases={which: n for which, n in (character.bases | bases).items() if n})


def encumbrance(character: Character) -> Total:
    loads = tuple((item.name, item.load) for item in character.items if item.load)
    return Total(sum(load for _, load in loads), loads)


def free_force_dice(character: Character) -> int:
    committed = sum(power.committed for power in character.powers)
    return max(stat(character, Stat.FORCE_RATING).value - committed, 0)


def standing(character: Character) -> int:
    """How many are still up. A minion falls each time the wounds exceed a multiple of the threshold."""
    threshold = stat(character, Stat.WOUND_THRESHOLD).value
    if character.kind is Kind.MINION:
        return max(character.group_size - max(character.wounds - 1, 0) // max(threshold, 1), 0)
    strained = character.has_strain and character.strain > stat(character, Stat.STRAIN_THRESHOLD).value
    return int(character.wounds <= threshold and not strained and not character.suffers(DEAD))


def wound_limit(character: Character) -> int:
    """The wound threshold of a whole minion group, or of anybody else."""
    heads = character.group_size if character.kind is Kind.MINION else 1
    return stat(character, Stat.WOUND_THRESHOLD).value * heads


def rank(character: Character, skill: str) -> int:
    """The character's rank in a skill.

    Minions have no ranks of their own: in its group skills a group has one less than are standing.
    """
    if character.kind is not Kind.MINION:
        return character.ranks.get(skill, 0)
    return min(max(standing(character) - 1, 0), MAX_GROUP_RANK) if skill in character.group_skills else 0
