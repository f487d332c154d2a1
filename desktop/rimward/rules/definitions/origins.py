"""Careers, and the specializations that a character has."""

from collections.abc import Iterable
from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.definitions.keys import Defined, give_key, key_of, own_key
from rimward.rules.limits import identity, number
from rimward.rules.text import spelling


@frozen
class Career:
    """A career. `free_ranks` is how many of its skills start with a rank, and `specializations` has keys."""

    name: str
    skills: tuple[str, ...] = ()
    uses_force: bool = False
    key: str = ""
    id: str = identity()
    free_ranks: int = number(4, 0, 20)
    specializations: tuple[str, ...] = ()
    text: str = ""
    source: str = ""
    source_key: str = ""

    def __post_init__(self) -> None:
        give_key(self, self.key or key_of(Defined.CAREERS, self.name))


@frozen
class Specialization:
    """A specialization that a character has. Nobody has the same one twice, so its key serves as its id."""

    name: str
    key: str = ""
    # One that the GM gave does not make the next one dearer.
    is_gift: bool = False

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
    kept = {spelling(each.name): each for each in known}
    typed = (Specialization(name) for name in names if name.strip())
    found = (replace(kept.get(spelling(each.name), each), name=each.name) for each in typed)
    return tuple({each.key: each for each in found}.values())
