"""Species, with their options and sub-species."""

from collections.abc import Collection
from dataclasses import field

from rimward.frozen import frozen
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.keys import Defined, give_key, key_of
from rimward.rules.definitions.picks import SkillPicks
from rimward.rules.limits import identity, number, one_line

SUB_SPECIES = "Sub-species"


@frozen
class Trait:
    """Something that a species is born with. Of the traits that share a `group`, one is chosen.

    One that `needs` another, by its id, comes only with that one, as a sub-species' own traits do. A weapon
    with the key of Unarmed takes the place of bare fists.
    """

    name: str
    id: str = identity()
    text: str = ""
    group: str = one_line()
    needs: str = ""
    # A skill is listed once for each free rank.
    ranks: tuple[str, ...] = ()
    picks: tuple[SkillPicks, ...] = ()
    career_skills: tuple[str, ...] = ()
    talents: tuple[Talent, ...] = ()
    weapons: tuple[Item, ...] = ()
    xp: int = 0

    @property
    def given_ranks(self) -> tuple[str, ...]:
        """The free ranks that nobody chooses."""
        return (*self.ranks, *(key for each in self.picks if not each.count for key in each.skills))


@frozen
class Species:
    """A species' starting figures and traits. `wounds` and `strain` are without Brawn and Willpower."""

    name: str
    key: str = ""
    id: str = identity()
    characteristics: dict[str, int] = field(default_factory=dict)
    wounds: int = number(10)
    strain: int = number(10)
    xp: int = number(100)
    is_droid: bool = False
    traits: tuple[Trait, ...] = ()
    text: str = ""
    source: str = ""
    source_key: str = ""

    def __post_init__(self) -> None:
        give_key(self, self.key or key_of(Defined.SPECIES, self.name))

    def groups(self, chosen: Collection[str]) -> list[tuple[Trait, ...]]:
        """The traits to choose one of, for each choice that is open to one who has `chosen` these."""
        found: dict[tuple[str, str], list[Trait]] = {}
        for each in self.traits:
            if each.group and (not each.needs or each.needs in chosen):
                found.setdefault((each.needs, each.group), []).append(each)
        return [tuple(each) for each in found.values()]

    def traits_with(self, chosen: Collection[str]) -> list[Trait]:
        """The traits of one who has `chosen` those with these ids."""
        return [
            each
            for each in self.traits
            if (not each.group or each.id in chosen) and (not each.needs or each.needs in chosen)
        ]
