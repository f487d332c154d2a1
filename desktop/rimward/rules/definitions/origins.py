"""Species, careers and specializations."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rimward.rules.definitions.keys import give_key, own_key
from rimward.rules.text import spelling


@dataclass(frozen=True)
class Claws:
    """What natural weapons make of an unarmed attack."""

    damage: int
    critical: int


@dataclass(frozen=True)
class Species:
    """A species' starting figures. One that is typed in has no `key` until a character is made of it."""

    name: str
    key: str = ""
    characteristics: dict[str, int] = field(default_factory=dict)
    wounds: int = 10
    strain: int = 10
    xp: int = 100
    is_droid: bool = False
    # The keys of the talents and abilities that it is born with.
    talents: tuple[str, ...] = ()
    claws: Claws | None = None


@dataclass(frozen=True)
class Career:
    name: str
    skills: tuple[str, ...] = ()
    uses_force: bool = False
    key: str = ""

    @property
    def size(self) -> int:
        return 6 if self.uses_force else 8


@dataclass(frozen=True)
class Specialization:
    """A specialization that a character has. Nobody has the same one twice, so its key serves as its id."""

    name: str
    key: str = ""

    def __post_init__(self) -> None:
        give_key(self, self.key or own_key(self.name))

    @property
    def id(self) -> str:
        return self.key


def names_a_droid(species: str) -> bool:
    """Whether a species that is typed or imported is at first taken for a droid."""
    return "droid" in spelling(species)


def specializations_named(
    names: Iterable[str], known: Iterable[Specialization] = ()
) -> tuple[Specialization, ...]:
    """Turns typed names into specializations, each once. One that is `known` keeps its key."""
    keys = {spelling(each.name): each.key for each in known}
    found = (Specialization(name, keys.get(spelling(name), "")) for name in names if name.strip())
    return tuple({each.key: each for each in found}.values())
